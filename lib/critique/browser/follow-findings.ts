import { onMessage, sendMessage } from '@/lib/browser/messages';
import { isOrphaned } from '@/lib/capture/browser/frame-globals';
import { growthAttributes, kindHere } from '@/lib/documents/page/kinds';
import { placeWords, readPage } from '@/lib/documents/page/read-page';
import { PageWatch } from '@/lib/documents/web/page/highlights/page-watch';
import { FindingPainter, seek } from '../page/finding-painter';

/** A page that has not changed for so long has loaded, or has finished its answer. */
const QUIET_MS = 1200;
/** One that never rests is looked at this often. */
const MAX_WAIT_MS = 10_000;

/** Tells the worker when a watched page has come to rest: an article until it has been read, and a chat each time. */
function createSettleWatch(): PageWatch {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let since: number | undefined;
  async function report(): Promise<void> {
    since = undefined;
    const wantsMore = !isOrphaned() && (await sendMessage('pageSettled'));
    if (!wantsMore && (isOrphaned() || !kindHere().growth)) watch.stop();
  }
  const watch = new PageWatch(async () => {
    since ??= performance.now();
    clearTimeout(timer);
    timer = setTimeout(report, performance.now() - since > MAX_WAIT_MS ? 0 : QUIET_MS);
  }, growthAttributes());
  return watch;
}

/** Reads this page on request, and paints its findings. It asks for those itself, so the worker knows it by `sender`. */
export function followFindings(): void {
  const painter = new FindingPainter((id) => sendMessage('offerFinding', id), isOrphaned);
  const settleWatch = createSettleWatch();
  let latest = 0;
  onMessage('readPage', readPage);
  onMessage('placeWords', ({ data }) => placeWords(data));
  onMessage('seekWords', async ({ data }) => (await seek(data)) !== undefined);
  onMessage('refreshFindings', async () => {
    const request = ++latest;
    const { findings, isWatched } = await sendMessage('ownFindings');
    if (request !== latest) return true;
    painter.show(findings);
    if (isWatched) settleWatch.checkNow();
    else settleWatch.stop();
    return true;
  });
}
