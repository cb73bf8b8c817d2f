import { batch, computed, signal } from '@preact/signals';
import pLimit from 'p-limit';
import { RegionImage } from '@/components/cards/RegionImage';
import { redoStep, undoStep } from '@/components/library/perform';
import { tell, tellFailure } from '@/components/ui/Snackbar';
import { applyChanges, BOARD_TABLES, type BoardEdit, documentOf } from '@/lib/argument/board/document';
import { reconcile } from '@/lib/argument/board/reconcile';
import { editBoard, keepPlaces } from '@/lib/argument/store/board';
import { openSource } from '@/lib/documents/browser/open-source';
import { loadBoard } from '@/lib/exchange/board/board-file';
import type { Change } from '@/lib/model/change';
import { commitInBatches, inBatches } from '@/lib/store/batches';
import { currentRevision, pagesSince } from '@/lib/store/change-feed';
import type { Command } from '@/lib/store/commit';
import { driftedCaptureIds, sourcesNamedIn, trashedCapturesOn } from '@/lib/store/queries/board';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { watch } from '@/lib/store/watch';
import { Refusal } from '@/lib/text/refusal';
import type { BoardBinding } from '../board/binding';

/** The board straight on the library. It reads a session once, and after that only the rows that change. */
export async function bindToLibrary(sessionId: string, ending: AbortSignal): Promise<BoardBinding> {
  let revision = await currentRevision();
  const contents = await readSessionContents(sessionId);
  const stored = signal(applyChanges(documentOf(contents), await trashedCapturesOn(contents)));
  /** Shown already, and on their way to disk. */
  const pending = signal<Change[][]>([]);
  const document = computed(() => applyChanges(stored.value, pending.value.flat()));
  const driftedIds = signal<ReadonlySet<string>>(new Set());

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
    const placements = ending.aborted ? [] : reconcile(document.peek());
    if (placements.length > 0) write(placements, keepPlaces).catch(tellFailure);
  }

  const apply = ({ label, changes }: BoardEdit): Promise<void> =>
    write(changes, (part) => editBoard({ label, changes: part }));

  placeNewcomers();
  if (!ending.aborted) {
    ending.addEventListener(
      'abort',
      watch(currentRevision, () => void inTurn(() => catchUp()), tellFailure),
    );
    ending.addEventListener(
      'abort',
      watch(driftedCaptureIds, (ids) => (driftedIds.value = ids), tellFailure),
    );
  }
  return {
    document,
    driftedIds,
    apply,
    undo: () => inTurn(() => undoStep()),
    redo: () => inTurn(redoStep),
    Picture: RegionImage,
    openCapture: openSource,
    async load(file) {
      if (!file.contents.board && file.is === 'session')
        throw new Refusal('It is a session with no board. Import it into the library instead');
      await apply(loadBoard(document.peek(), file.contents));
      tell({ text: 'Board loaded', action: { label: 'Undo', run: () => undoStep() } });
    },
  };
}
