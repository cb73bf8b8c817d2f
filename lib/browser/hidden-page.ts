import pLimit from 'p-limit';
import { browser } from 'wxt/browser';
import { keepAwake } from './keep-awake';

const JUSTIFICATION = 'Makes copies of pages and backups, reads the text of PDFs, and searches the library for Watch';

/** Chromium allows one offscreen document, so all jobs share it, and a long one holds up no other. */
let users = 0;
let close: (() => unknown) | undefined;
const inTurn = pLimit(1);

/** Gives the way to close it. Firefox has no offscreen documents, and a background page that can hold a frame. */
async function openHiddenPage(): Promise<() => unknown> {
  const url = browser.runtime.getURL('/hidden.html');
  if (!browser.offscreen) {
    const frame = Object.assign(document.createElement('iframe'), { src: url });
    await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
    return () => frame.remove();
  }
  // A worker that was stopped may have left one open.
  if (await browser.offscreen.hasDocument()) await browser.offscreen.closeDocument();
  const reasons = ['WORKERS', 'BLOBS', 'DOM_PARSER'] as const;
  await browser.offscreen.createDocument({ url, reasons: [...reasons], justification: JUSTIFICATION });
  return () => browser.offscreen.closeDocument();
}

async function closeIfUnused(): Promise<void> {
  if (users > 0) return;
  const closing = close;
  close = undefined;
  await closing?.();
}

/** For what the worker cannot do itself. The page is open, and answers messages, for as long as `work` takes. */
export function withHiddenPage<Result>(work: () => Promise<Result>): Promise<Result> {
  return keepAwake(async () => {
    users++;
    try {
      await inTurn(async () => (close ??= await openHiddenPage()));
      return await work();
    } finally {
      users--;
      await inTurn(closeIfUnused);
    }
  });
}
