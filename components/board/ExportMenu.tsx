import { Braces, Copy, Download, FileText, Image, Workflow } from 'lucide-preact';
import type { JSX } from 'preact';
import { contentsOf } from '@/lib/board/document';
import { BOARD_FORMATS } from '@/lib/board/exports/board-formats';
import { writeBoardSvg } from '@/lib/board/exports/board-svg';
import { writePrismaSvg } from '@/lib/board/exports/prisma-svg';
import { type Action, ActionItems, useOffer } from '../ui/actions';
import { Button } from '../ui/Button';
import { download } from '../ui/download';
import { Menu } from '../ui/Menu';
import { pngOfSvg } from '../ui/png-of-svg';
import { tell } from '../ui/Snackbar';
import { useBoard } from './board-state';
import { downloadBoard } from './files';

function pictureActions(label: string, name: string, draw: () => string): Action[] {
  const svg = (): Blob => new Blob([draw()], { type: 'image/svg+xml' });
  return [
    { label: `${label} as SVG`, icon: Workflow, run: () => download(name, 'svg', svg()) },
    { label: `${label} as PNG`, icon: Image, run: async () => download(name, 'png', await pngOfSvg(svg())) },
  ];
}

export function ExportMenu(): JSX.Element {
  const board = useBoard();
  const document = board.binding.document.value;
  const { name } = document.session;

  async function copyOutline(): Promise<void> {
    await navigator.clipboard.writeText(BOARD_FORMATS.outline.write(contentsOf(document)));
    tell({ text: 'Outline copied' });
  }

  const texts: Action[] = [
    { label: 'Copy the outline', icon: Copy, run: copyOutline },
    ...Object.entries(BOARD_FORMATS).map(([format, { label, extension, mimeType, write }]) => ({
      label,
      icon: FileText,
      run: () => download(`${name} ${format}`, extension, new Blob([write(contentsOf(document))], { type: mimeType })),
    })),
  ];
  const pictures = [
    ...pictureActions('Board', `${name} board`, () => writeBoardSvg(board.scene.peek())),
    ...(board.phases.value.length > 0
      ? pictureActions('PRISMA flow diagram', `${name} PRISMA`, () => writePrismaSvg(board.phases.peek()))
      : []),
  ];
  const json: Action = { label: 'Board JSON', icon: Braces, run: () => downloadBoard(document) };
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
