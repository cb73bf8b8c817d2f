import { Maximize, ZoomIn, ZoomOut } from 'lucide-preact';
import type { JSX } from 'preact';
import { ActionButtons } from '@/components/ui/ActionButtons';
import { useOffer } from '@/components/ui/actions';
import { IconButton } from '@/components/ui/Button';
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
  useOffer(
    'Board',
    KIND_TOOLS.map((tool) => ({ ...tool, run: () => addNearby(board, tool.kind) })),
  );
  return (
    <fieldset class="board-tools" aria-label="Tools">
      {KIND_TOOLS.map(({ kind, label, icon, chord }) => (
        <IconButton
          key={kind}
          icon={icon}
          label={label}
          title={undefined}
          data-tip={`${KINDS[kind].name}  ${chord}`}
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
