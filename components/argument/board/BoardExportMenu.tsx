import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { type Action, ActionItems, type Tool, useOffer } from '@/components/ui/actions';
import { Button } from '@/components/ui/Button';
import { download } from '@/components/ui/download';
import { Menu } from '@/components/ui/Menu';
import { pngOfSvg } from '@/components/ui/png-of-svg';
import { tell } from '@/components/ui/Snackbar';
import { contentsOf } from '@/lib/argument/board/document';
import { BOARD_FORMATS } from '@/lib/argument/board/exports/board-formats';
import { writeBoardSvg } from '@/lib/argument/board/exports/board-svg';
import { writePrismaSvg } from '@/lib/argument/board/exports/prisma-svg';
import { unexportedCiteKeys } from '@/lib/model/source';
import { useBoard } from './board-state';
import { downloadBoard } from './files';
import { EXPORT_TOOLS, FORMAT_TOOLS, pictureTools } from './tools';

function pictureActions(tools: { svg: Tool; png: Tool }, name: string, draw: () => string): Action[] {
  const svg = (): Blob => new Blob([draw()], { type: 'image/svg+xml' });
  return [
    { ...tools.svg, run: () => download(name, 'svg', svg()) },
    { ...tools.png, run: async () => download(name, 'png', await pngOfSvg(svg())) },
  ];
}

export function BoardExportMenu(): JSX.Element {
  const board = useBoard();
  const document = board.binding.document.value;
  const { name } = document.session;

  const noteKeys = (): unknown => board.binding.noteKeysExported?.(unexportedCiteKeys(contentsOf(document).sources));

  async function copyOutline(): Promise<void> {
    await navigator.clipboard.writeText(BOARD_FORMATS.outline.write(contentsOf(document)));
    tell({ text: 'Outline copied' });
    await noteKeys();
  }

  const texts: Action[] = [
    { ...EXPORT_TOOLS.copy, run: copyOutline },
    ...FORMAT_TOOLS.map(({ format, label, icon, extension, mimeType, write }) => ({
      label,
      icon,
      run() {
        download(`${name} ${format}`, extension, new Blob([write(contentsOf(document))], { type: mimeType }));
        return format === 'outline' && noteKeys();
      },
    })),
  ];
  const pictures = [
    ...pictureActions(EXPORT_TOOLS, `${name} board`, () => writeBoardSvg(board.scene.peek())),
    ...(board.phases.value.length > 0
      ? pictureActions(pictureTools('prisma', 'PRISMA flow diagram'), `${name} PRISMA`, () =>
          writePrismaSvg(board.phases.peek()),
        )
      : []),
  ];
  const json: Action = { ...EXPORT_TOOLS.json, run: () => downloadBoard(document) };
  useOffer('Export from the board', [...texts, ...pictures, json]);

  return (
    <Menu
      label="Export"
      trigger={(props) => (
        <Button look="primary" icon={Download} {...props}>
          Export
        </Button>
      )}
    >
      <ActionItems actions={texts} />
      <hr />
      <ActionItems actions={pictures} />
      <hr />
      <ActionItems actions={[json]} />
    </Menu>
  );
}
