import { browser } from 'wxt/browser';

export async function openShortcutSettings(): Promise<void> {
  const { openShortcutSettings: inFirefox } = browser.commands as { openShortcutSettings?(): Promise<void> };
  await (inFirefox?.() ?? browser.tabs.create({ url: 'chrome://extensions/shortcuts' }));
}

/** The key that the browser has for each command, where it has one. */
export async function browserShortcuts(): Promise<Record<string, string | undefined>> {
  return Object.fromEntries((await browser.commands.getAll()).map(({ name, shortcut }) => [name, shortcut]));
}
