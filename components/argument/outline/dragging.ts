// The browser's own drag and drop, so that a quote which leaves the window arrives in another program with its citation.

import { batch } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { citedQuotesOf, dragCitedQuote, dragCitedQuotes } from '@/components/cards/cited-quote';
import { useQuery } from '@/components/library/use-query';
import { dropOfDrag, isMovable, type OutlineDrop } from '@/lib/argument/board/outline-moves';
import type { CardRow } from '@/lib/argument/board/outline-rows';
import { cardWords } from '@/lib/argument/board/plan';
import type { CitedQuote } from '@/lib/exchange/write/cited-quotes';
import type { ClaimRelation } from '@/lib/model/claim';
import { type OutlineState, useOutline } from './outline-state';

function endDrag({ dragged, drop }: OutlineState): void {
  batch(() => {
    dragged.value = undefined;
    drop.value = undefined;
  });
}

/** A whole row under the pointer would hide the place where it is to go. */
function showFewWords(dataTransfer: DataTransfer, row: CardRow): void {
  const image = Object.assign(document.createElement('div'), {
    className: 'outline-drag-image truncate',
    textContent: cardWords(row.card, 60),
  });
  document.body.append(image);
  dataTransfer.setDragImage(image, -12, -12);
  setTimeout(() => image.remove());
}

function startRowDrag(state: OutlineState, row: CardRow, event: DragEvent, pictured?: CitedQuote[]): void {
  const { dataTransfer, target } = event;
  // Words that are selected in a field are dragged as words.
  if (!dataTransfer || !(target instanceof HTMLElement) || !target.draggable || !isMovable(row)) return;
  const { capture, source, text } = row.card;
  dataTransfer.clearData();
  if (pictured) dragCitedQuotes(event, pictured);
  else if (capture) dragCitedQuote(event, capture, source);
  else dataTransfer.setData('text/plain', text);
  dataTransfer.effectAllowed = 'copyMove';
  showFewWords(dataTransfer, row);
  target.addEventListener('dragend', () => endDrag(state), { once: true });
  state.dragged.value = row;
}

/** Gives a row's handler for the start of a drag. A drag cannot wait, so a region's image is read beforehand. */
export function useRowDrag(row: CardRow): (event: DragEvent) => void {
  const state = useOutline();
  const region = row.card.capture?.kind === 'region' ? row.card.capture : undefined;
  const pictured = useQuery(async () => region && citedQuotesOf([region]), [region]);
  return (event) => startRowDrag(state, row, event, pictured);
}

type DropHandlers = Record<'onDragEnter' | 'onDragOver' | 'onDragLeave' | 'onDrop', (event: DragEvent) => void>;

const wantsCopy = ({ ctrlKey, altKey }: DragEvent): boolean => ctrlKey || altKey;

/** The props of an area that takes rows. `find` says where in it the row would go. */
export function dropHandlers(
  state: OutlineState,
  find: (event: DragEvent, dragged: CardRow) => OutlineDrop | undefined,
): DropHandlers {
  /** Another window may have changed or taken the row since the drag began. */
  function draggedNow(): CardRow | undefined {
    const row = state.dragged.peek();
    return row?.kind === 'loose' ? row : state.rowAt(row?.key);
  }

  function follow(event: DragEvent): OutlineDrop | undefined {
    const row = draggedNow();
    if (!row) return undefined;
    // Also where it cannot go, or a field would take its words.
    event.preventDefault();
    const [drop, shown] = [find(event, row), state.drop.peek()];
    if (event.dataTransfer) event.dataTransfer.dropEffect = !drop ? 'none' : wantsCopy(event) ? 'copy' : 'move';
    if (drop?.key !== shown?.key || drop?.edge !== shown?.edge || drop?.words !== shown?.words) state.drop.value = drop;
    return drop;
  }

  return {
    onDragEnter: follow,
    onDragOver: follow,
    onDragLeave({ currentTarget, relatedTarget }) {
      if (!(currentTarget as Element).contains(relatedTarget as Node | null)) state.drop.value = undefined;
    },
    onDrop(event) {
      const [drop, row] = [follow(event), draggedNow()];
      endDrag(state);
      if (!drop || !row) return;
      // A quote that is dropped on a claim goes to the end of a side, and the view stays where the user is working.
      const staysInSight = drop.edge !== 'on' || drop.to.kind === 'answer';
      state.move(row, drop.to, { isCopy: wantsCopy(event), isDropped: true, follows: staysInSight });
    },
  };
}

/** By where the rows lie, and not by the event's target, so that the margins beside a row count as that row. */
export function dropInDocument(state: OutlineState, event: DragEvent, dragged: CardRow): OutlineDrop | undefined {
  const { clientX, clientY } = event;
  const slots = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>('[data-slot]')]
    .map((element) => ({ element, box: element.getBoundingClientRect() }))
    .sort((a, b) => a.box.top - b.box.top);
  const slot = slots.findLast(({ box }) => box.top <= clientY) ?? slots[0];
  const rows = state.rows.peek();
  const over = rows.find(({ key }) => key === slot?.element.dataset.slot);
  if (!slot || !over) return undefined;
  const target = [...slot.element.querySelectorAll<HTMLElement>('[data-side]')].find((element) => {
    const { left, right, top } = element.getBoundingClientRect();
    return clientX >= left && clientX <= right && clientY >= top;
  });
  const share = (clientY - slot.box.top) / slot.box.height;
  const side = target?.dataset.side as ClaimRelation | undefined;
  return dropOfDrag({ outline: state.outline.peek(), rows, dragged, over, share, side });
}

/** Within this many pixels of the top or the foot, a drag scrolls: the nearer, the faster. */
const SCROLL_BAND = 56;
const MOST_PIXELS_PER_MS = 1.2;

/** Gives the ref for the element that holds a list. */
export function useScrollOnDrag(
  isDragging: boolean,
  scrollBy: (pixels: number) => void,
): { current: HTMLElement | null } {
  const area = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!isDragging) return;
    let [push, lastTime] = [0, performance.now()];
    function onDrag({ type, clientX, clientY, relatedTarget }: DragEvent): void {
      const { top = 0, bottom = 0, left = 0, right = 0 } = area.current?.getBoundingClientRect() ?? {};
      const hasLeftWindow = type === 'dragleave' && !relatedTarget;
      const isInside = !hasLeftWindow && clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
      // Above the panel's drawer the list is so low that a full band would pull most targets from under the pointer.
      const band = Math.min(SCROLL_BAND, (bottom - top) / 8);
      const depth = (distance: number): number => Math.max(0, 1 - distance / band) ** 2;
      push = isInside ? depth(bottom - clientY) - depth(clientY - top) : 0;
    }
    let frame = requestAnimationFrame(function scroll(time) {
      const pixels = Math.round(push * MOST_PIXELS_PER_MS * Math.min(50, Math.max(0, time - lastTime)));
      if (pixels) scrollBy(pixels);
      lastTime = time;
      frame = requestAnimationFrame(scroll);
    });
    const ending = new AbortController();
    for (const type of ['dragover', 'dragleave'] as const) addEventListener(type, onDrag, { signal: ending.signal });
    return () => {
      ending.abort();
      cancelAnimationFrame(frame);
    };
  }, [isDragging]);
  return area;
}
