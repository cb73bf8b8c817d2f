import { Braces, Copy, Download, FileText, Image, Workflow } from 'lucide-preact';
import type { JSX } from 'preact';
import { contentsOf } from '@/lib/board/document';
import { BOARD_FORMATS } from '@/lib/board/exports/board-formats';
import { writeBoardSvg } from '@/lib/board/exports/board-svg';
import { writePrismaSvg } from '@/lib/board/exports/prisma-svg';
import { Button } from '../ui/Button';
import { download } from '../ui/download';
import { Menu, MenuItem } from '../ui/Menu';
import { pngOfSvg } from '../ui/png-of-svg';
import { tell } from '../ui/Snackbar';
import { useBoard } from './board-state';
import { downloadBoard } from './files';

function PictureItems({ label, name, draw }: { label: string; name: string; draw(): string }): JSX.Element {
  const svg = (): Blob => new Blob([draw()], { type: 'image/svg+xml' });
  return (
    <>
      <MenuItem icon={Workflow} onSelect={() => download(name, 'svg', svg())}>
        {label} as SVG
      </MenuItem>
      <MenuItem icon={Image} onSelect={async () => download(name, 'png', await pngOfSvg(svg()))}>
        {label} as PNG
      </MenuItem>
    </>
  );
}

export function ExportMenu(): JSX.Element {
  const board = useBoard();
  const document = board.binding.document.value;
  const { name } = document.session;

  async function copyOutline(): Promise<void> {
    await navigator.clipboard.writeText(BOARD_FORMATS.outline.write(contentsOf(document)));
    tell({ text: 'Outline copied' });
  }

  return (
    <Menu
      label="Export"
      trigger={(props) => (
        <Button look="primary" icon={Download} {...props}>
          Export
        </Button>
      )}
    >
      <MenuItem icon={Copy} onSelect={copyOutline}>
        Copy the outline
      </MenuItem>
      {Object.entries(BOARD_FORMATS).map(([format, { label, extension, mimeType, write }]) => (
        <MenuItem
          key={format}
          icon={FileText}
          onSelect={() =>
            download(`${name} ${format}`, extension, new Blob([write(contentsOf(document))], { type: mimeType }))
          }
        >
          {label}
        </MenuItem>
      ))}
      <hr />
      <PictureItems label="Board" name={`${name} board`} draw={() => writeBoardSvg(board.scene.peek())} />
      {board.phases.value.length > 0 && (
        <PictureItems
          label="PRISMA flow diagram"
          name={`${name} PRISMA`}
          draw={() => writePrismaSvg(board.phases.peek())}
        />
      )}
      <hr />
      <MenuItem icon={Braces} onSelect={() => downloadBoard(document)}>
        Board JSON
      </MenuItem>
    </Menu>
  );
}
