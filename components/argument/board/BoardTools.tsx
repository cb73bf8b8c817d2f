import { Maximize, ZoomIn, ZoomOut } from 'lucide-preact';
import type { JSX } from 'preact';
import { type Action, useOffer } from '@/components/ui/actions';
import { Button } from '@/components/ui/Button';
import { KINDS } from '@/lib/argument/board/kinds';
import type { NodeKind } from '@/lib/model/board';
import { addNearby } from './actions';
import { useBoard } from './board-state';
import { tinted } from './looks';
import { KIND_TOOLS } from './tools';

/** A drag's data cannot be read before the drop, but its type can. */
export const dragTypeOf = (kind: NodeKind): string => `application/x-argus-${kind}`;

export function BoardTools(): JSX.Element {
  const board = useBoard();
  const zooms: Action[] =
    board.view.value === 'canvas'
      ? [
          { label: 'Zoom in', icon: ZoomIn, run: () => board.camera?.zoomBy(1.25) },
          { label: 'Zoom out', icon: ZoomOut, run: () => board.camera?.zoomBy(0.8) },
          { label: 'Show all', icon: Maximize, chord: '0', run: () => board.camera?.showAll() },
        ]
      : [];
  useOffer('Board', [...KIND_TOOLS.map((tool) => ({ ...tool, run: () => addNearby(board, tool.kind) })), ...zooms]);
  return (
    <fieldset class="board-tools" aria-label="Tools">
      {KIND_TOOLS.map(({ kind, label, icon, chord }) => (
        <Button
          key={kind}
          look="ghost"
          icon={icon}
          aria-label={label}
          title={`Click, drag it in, or press ${chord}`}
          style={tinted(KINDS[kind].colour)}
          draggable
          onDragStart={(event) => event.dataTransfer?.setData(dragTypeOf(kind), kind)}
          onClick={() => addNearby(board, kind)}
        >
          {KINDS[kind].name}
        </Button>
      ))}
      {zooms.length > 0 && <hr />}
      {zooms.map(({ label, icon, run }) => (
        <Button key={label} look="ghost" icon={icon} onClick={run}>
          {label}
        </Button>
      ))}
    </fieldset>
  );
}
