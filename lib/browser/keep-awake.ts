import { browser } from 'wxt/browser';

/** The browser stops a worker that has called no extension API for half a minute. */
const KEEP_ALIVE_MS = 20_000;

export async function keepAwake<Result>(work: () => Promise<Result>): Promise<Result> {
  const timer = setInterval(() => browser.runtime.getPlatformInfo(), KEEP_ALIVE_MS);
  return work().finally(() => clearInterval(timer));
}
