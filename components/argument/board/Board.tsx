import type { ComponentChildren, ComponentType, JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo } from 'preact/hooks';
import { WithFormulas } from '@/components/cards/WithFormulas';
import type { Action } from '@/components/ui/actions';
import { Boundary } from '@/components/ui/Boundary';
import { BUILT_IN_TEMPLATES } from '@/lib/argument/board/built-in-templates';
import { cardWords, shownCards } from '@/lib/argument/board/plan';
import { BoardToolbar } from './BoardToolbar';
import { BoardTools } from './BoardTools';
import type { BoardBinding } from './binding';
import { BoardContext, BoardState, useBoard } from './board-state';
import { Canvas } from './Canvas';
import { FocusBar } from './FocusBar';
import { openFile } from './files';
import { Inspector } from './Inspector';
import { KindLabel } from './KindLabel';
import { onBoardKey } from './keys';
import { ListView } from './ListView';
import { TemplateTile } from './TemplateGallery';
import { WeakSpots } from './WeakSpots';
import './board.css';

interface Props {
  binding: BoardBinding;
  /** A node to select and show. */
  showId?: string;
  heading: ComponentChildren;
  /** For the board's menu. */
  moreActions?: Action[];
  /** Shown under the weak spots, for a model's remarks. `useBoard` gives it the plan, the checks and `reveal`. */
  Advisory?: ComponentType;
}

/** A new capture may land out of view, and the view is the user's. So it is announced here. */
function LatestCapture(): JSX.Element {
  const board = useBoard();
  const plan = board.plan.value;
  const knownIds = useMemo(() => new Set(plan.document.captures.keys()), []);
  const latestId = [...plan.document.captures.keys()].findLast((id) => !knownIds.has(id));
  const card = latestId && shownCards(plan).find(({ id }) => id === latestId);
  return (
    <div class="board-latest" role="status">
      {card && (
        <button
          key={card.id}
          type="button"
          class="row-button board-row"
          title="Show the latest capture"
          onClick={() => board.reveal(card.id)}
        >
          <KindLabel card={card} />
          <span class="grow truncate" dir="auto">
            <WithFormulas text={cardWords(card, 400)} of={card.capture} />
          </span>
        </button>
      )}
    </div>
  );
}

function Stage(): JSX.Element {
  const board = useBoard();
  return (
    <div class="board-stage" tabIndex={-1}>
      <BoardTools />
      <FocusBar />
      <Boundary key={board.view.value} name="The board" fills>
        {board.view.value === 'canvas' ? <Canvas /> : <ListView />}
      </Boundary>
      {board.scene.value.placed.size === 0 && (
        <div class="board-empty stack">
          <h2>Plan your argument</h2>
          <p class="quiet">
            Each capture arrives here as evidence. Start from a template, or press 1 to write a claim.
          </p>
          <div class="board-templates">
            {BUILT_IN_TEMPLATES.filter(({ featured }) => featured).map((template) => (
              <TemplateTile key={template.name} {...{ board, template }} />
            ))}
          </div>
        </div>
      )}
      <Boundary name="The latest capture">
        <LatestCapture />
      </Boundary>
    </div>
  );
}

function Selection(): JSX.Element {
  return (
    <Boundary name="The selection" retryOn={useBoard().selectedIds.value}>
      <Inspector />
    </Boundary>
  );
}

export function Board({ binding, showId, heading, moreActions, Advisory }: Props): JSX.Element {
  const board = useMemo(() => new BoardState(binding), [binding]);
  useLayoutEffect(() => void (showId && board.reveal(showId)), [board, showId]);

  useEffect(() => {
    const ending = new AbortController();
    function onFileDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      // Before the page around the board takes it for a file of its own.
      event.stopImmediatePropagation();
      if (event.type === 'drop') void openFile(board, event.dataTransfer.files[0]);
    }
    for (const type of ['dragenter', 'dragover', 'drop'] as const)
      addEventListener(type, onFileDrag, { signal: ending.signal, capture: true });
    addEventListener('keydown', (event) => onBoardKey(board, event), { signal: ending.signal });
    return () => ending.abort();
  }, [board]);

  return (
    <BoardContext.Provider value={board}>
      <div class="board">
        <Boundary name="The toolbar">
          <BoardToolbar {...{ heading, moreActions }} />
        </Boundary>
        <Boundary name="The board" fills>
          <Stage />
        </Boundary>
        <aside class="board-side" aria-label="Selection and weak spots">
          <Selection />
          <Boundary name="The weak spots">
            <WeakSpots />
          </Boundary>
          {Advisory && (
            <Boundary name="The review">
              <Advisory />
            </Boundary>
          )}
        </aside>
      </div>
    </BoardContext.Provider>
  );
}
