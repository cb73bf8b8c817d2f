import { isDialogOpen } from '@/components/ui/Dialog';
import { arrangeByClaim, tidy } from '@/lib/argument/board/layout';
import { isHidden } from '@/lib/argument/board/scene';
import { NODE_KINDS } from '@/lib/model/board';
import { addNearby, layOutBoard, nudge, removeSelection, toggleFocus } from './actions';
import type { BoardState } from './board-state';
import { askToConnect } from './ConnectDialog';
import { listedGroups } from './ListView';

const ARROWS: Record<string, { x: number; y: number }> = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};

const visibleIds = (board: BoardState): string[] =>
  [...board.shown.peek().placed].flatMap(([id, placed]) => (isHidden(placed) ? [] : id));

/** The list's rows, from the top. */
const listedIds = (board: BoardState): string[] =>
  listedGroups(board).flatMap(({ section, cards }) => (section?.node.collapsed ? [] : cards.map(({ id }) => id)));

function step(board: BoardState, by: 1 | -1): void {
  const ids = board.view.peek() === 'list' ? listedIds(board) : visibleIds(board);
  const index = ids.indexOf(board.selected.peek()[0]?.id ?? '');
  board.reveal(ids.at(index < 0 ? Math.min(by, 0) : (index + by) % ids.length) ?? '');
}

function actionFor(board: BoardState, event: KeyboardEvent): (() => unknown) | undefined {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) return key === 'a' ? () => board.select(visibleIds(board)) : undefined;
  const [kind, arrow] = [NODE_KINDS[Number(key) - 1], ARROWS[key]];
  if (kind) return () => addNearby(board, kind);
  if (arrow && board.view.peek() === 'canvas') return () => nudge(board, arrow, event.shiftKey);

  const target = event.target as HTMLElement;
  const focusedId = target.matches('.react-flow__node') ? target.dataset.id : undefined;
  const card = board.selected.peek()[0] ?? board.plan.peek().cards.get(focusedId ?? '');
  const writtenId = focusedId ?? (target.closest('button, a, summary') ? undefined : card?.id);
  if (key === 'enter' && writtenId) return () => board.write(writtenId);
  if (key === ' ' && focusedId)
    return () => board.select(new Set(board.selectedIds.peek()).symmetricDifference(new Set([focusedId])));
  return {
    n: () => step(board, 1),
    p: () => step(board, -1),
    c: () => card && askToConnect(board, card, board.selected.peek()[1]),
    a: () => layOutBoard(board, arrangeByClaim),
    f: () => toggleFocus(board),
    t: () => layOutBoard(board, tidy),
    '+': () => board.camera?.zoomBy(1.25),
    '=': () => board.camera?.zoomBy(1.25),
    '-': () => board.camera?.zoomBy(0.8),
    '0': () => board.camera?.showAll(),
    escape: () => (board.focused.peek() ? board.unfocus() : board.select([])),
    delete: () => removeSelection(board),
    backspace: () => removeSelection(board),
  }[key];
}

/** Where the focus goes from a field: to its row in the list, or else to the canvas. */
const placeOnBoard = (): HTMLElement | null =>
  document.querySelector('.board-list [aria-pressed="true"]') ?? document.querySelector('.board-stage');

export function onBoardKey(board: BoardState, event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (event.altKey || event.isComposing || isDialogOpen() || target.closest('[popover]')) return;
  if (target.closest('input, textarea, select')) {
    if (event.key === 'Escape') placeOnBoard()?.focus();
    return;
  }
  const action = actionFor(board, event);
  if (!action) return;
  event.preventDefault();
  action();
}
