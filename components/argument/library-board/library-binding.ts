import { signal } from '@preact/signals';
import { copyCitedQuote } from '@/components/cards/cited-quote';
import { RegionImage } from '@/components/cards/RegionImage';
import { wordSaver } from '@/components/library/last-words';
import { redoStep, undoStep } from '@/components/library/perform';
import { tell, tellFailure } from '@/components/ui/Snackbar';
import { openLiveBoard } from '@/lib/argument/jobs/live-board';
import { openSource } from '@/lib/documents/browser/kinds';
import { loadBoard } from '@/lib/exchange/board/board-file';
import { markKeysExported } from '@/lib/sources/store/edit-sources';
import { commitInBatches, inBatches } from '@/lib/store/batches';
import { driftedCaptureIds } from '@/lib/store/queries/board';
import { watch } from '@/lib/store/watch';
import { Refusal } from '@/lib/text/refusal';
import type { BoardBinding } from '../board/binding';
import { findMoreEvidence } from '../claims/claim-dialogs';

/** The board straight on the library. */
export async function bindToLibrary(sessionId: string, ending: AbortSignal): Promise<BoardBinding> {
  const board = await openLiveBoard(sessionId, ending, tellFailure);
  const { document, apply, inTurn } = board;
  const driftedIds = signal<ReadonlySet<string>>(new Set());
  if (!ending.aborted)
    ending.addEventListener(
      'abort',
      watch(driftedCaptureIds, (ids) => (driftedIds.value = ids), tellFailure),
    );
  return {
    document,
    driftedIds,
    apply,
    saveWords: wordSaver(board, ending),
    undo: () => inTurn(() => undoStep()),
    redo: () => inTurn(redoStep),
    Picture: RegionImage,
    openCapture: openSource,
    copyWithCitation: copyCitedQuote,
    findEvidence: findMoreEvidence,
    noteKeysExported: (keys) => commitInBatches(inBatches(keys, markKeysExported), {}),
    async load(file) {
      if (!file.contents.board && file.is === 'session')
        throw new Refusal('It is a session with no board. Import it into the library instead');
      await apply(loadBoard(document.peek(), file.contents));
      tell({ text: 'Board loaded', action: { label: 'Undo', run: () => undoStep() } });
    },
  };
}
