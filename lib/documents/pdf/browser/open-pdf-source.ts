import { browser } from 'wxt/browser';
import { passageLink } from '@/lib/documents/web/passage-link';
import type { Capture } from '@/lib/model/capture';
import { pageKey } from '@/lib/model/page-key';
import { getKeptPdf } from '@/lib/store/kept-pdfs';
import { Refusal } from '@/lib/text/refusal';
import { builtInViewersIn, isReaderOn, readersIn, readerUrl, soughtInPdf } from './pdf-reader';

/** How long a site may take to start sending a PDF of which there is a copy. */
const PATIENCE_MS = 6000;
const POLL_MS = 150;
/** The reader's frame appears a moment after its tab has loaded. */
const POLLS_AFTER_LOAD = 4;

/** A dead link gives an error page, a login page, a download that closes its tab, or no answer at all. */
async function arrivesAsPdf(tabId: number): Promise<boolean> {
  for (let [waited, loaded] = [0, 0]; waited < PATIENCE_MS && loaded < POLLS_AFTER_LOAD; waited += POLL_MS) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if ((await readersIn(tabId)).length > 0) return true;
    const tab = await browser.tabs.get(tabId).catch(() => undefined);
    if (!tab) return false;
    const { status, url = '' } = tab;
    if (status !== 'complete') continue;
    if ((await builtInViewersIn({ id: tabId, url })).length > 0) return true;
    loaded++;
  }
  return false;
}

/** Opens a capture at its place: in a tab that has its PDF, under its own address, or from the kept copy. */
export async function openPdfSource(capture: Capture): Promise<void> {
  const kept = await getKeptPdf(capture.anchor?.fingerprint ?? '');
  const [link, copy] = [passageLink(capture), kept && readerUrl({ kept: kept.fingerprint })];
  const seekIn = (tabId = -1): Promise<void> => soughtInPdf.set({ tabId, captureId: capture.id });

  const inReader = readerUrl({ url: capture.url });
  for (const { id = -1, url = '', windowId } of await browser.tabs.query({})) {
    const isSame = url === copy || url === inReader || (link && pageKey(url) === pageKey(capture.url));
    if (!isSame || (await readersIn(id)).length === 0) continue;
    await browser.tabs.update(id, { active: true });
    await browser.windows.update(windowId, { focused: true });
    return seekIn(id);
  }

  const address = (await isReaderOn()) === undefined ? (copy ?? (link && inReader)) : link;
  // The browser refuses a local file unless the user has allowed ARGUS access to them.
  const tab = address ? await browser.tabs.create({ url: address }).catch(() => undefined) : undefined;
  if (tab?.id === undefined) {
    if (!copy) throw new Refusal('No copy of this PDF is kept. Open the file again to see the quote in its place.');
    return seekIn((await browser.tabs.create({ url: copy })).id);
  }
  await seekIn(tab.id);
  if (!copy || (await arrivesAsPdf(tab.id))) return;
  await browser.tabs
    .update(tab.id, { url: copy })
    .catch(async () => seekIn((await browser.tabs.create({ url: copy })).id));
}
