import { browser } from 'wxt/browser';
import type { ScriptPublicPath } from 'wxt/utils/inject-script';
import { Refusal } from '@/lib/text/refusal';

export interface Frame {
  tabId: number;
  frameId: number;
}

/** A page that shows an alert, or is stuck in a loop, answers nothing until that ends. */
const ANSWER_TIMEOUT_MS = 10_000;

export function withinTime<Result>(answer: Promise<Result>, timeoutMs = ANSWER_TIMEOUT_MS): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Refusal('The page is not responding. Try again once it does.')),
      timeoutMs,
    );
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Rejects where the browser allows no script, as on its own pages. */
export async function inject({ tabId, frameId }: Frame, ...files: ScriptPublicPath[]): Promise<void> {
  await browser.scripting.executeScript({ target: { tabId, frameIds: [frameId] }, files, injectImmediately: true });
}

/** Asks a page script, and injects it first if nothing answers. A `Refusal` is an answer. */
export function askFrame<Result>(frame: Frame, files: ScriptPublicPath[], ask: () => Promise<Result>): Promise<Result> {
  return withinTime(
    ask().catch(async (error: unknown) => {
      if (isRefusal(error)) throw error;
      await inject(frame, ...files);
      return ask();
    }),
  );
}

/** By name, since an error that crossed a message is no instance of its class. */
export function isRefusal(error: unknown): boolean {
  return (error as Error | undefined)?.name === 'Refusal';
}
