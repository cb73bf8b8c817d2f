import { type Browser, browser } from 'wxt/browser';
import { HOST_NAME } from '@/lib/protocol/identity';

// A capture that woke the worker reaches the disk only once a new host has started. So the worker imports this module
// before any other, and the two load their code side by side. The port's events wait until the worker's first turn ends.
let first: Browser.runtime.Port | undefined = browser.runtime.connectNative(HOST_NAME);

/** Each call gives the port of a new host. */
export function startHost(): Browser.runtime.Port {
  const port = first ?? browser.runtime.connectNative(HOST_NAME);
  first = undefined;
  return port;
}
