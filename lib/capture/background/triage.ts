import { type Browser, browser } from 'wxt/browser';
import { TRIAGE_PORT } from '@/lib/browser/messages';
import { isOwnUrl } from '@/lib/browser/tabs';
import { KEY_TRIGGERS, type Outcome, type Press } from './press';

const screens = new Set<Browser.runtime.Port>();

export function acceptTriage(): void {
  browser.runtime.onConnect.addListener((port) => {
    if (port.name !== TRIAGE_PORT || !isOwnUrl(port.sender?.url)) return;
    screens.add(port);
    port.onDisconnect.addListener(() => screens.delete(port));
  });
}

/** Hands a weight key to the rating dialog that was shown last. Call it after pairing, so that one press rates once. A click always means the selection. */
export function divertToTriage({ action, trigger }: Press): Outcome | undefined {
  const screen = [...screens].at(-1);
  if (!screen || !action.startsWith('capture_') || !KEY_TRIGGERS.includes(trigger)) return undefined;
  screen.postMessage({ action, trigger });
  return { title: 'Rated what ARGUS is showing' };
}
