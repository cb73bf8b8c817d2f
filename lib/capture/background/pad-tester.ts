import { type Browser, browser } from 'wxt/browser';
import { PAD_TESTER_PORT } from '@/lib/browser/messages';
import { isOwnUrl } from '@/lib/browser/tabs';
import type { Press } from './press';

const testers = new Set<Browser.runtime.Port>();

export function acceptPadTesters(): void {
  browser.runtime.onConnect.addListener((port) => {
    if (port.name !== PAD_TESTER_PORT || !isOwnUrl(port.sender?.url)) return;
    testers.add(port);
    port.onDisconnect.addListener(() => testers.delete(port));
  });
}

/** While the settings page records or tests keys, a press lights its button there and does nothing else. */
export function divertToTester({ action, trigger }: Press): boolean {
  if (trigger === 'socket' || trigger === 'bar') return false;
  for (const tester of testers) tester.postMessage({ action, trigger });
  return testers.size > 0;
}
