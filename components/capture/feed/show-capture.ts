import { filter, soughtCaptureId } from '@/components/library/feed-state';
import { perform } from '@/components/library/perform';
import { searchText } from '@/components/library/search-state';
import { tell } from '@/components/ui/Snackbar';
import { goTo } from '@/lib/filing/store/position';
import { matchesFilter } from '@/lib/model/capture-filter';
import { getCapture } from '@/lib/store/queries/captures';
import { currentFiling } from '@/lib/store/queries/filing';
import { taggedSourceFinder } from '@/lib/store/queries/tags';

/** Has the feed scroll to a capture's card. It never changes the session unasked, since captures would follow. */
export async function showCapture(id: string): Promise<void> {
  const [capture, activeFiling] = await Promise.all([getCapture(id), currentFiling()]);
  if (!capture) {
    tell({ text: 'That capture has been deleted.' });
  } else if (capture.sessionId !== activeFiling?.session.id) {
    const run = (): Promise<void> => perform(goTo({ sessionId: capture.sessionId })).then(() => showCapture(id));
    tell({ text: 'That capture is in another session.', action: { label: 'Switch to it', run } });
  } else {
    const tagged = await taggedSourceFinder(filter.value.tag ?? '')([capture]);
    if (!matchesFilter(capture, filter.value, tagged)) filter.value = {};
    searchText.value = '';
    soughtCaptureId.value = id;
  }
}

/** A capture's card, if this page has drawn it. */
export function cardOf(id: string): HTMLElement | null {
  return document.querySelector(`.card[data-capture-id="${CSS.escape(id)}"]`);
}
