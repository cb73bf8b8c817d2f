import { browser } from 'wxt/browser';
import { showInReader } from '@/lib/browser/sought-in-copy';
import { getKeptPdf, listKeptPdfs } from '@/lib/documents/pdf/store/kept-pdfs';
import { showPage } from '@/lib/documents/web/browser/open-page';
import type { Capture } from '@/lib/model/capture';
import type { Locator } from '@/lib/model/locator';
import { pageKey } from '@/lib/model/page-key';
import type { Source } from '@/lib/model/source';
import { fingerprintKey } from '@/lib/sources/identity';
import { Refusal } from '@/lib/text/refusal';
import { builtInViewersIn, isReaderOn, PATIENCE_WITH_COPY_MS, readersIn, readerUrl, soughtInPdf } from './pdf-reader';

const POLL_MS = 150;
/** The reader's frame appears a moment after its tab has loaded. */
const POLLS_AFTER_LOAD = 4;

/** A dead link gives an error page, a login page, a download that closes its tab, or no answer at all. */
async function arrivesAsPdf(tabId: number): Promise<boolean> {
  for (let [waited, loaded] = [0, 0]; waited < PATIENCE_WITH_COPY_MS && loaded < POLLS_AFTER_LOAD; waited += POLL_MS) {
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
export async function openPdfSource(capture: Capture, link: string | undefined): Promise<void> {
  // Another program gave the page, and its address may be the publisher's and not the file's.
  if (link && !capture.anchor?.pages) return showPage(link, capture);
  const kept = await getKeptPdf(capture.anchor?.fingerprint ?? '');
  const copy = kept && readerUrl({ kept: kept.hash });
  const sought = { captureId: capture.id, ...(kept?.isHere && { kept: kept.hash }) };
  const seekIn = (tabId = -1): Promise<void> => soughtInPdf.set({ tabId, ...sought });

  const inReader = readerUrl({ url: capture.url });
  for (const { id = -1, url = '', windowId } of await browser.tabs.query({})) {
    const isSame = url === copy || url === inReader || (link && pageKey(url) === pageKey(capture.url));
    if (!isSame || (await readersIn(id)).length === 0) continue;
    await browser.tabs.update(id, { active: true });
    await browser.windows.update(windowId, { focused: true });
    return seekIn(id);
  }

  const address = (await isReaderOn()) === undefined ? (kept?.isHere ? copy : link && inReader) : link;
  // The browser refuses a local file unless the user has allowed ARGUS access to them.
  const tab = address ? await browser.tabs.create({ url: address }).catch(() => undefined) : undefined;
  if (tab?.id === undefined) {
    if (!copy) throw new Refusal('No copy of this PDF is kept. Open the file again to see the quote in its place.');
    return seekIn((await browser.tabs.create({ url: copy })).id);
  }
  await seekIn(tab.id);
  if (!copy || !kept.isHere || (await arrivesAsPdf(tab.id))) return;
  await browser.tabs
    .update(tab.id, { url: copy })
    .catch(async () => seekIn((await browser.tabs.create({ url: copy })).id));
}

export async function openPdfCopy({ id: captureId, anchor }: Capture): Promise<void> {
  const kept = await getKeptPdf(anchor?.fingerprint ?? '');
  if (!kept) throw new Refusal('No copy of this PDF is kept.');
  await soughtInPdf.set({ tabId: await showInReader(readerUrl({ kept: kept.hash })), captureId });
}

/** The reader on the kept copy of a work, at a page of it or else at its start. */
export async function keptPdfUrl({ keys }: Source, locator: Locator): Promise<string | undefined> {
  const kept = (await listKeptPdfs()).find(({ hash }) => keys.includes(fingerprintKey(hash)));
  const page = locator.kind === 'pdf' ? locator.page : undefined;
  return kept && `${readerUrl({ kept: kept.hash })}#page=${page ?? 1}`;
}
