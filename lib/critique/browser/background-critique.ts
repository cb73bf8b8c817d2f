import { browser } from 'wxt/browser';
import type { CritiqueRequest } from '@/lib/browser/critique-calls';
import { sendMessage } from '@/lib/browser/messages';
import type { CritiqueResult } from '@/lib/model/critique/critique';

/** The browser stops a worker that has called no extension API for half a minute. */
const KEEP_ALIVE_MS = 20_000;

/** Gives the way to close it. Firefox has no offscreen documents, and a background page that can hold a frame. */
async function openHiddenPage(url: string): Promise<() => unknown> {
  if (!browser.offscreen) {
    const frame = Object.assign(document.createElement('iframe'), { src: url });
    await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
    return () => frame.remove();
  }
  if (!(await browser.offscreen.hasDocument())) {
    await browser.offscreen.createDocument({
      url,
      reasons: ['WORKERS'],
      justification: 'Searches the library for Watch',
    });
  }
  return () => browser.offscreen.closeDocument();
}

/** For the worker, which would otherwise load the models' code at every start. Its calls must not overlap. */
export async function critiqueInHiddenPage(request: CritiqueRequest): Promise<CritiqueResult> {
  const close = await openHiddenPage(browser.runtime.getURL('/critique.html'));
  const timer = setInterval(() => browser.runtime.getPlatformInfo(), KEEP_ALIVE_MS);
  try {
    return await sendMessage('runCritique', request);
  } finally {
    clearInterval(timer);
    await close();
  }
}
