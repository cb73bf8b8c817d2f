import { browser } from 'wxt/browser';
import { onMessage } from '@/lib/browser/messages';
import { listenForPadKeys } from './pad-keys';
import { createPressSender } from './send-press';

/** Opening the panel moves the focus into it, so it listens for the pad as a page does. */
export function joinAsPanel(): void {
  listenForPadKeys(createPressSender());
  onMessage('closePanel', async ({ data: { windowId, openBefore } }) => {
    const own = await browser.windows.getCurrent();
    const isMeant = windowId === undefined || windowId === own.id || own.type === 'popup';
    if (isMeant && performance.timeOrigin < openBefore) window.close();
  });
}
