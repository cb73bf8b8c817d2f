import { browser } from 'wxt/browser';
import { sendMessage } from './messages';
import { isPanelUrl } from './tabs';

/** Firefox's sidebar. It opens for a command, a menu or a click in the extension, and never for a site's page. */
const { sidebarAction } = browser as { sidebarAction?: Record<'open' | 'toggle', () => Promise<void>> };

export async function isPanelOpen(): Promise<boolean> {
  return (await browser.runtime.getContexts({})).some(({ documentUrl }) => isPanelUrl(documentUrl));
}

async function openPanelWindow(): Promise<void> {
  if (await isPanelOpen()) return;
  await browser.windows.create({ url: '/sidepanel.html', type: 'popup', width: 420, height: 760, focused: true });
}

async function closePanels(request: { windowId?: number; openBefore: number }): Promise<void> {
  // No panel answers where none is open.
  await sendMessage('closePanel', request).catch(() => undefined);
}

/** The browser allows this only within a key press or click, before anything has been awaited. */
export function openSidePanel(windowId: number): Promise<void> {
  return (sidebarAction?.open() ?? browser.sidePanel.open({ windowId })).catch(openPanelWindow);
}

/**
 * A worker that has just woken cannot know in time whether the panel is open. So it always opens it,
 * and a panel that was there before the press closes itself.
 */
export async function toggleSidePanel(windowId: number, pressedAt: number): Promise<void> {
  if (sidebarAction) await sidebarAction.toggle().catch(togglePanelWindow);
  else await Promise.all([openSidePanel(windowId), closePanels({ windowId, openBefore: pressedAt })]);
}

/** For a press that the browser did not see, and so does not allow to open the side panel. */
export async function togglePanelWindow(): Promise<void> {
  await ((await isPanelOpen()) ? closePanels({ openBefore: Date.now() }) : openPanelWindow());
}

export function openPanelFromToolbar(): void {
  if (sidebarAction) browser.action.onClicked.addListener(() => sidebarAction.toggle());
  else void browser.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
}
