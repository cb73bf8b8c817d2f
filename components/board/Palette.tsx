import { Maximize, ZoomIn, ZoomOut } from 'lucide-preact';
import type { JSX } from 'preact';
import { KINDS } from '@/lib/board/kinds';
import { NODE_KINDS, type NodeKind } from '@/lib/model/board';
import { IconButton } from '../ui/Button';
import { addNearby } from './actions';
import { useBoard } from './board-state';
import { KIND_ICONS, tinted } from './looks';

/** A drag's data cannot be read before the drop, but its type can. */
export const dragTypeOf = (kind: NodeKind): string => `application/x-argus-${kind}`;

export function Palette(): JSX.Element {
  const board = useBoard();
  return (
    <fieldset class="board-palette" aria-label="Palette">
      {NODE_KINDS.map((kind, index) => (
        <IconButton
          key={kind}
          icon={KIND_ICONS[kind]}
          label={`Add ${kind}`}
          title={undefined}
          data-tip={`${KINDS[kind].name}  ${index + 1}`}
          style={tinted(KINDS[kind].colour)}
          draggable
          onDragStart={(event) => event.dataTransfer?.setData(dragTypeOf(kind), kind)}
          onClick={() => addNearby(board, kind)}
        />
      ))}
      {board.view.value === 'canvas' && (
        <>
          <hr />
          <IconButton icon={ZoomIn} label="Zoom in" onClick={() => board.camera?.zoomBy(1.25)} />
          <IconButton icon={ZoomOut} label="Zoom out" onClick={() => board.camera?.zoomBy(0.8)} />
          <IconButton icon={Maximize} label="Show all" onClick={() => board.camera?.showAll()} />
        </>
      )}
    </fieldset>
  );
}
