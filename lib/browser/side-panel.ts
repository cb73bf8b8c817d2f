import { browser } from 'wxt/browser';
import { sendMessage } from './messages';
import { isPanelUrl } from './tabs';

/** The browser allows this only within a key press or click, before anything has been awaited. */
export function openSidePanel(windowId: number): Promise<void> {
  return browser.sidePanel.open({ windowId });
}

/**
 * A worker that has just woken cannot know in time whether the panel is open. So it always opens it,
 * and a panel that was there before the press closes itself.
 */
export async function toggleSidePanel(windowId: number, pressedAt: number): Promise<void> {
  const opening = openSidePanel(windowId);
  await Promise.all([opening, closePanels({ windowId, openBefore: pressedAt })]);
}

async function closePanels(request: { windowId?: number; openBefore: number }): Promise<void> {
  // No panel answers where none is open.
  await sendMessage('closePanel', request).catch(() => undefined);
}

/** For a press that the browser did not see, and so does not allow to open the side panel. */
export async function togglePanelWindow(): Promise<void> {
  const contexts = await browser.runtime.getContexts({});
  if (contexts.some(({ documentUrl }) => isPanelUrl(documentUrl))) await closePanels({ openBefore: Date.now() });
  else await browser.windows.create({ url: '/sidepanel.html', type: 'popup', width: 420, height: 760, focused: true });
}

export function openPanelFromToolbar(): void {
  void browser.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
}
