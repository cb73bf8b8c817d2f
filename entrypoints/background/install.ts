import { browser } from 'wxt/browser';
import { createComposerMenu } from '@/lib/ask/background/composer';
import { storedValue } from '@/lib/browser/stored-value';
import { createCurrentCaptureMenus } from '@/lib/capture/background/region-triggers';
import { createPadMenus } from '@/lib/capture/background/triggers';
import { createReaderMenus } from '@/lib/documents/background/kinds';

const wasWelcomed = storedValue('local', 'wasWelcomed', false);

/** The browser injects content scripts only into pages that load after an install or update. */
async function joinOpenTabs(): Promise<void> {
  const tabs = await browser.tabs.query({ discarded: false, url: ['http://*/*', 'https://*/*', 'file:///*'] });
  await Promise.allSettled(
    tabs.map(({ id = -1 }) =>
      browser.scripting.executeScript({
        target: { tabId: id, allFrames: true },
        files: ['/every-frame.js'],
      }),
    ),
  );
}

export function prepareOnInstall(): void {
  browser.runtime.onInstalled.addListener(async () => {
    await browser.contextMenus.removeAll();
    createPadMenus();
    createCurrentCaptureMenus();
    createComposerMenu();
    createReaderMenus();
    void joinOpenTabs();
    // An extension that is loaded by a flag is "installed" at every start, so the reason cannot tell a first run.
    if (await wasWelcomed.get()) return;
    await wasWelcomed.set(true);
    await browser.tabs.create({ url: '/welcome.html' });
  });
}
