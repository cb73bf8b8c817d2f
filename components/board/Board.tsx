import type { ComponentChildren, ComponentType, JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo } from 'preact/hooks';
import { BUILT_IN_TEMPLATES } from '@/lib/board/built-in-templates';
import type { Action } from '../ui/actions';
import type { BoardBinding } from './binding';
import { BoardContext, BoardState, useBoard } from './board-state';
import { Canvas } from './Canvas';
import { openFile } from './files';
import { Inspector } from './Inspector';
import { onBoardKey } from './keys';
import { LatestCapture } from './LatestCapture';
import { ListView } from './ListView';
import { TemplateTile } from './TemplateGallery';
import { Toolbar } from './Toolbar';
import { Tools } from './Tools';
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

function Stage(): JSX.Element {
  const board = useBoard();
  return (
    <div class="board-stage" tabIndex={-1}>
      <Tools />
      {board.view.value === 'canvas' ? <Canvas /> : <ListView />}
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
      <LatestCapture />
    </div>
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
        <Toolbar {...{ heading, moreActions }} />
        <Stage />
        <aside class="board-side" aria-label="Selection and weak spots">
          <Inspector />
          <WeakSpots />
          {Advisory && <Advisory />}
        </aside>
      </div>
    </BoardContext.Provider>
  );
}
