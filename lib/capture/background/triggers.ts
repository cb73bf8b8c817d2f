import { browser } from 'wxt/browser';
import { answerPages, answerScreens } from '@/lib/browser/listen';
import { panelIntent } from '@/lib/browser/panel-intent';
import { pointingOf } from '@/lib/browser/pointing';
import { openSidePanel } from '@/lib/browser/side-panel';
import { isBesideReading, toTab } from '@/lib/browser/tabs';
import { ACTION_LABELS, isPadAction } from '@/lib/protocol/pad';
import { pressPad } from './pad';
import { divertToTester } from './pad-tester';
import { togglePanelAtOnce } from './panel';
import type { Press } from './press';
import { retake } from './retake';
import { redeemReview } from './review';

const MENU_ACTIONS = ['capture_green', 'capture_orange', 'capture_red', 'capture_neutral', 'add_note'] as const;

export function createPadMenus(): void {
  for (const id of MENU_ACTIONS) browser.contextMenus.create({ id, title: ACTION_LABELS[id], contexts: ['selection'] });
}

async function pressInBrowser(press: Press, opensPanel: boolean): Promise<void> {
  if (!opensPanel || !press.tab) await pressPad(press);
  else if (!divertToTester(press)) togglePanelAtOnce(press.tab.windowId, press.pressedAt);
}

/** The ways to press inside the browser. Those from outside come through the host. */
export function listenForPresses(): void {
  answerPages({
    // The answer waits for the outcome, so that the page can tell when the worker was stopped before it.
    async pressKey({ action, pressedAt, opensPanel, inBar, plainSelection, quote }, sender) {
      if (!isPadAction(action)) return;
      const where = isBesideReading(sender.url)
        ? {}
        : { tab: toTab(sender.tab), frameId: sender.frameId, documentId: sender.documentId, plainSelection, quote };
      await pressInBrowser({ action, pressedAt, trigger: inBar ? 'bar' : 'page-key', ...where }, opensPanel);
    },
    openPanel(intent, { tab }) {
      if (tab) void openSidePanel(tab.windowId);
      return panelIntent.set(intent);
    },
  });

  answerScreens({
    pressButton: (action) => pressPad({ action, trigger: 'button', pressedAt: Date.now() }),
    redeemReview,
    retake,
  });

  browser.commands.onCommand.addListener((action, tab) => {
    if (!isPadAction(action)) return;
    void pressInBrowser(
      { action, trigger: 'command', pressedAt: Date.now(), tab: toTab(tab) },
      action === 'toggle_panel',
    );
  });

  browser.contextMenus.onClicked.addListener((click, tab) => {
    const action = click.menuItemId;
    if (isPadAction(action)) void pressPad({ action, trigger: 'menu', ...pointingOf(click, tab) });
  });
}
