import { togglePanelWindow, toggleSidePanel } from '@/lib/browser/side-panel';
import { PAIRING_WINDOW_MS } from '@/lib/protocol/pad';
import type { Outcome, Press } from './press';

let toggledInBrowserAt = 0;

/** For a page key or a command. It skips the queue, as the browser allows it only before the first `await`. */
export function togglePanelAtOnce(windowId: number, pressedAt: number): void {
  toggledInBrowserAt = pressedAt;
  void toggleSidePanel(windowId, pressedAt);
}

/** For any other trigger. It waits to see whether the page reports the same press, which gives the better panel. */
export async function togglePanel({ pressedAt }: Press): Promise<Outcome> {
  await new Promise((resolve) => setTimeout(resolve, PAIRING_WINDOW_MS));
  if (Math.abs(toggledInBrowserAt - pressedAt) > PAIRING_WINDOW_MS) await togglePanelWindow();
  return { title: 'Opened or closed the panel' };
}
