import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Change } from '@/lib/model/change';
import { commitInBatches, inBatches, isJobRunning } from '@/lib/store/batches';
import { currentRevision, pagesSince } from '@/lib/store/change-feed';
import type { Command } from '@/lib/store/commit';
import { sourcesNamedIn, trashedCapturesOn } from '@/lib/store/queries/board';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { watch } from '@/lib/store/watch';
import { applyChanges, BOARD_TABLES, type BoardDocument, type BoardEdit, documentOf } from '../board/document';
import { reconcile, unstack } from '../board/reconcile';
import { editBoard, keepPlaces } from '../store/board';

export interface LiveBoard {
  document: ReadonlySignal<BoardDocument>;
  /** The document shows the edit at once. It resolves when the edit is saved. */
  apply(edit: BoardEdit): Promise<void>;
  /** For work such as Undo, which must wait for the edits that are still on their way to disk. */
  inTurn: LimitFunction;
}

/** A session's board, straight on the library. It reads the session once, and after that only the rows that change. */
export async function openLiveBoard(
  sessionId: string,
  ending: AbortSignal,
  onFailure: (error: unknown) => void,
  { placesCards = true } = {},
): Promise<LiveBoard> {
  let revision = await currentRevision();
  const contents = await readSessionContents(sessionId);
  const stored = signal(applyChanges(documentOf(contents), await trashedCapturesOn(contents)));
  /** Shown already, and on their way to disk. */
  const pending = signal<Change[][]>([]);
  const document = computed(() => applyChanges(stored.value, pending.value.flat()));

  /** The cards that were moved in this window, and stay where they were put. */
  const handled = new Set<string>();
  // Reads and writes take turns, so an older row never replaces a newer one.
  const inTurn = pLimit(1);

  async function readChanges(): Promise<Change[]> {
    const changes: Change[] = [];
    for await (const page of pagesSince(revision, ['sessions', ...BOARD_TABLES])) {
      changes.push(...page.changes);
      ({ revision } = page);
    }
    return [...(await sourcesNamedIn(changes)), ...changes];
  }

  async function catchUp(written?: Change[]): Promise<void> {
    const changes = await readChanges();
    // As one change, or the whole board is laid out and checked after each line.
    batch(() => {
      stored.value = applyChanges(stored.peek(), changes);
      if (written) pending.value = pending.peek().filter((other) => other !== written);
      placeNewcomers();
    });
  }

  /** In short commits, so that a key press never waits for a large board. */
  function write(changes: Change[], command: (part: Change[]) => Command): Promise<void> {
    pending.value = [...pending.peek(), changes];
    return inTurn(async () => {
      try {
        await commitInBatches(inBatches(changes, command), { label: command(changes).label, allOrNothing: true });
      } catch (error) {
        // Places that cannot be kept stay on show. Dropping them would only have them made again.
        if (command !== keepPlaces) await catchUp(changes);
        throw error;
      }
      await catchUp(changes);
    });
  }

  function placeNewcomers(): void {
    if (!placesCards) return;
    const placements = ending.aborted ? [] : reconcile(document.peek());
    if (placements.length > 0) write(placements, keepPlaces).catch(onFailure);
    separateStacks().catch(onFailure);
  }

  async function separateStacks(): Promise<void> {
    const [seen, seenRevision] = [document.peek(), revision];
    const moves = ending.aborted ? [] : unstack(seen).filter(({ id }) => !handled.has(id));
    // Halfway through another window's Arrange, or its Undo, cards lie on those that have yet to move.
    if (moves.length === 0 || (await isJobRunning())) return;
    // Whatever has changed meanwhile brings this round again.
    if ((await currentRevision()) !== seenRevision || document.peek() !== seen || ending.aborted) return;
    for (const { id } of moves) handled.add(id);
    await write(moves, (part) => ({ run: editBoard({ label: '', changes: part }, seen).run }));
  }

  function apply({ label, changes }: BoardEdit): Promise<void> {
    const seen = document.peek();
    for (const { id } of changes) handled.add(id);
    return write(changes, (part) => editBoard({ label, changes: part }, seen));
  }

  placeNewcomers();
  if (!ending.aborted)
    ending.addEventListener(
      'abort',
      watch(currentRevision, () => void inTurn(() => catchUp()), onFailure),
    );
  return { document, apply, inTurn };
}
