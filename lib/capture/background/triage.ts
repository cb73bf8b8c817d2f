import { type Browser, browser } from 'wxt/browser';
import { TRIAGE_PORT } from '@/lib/browser/messages';
import { isOwnUrl } from '@/lib/browser/tabs';
import type { Outcome, Press, Trigger } from './press';

/** A click on "Save as…" always means the selection. */
const PAD_TRIGGERS: Trigger[] = ['page-key', 'host-key', 'command', 'command-line'];

const screens = new Set<Browser.runtime.Port>();

export function acceptTriage(): void {
  browser.runtime.onConnect.addListener((port) => {
    if (port.name !== TRIAGE_PORT || !isOwnUrl(port.sender?.url)) return;
    screens.add(port);
    port.onDisconnect.addListener(() => screens.delete(port));
  });
}

/** Hands a weight key to the rating dialog that was shown last. Call it after pairing, so that one press rates once. */
export function divertToTriage({ action, trigger }: Press): Outcome | undefined {
  const screen = [...screens].at(-1);
  if (!screen || !action.startsWith('capture_') || !PAD_TRIGGERS.includes(trigger)) return undefined;
  screen.postMessage({ action, trigger });
  return { title: 'Rated what ARGUS is showing' };
}
