import { tell } from '@/components/ui/Snackbar';
import { takeSought, type WordsInCopy } from '@/lib/browser/sought-in-copy';
import type { Viewer } from '@/lib/documents/pdf/page/create-viewer';
import { selectInViewer } from '@/lib/documents/pdf/page/select-words';
import { locatorFields } from '@/lib/model/locator-fields';
import { isSeekingWords } from './read-selection';
import type { OpenDocument } from './reader-state';

/** Selects the words that a search or a check has opened this copy at, so that one key captures them. */
export function showSoughtWords({ text, arrival }: OpenDocument, viewer: Viewer, signal: AbortSignal): void {
  async function show({ anchor, locator }: WordsInCopy): Promise<void> {
    const pages = locatorFields(locator);
    tell({ text: 'Finding the words…' });
    await viewer.ready;
    getSelection()?.removeAllRanges();
    if (pages.page) viewer.pages.currentPageNumber = Math.min(pages.page, viewer.pages.pagesCount);
    if (await selectInViewer(viewer, text, anchor, pages)) tell({ text: 'Selected. A weight key captures it.' });
    else tell({ text: `Those words could not be found ${pages.page ? 'on this page' : 'in this PDF'}.`, failed: true });
  }
  function seek(words: WordsInCopy): Promise<void> {
    isSeekingWords.value = true;
    return show(words).finally(() => (isSeekingWords.value = false));
  }
  if (arrival.kept) takeSought(({ words }) => words && seek(words), signal);
}
