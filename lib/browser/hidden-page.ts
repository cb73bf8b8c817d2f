import pLimit from 'p-limit';
import { browser } from 'wxt/browser';
import { keepAwake } from './keep-awake';

const PURPOSES = {
  '/critique.html': { reason: 'WORKERS', justification: 'Searches the library for Watch' },
  '/backup.html': { reason: 'BLOBS', justification: 'Makes a backup of the library' },
} as const;
type HiddenPage = keyof typeof PURPOSES;

/** Chromium allows one offscreen document at a time. */
const inTurn = pLimit(1);

/** Gives the way to close it. Firefox has no offscreen documents, and a background page that can hold a frame. */
async function openHiddenPage(path: HiddenPage): Promise<() => unknown> {
  const url = browser.runtime.getURL(path);
  if (!browser.offscreen) {
    const frame = Object.assign(document.createElement('iframe'), { src: url });
    await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
    return () => frame.remove();
  }
  // A worker that was stopped may have left one open.
  if (await browser.offscreen.hasDocument()) await browser.offscreen.closeDocument();
  const { reason, justification } = PURPOSES[path];
  await browser.offscreen.createDocument({ url, reasons: [reason], justification });
  return () => browser.offscreen.closeDocument();
}

/** For what the worker cannot do itself. The page is open, and answers messages, for as long as `work` takes. */
export function withHiddenPage<Result>(path: HiddenPage, work: () => Promise<Result>): Promise<Result> {
  return keepAwake(() =>
    inTurn(async () => {
      const close = await openHiddenPage(path);
      return work().finally(close);
    }),
  );
}
