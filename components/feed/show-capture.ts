import { matchesFilter } from '@/lib/model/capture-filter';
import { goTo } from '@/lib/store/commands/position';
import { getCapture } from '@/lib/store/queries/captures';
import { currentDesk } from '@/lib/store/queries/filing';
import { perform } from '../library/perform';
import { searchText } from '../search/search-state';
import { tell } from '../ui/Snackbar';
import { filter, soughtCaptureId } from './feed-state';

/** Has the feed scroll to a capture's card. It never changes the session unasked, since captures would follow. */
export async function showCapture(id: string): Promise<void> {
  const [capture, desk] = await Promise.all([getCapture(id), currentDesk()]);
  if (!capture) {
    tell({ text: 'That capture has been deleted.' });
  } else if (capture.sessionId !== desk?.session.id) {
    const run = (): Promise<void> => perform(goTo({ sessionId: capture.sessionId })).then(() => showCapture(id));
    tell({ text: 'That capture is in another session.', action: { label: 'Switch to it', run } });
  } else {
    if (!matchesFilter(capture, filter.value)) filter.value = {};
    searchText.value = '';
    soughtCaptureId.value = id;
  }
}
