import { ListTree, Plus } from 'lucide-preact';
import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { Button } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import { VirtualList, type VirtualListHandle } from '@/components/ui/VirtualList';
import { lastClaimPlace } from '@/lib/argument/board/outline-edits';
import { type MoveDirection, stepOfRow } from '@/lib/argument/board/outline-moves';
import { type CardRow, hasPoints, type OutlineRow } from '@/lib/argument/board/outline-rows';
import { canOpen, openSource } from '@/lib/documents/browser/kinds';
import { dropHandlers, dropInDocument, useScrollOnDrag } from './dragging';
import { OutlineRowView } from './OutlineRowView';
import { foldedIds, type OutlineState, setFolded, useOutline } from './outline-state';
import { rowActions, startNewClaim } from './row-actions';

/** Such as "alt+arrowup". Backspace is a Mac's Delete. */
export function chordOfKey({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key === 'Backspace' ? 'delete' : key.toLowerCase();
  const isShifted = shiftKey && /^[a-z]/.test(name);
  return [(ctrlKey || metaKey) && 'ctrl', altKey && 'alt', isShifted && 'shift', name].filter(Boolean).join('+');
}

/** The focus goes on to the next row, so a key that is held would delete or file one after another. */
export const isStrayRepeat = ({ repeat, key }: KeyboardEvent): boolean => repeat && !key.startsWith('Arrow');

function keysOf(state: OutlineState, row: CardRow, activeClaimId?: string): Record<string, () => unknown> {
  const rows = state.rows.peek().filter((each) => 'card' in each);
  const goTo = (other?: { key: string }): unknown => other && state.goTo(other.key);
  const { card } = row;
  const canFold = row.kind === 'heading' ? row.claims.length > 0 : row.kind === 'claim' && hasPoints(row.claim);

  function step(direction: MoveDirection): void {
    const to = stepOfRow(state.outline.peek(), row, direction);
    if (to) state.move(row, to);
    else state.announcement.value = 'It cannot move that way';
  }

  function foldOrGoUp(): void {
    const above =
      row.kind === 'point' ? row.claim.card : row.kind === 'claim' && (row.claim.parent ?? row.claim.heading);
    if (canFold && !foldedIds.peek().has(card.id)) setFolded([card.id], true);
    else if (above) state.goTo(above.id);
  }

  function enter(): unknown {
    if (card.capture) return canOpen(card.capture) && openSource(card.capture);
    return card.claim && row.kind === 'point' ? state.goTo(card.id) : state.goTo(row.key, 'text');
  }

  // A quote in a list of them is copied as a whole, but selected words stay the browser's to copy.
  const actions = rowActions(state, row, activeClaimId)
    .flat()
    .filter(({ chord, disabled }) => chord && !disabled && (chord !== 'ctrl+c' || getSelection()?.isCollapsed));
  return {
    arrowup: () => goTo(rows[rows.indexOf(row) - 1]),
    arrowdown: () => goTo(rows[rows.indexOf(row) + 1]),
    home: () => goTo(rows[0]),
    end: () => goTo(rows.at(-1)),
    arrowleft: foldOrGoUp,
    arrowright: () => canFold && setFolded([card.id], false),
    'alt+arrowup': () => step('up'),
    'alt+arrowdown': () => step('down'),
    'alt+arrowleft': () => step('out'),
    'alt+arrowright': () => step('in'),
    enter,
    ...Object.fromEntries(actions.map(({ chord, run }) => [chord, run])),
  };
}

/** Undo, or another window, can move or take the row that has the focus. The browser then gives it to nothing. */
function useKeptFocus(state: OutlineState, area: RefObject<HTMLElement | null>, rows: OutlineRow[]): void {
  const drawn = useRef(rows);
  // Read while the old rows are still on the page.
  const focused = area.current?.contains(document.activeElement) ? (document.activeElement as HTMLElement) : undefined;
  useLayoutEffect(() => {
    const before = drawn.current.filter((row) => 'card' in row);
    drawn.current = rows;
    if (!focused || document.activeElement !== document.body || state.sought.peek()) return;
    if (focused.isConnected) return focused.focus({ preventScroll: true });
    const index = before.findIndex(({ key }) => key === state.currentKey.peek());
    const keysBefore = new Set(before.map(({ key }) => key));
    const moved = rows.find(
      (row) => 'card' in row && row.card.id === before[index]?.card.id && !keysBefore.has(row.key),
    );
    if (focused instanceof HTMLTextAreaElement) {
      // On a row, the next letters that are typed would be commands.
      if (moved && focused.name) state.goTo(moved.key, focused.name);
      return;
    }
    const keysNow = new Set(rows.map(({ key }) => key));
    const next = moved ?? before.slice(0, index + 1).findLast(({ key }) => keysNow.has(key)) ?? rows[0];
    if (next) state.goTo(next.key);
  }, [rows]);
}

/** By session, the row that was at the top, so that a look at another view does not lose the place. */
const topKeys = new Map<string, string | undefined>();

export function OutlineDocument(): JSX.Element {
  const state = useOutline();
  const { session, claim: active } = useActiveFiling();
  const list = useRef<VirtualListHandle>(null);
  const [rows, dragged] = [state.rows.value, state.dragged.value];
  const area = useScrollOnDrag(!!dragged, (pixels) => list.current?.scrollBy(pixels));
  const indexOf = (key?: string): number => state.rows.peek().findIndex((row) => row.key === key);
  useLayoutEffect(() => {
    const index = indexOf(topKeys.get(session.id));
    if (index > 0) list.current?.scrollToIndex(index);
  }, []);

  useKeptFocus(state, area, rows);

  function onKeyDown(event: KeyboardEvent): void {
    const [target, chord] = [event.target as HTMLElement, chordOfKey(event)];
    if (chord === 'escape' && target.closest('.private-note')) state.goTo(state.currentKey.peek() ?? '');
    const row = state.rowAt(target.dataset.row);
    const run = row && keysOf(state, row, active?.id)[chord];
    if (!run) return;
    event.preventDefault();
    if (!isStrayRepeat(event)) run();
  }

  function onScroll(offset: number): void {
    state.topKey.value = rows[list.current?.findItemIndex(offset) ?? 0]?.key;
    topKeys.set(session.id, state.topKey.value);
  }

  if (rows.length === 0)
    return (
      <div class="outline-document">
        <EmptyState icon={ListTree} title="No claims yet">
          <p>Write what you want to argue. Then drag your unfiled captures under it, for and against.</p>
          <Button look="primary" icon={Plus} onClick={() => startNewClaim(state, lastClaimPlace(state.outline.peek()))}>
            Write the first claim
          </Button>
        </EmptyState>
      </div>
    );
  // The browser ends a drag, and takes the focus away, when their element leaves the page.
  const kept = new Set([state.currentKey.value, dragged?.key].map(indexOf).filter((index) => index >= 0));
  return (
    <section
      ref={area}
      class="outline-document"
      aria-label="The argument"
      onKeyDown={onKeyDown}
      {...dropHandlers(state, (event, row) => dropInDocument(state, event, row))}
    >
      <VirtualList ref={list} data={rows} itemSize={110} keepMounted={[...kept]} onScroll={onScroll}>
        {(row) => (
          <OutlineRowView
            key={row.key}
            row={row}
            onSought={() => list.current?.scrollToIndex(indexOf(row.key), { align: 'nearest' })}
          />
        )}
      </VirtualList>
    </section>
  );
}
