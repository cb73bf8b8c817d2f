import { Maximize, ZoomIn, ZoomOut } from 'lucide-preact';
import type { JSX } from 'preact';
import { KINDS } from '@/lib/board/kinds';
import { NODE_KINDS, type NodeKind } from '@/lib/model/board';
import { ActionButtons } from '../ui/ActionButtons';
import { useOffer } from '../ui/actions';
import { IconButton } from '../ui/Button';
import { addNearby } from './actions';
import { useBoard } from './board-state';
import { KIND_ICONS, tinted } from './looks';

/** A drag's data cannot be read before the drop, but its type can. */
export const dragTypeOf = (kind: NodeKind): string => `application/x-argus-${kind}`;

export function Tools(): JSX.Element {
  const board = useBoard();
  useOffer(
    'Board',
    NODE_KINDS.map((kind, index) => ({
      label: `Add ${kind}`,
      icon: KIND_ICONS[kind],
      chord: String(index + 1),
      run: () => addNearby(board, kind),
    })),
  );
  return (
    <fieldset class="board-tools" aria-label="Tools">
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
          <ActionButtons
            view="Board"
            actions={[
              { label: 'Zoom in', icon: ZoomIn, run: () => board.camera?.zoomBy(1.25) },
              { label: 'Zoom out', icon: ZoomOut, run: () => board.camera?.zoomBy(0.8) },
              { label: 'Show all', icon: Maximize, chord: '0', run: () => board.camera?.showAll() },
            ]}
          />
        </>
      )}
    </fieldset>
  );
}
