import { browser } from 'wxt/browser';
import { answerPages, answerScreens } from '@/lib/browser/listen';
import { pointingOf } from '@/lib/browser/pointing';
import { openSidePanel } from '@/lib/browser/side-panel';
import { readingTab, toTab } from '@/lib/browser/tabs';
import { nothingToQuote } from './capture';
import { holdSelection, report } from './hold';
import { holdRegion, startRegion } from './region';

export function createCurrentCaptureMenus(): void {
  browser.contextMenus.create({ id: 'send_selection', title: 'Send selection to ARGUS', contexts: ['selection'] });
  browser.contextMenus.create({
    id: 'capture_region',
    title: 'Capture region',
    contexts: ['page', 'frame', 'selection', 'image', 'video', 'link'],
  });
}

/** The ways to a capture that waits for Save. */
export function listenForCurrentCaptures(): void {
  answerScreens({ captureRegion: async () => startRegion(await readingTab()) });

  answerPages({
    captureRegionHere: (_, sender) => report(toTab(sender.tab), startRegion(toTab(sender.tab))),
    async regionPicked({ region, isForComposer }, sender) {
      const tab = toTab(sender.tab);
      if (!tab || sender.frameId !== 0) return;
      // The composer shows it as a chip.
      await report(
        tab,
        holdRegion(tab, region).then((outcome) => (isForComposer ? undefined : outcome)),
      );
    },
  });

  browser.commands.onCommand.addListener((command, tab) => {
    if (command === 'capture_region') void report(toTab(tab), startRegion(toTab(tab)));
  });

  browser.contextMenus.onClicked.addListener((click, clicked) => {
    const { menuItemId } = click;
    const tab = toTab(clicked);
    if (menuItemId === 'capture_region') void report(tab, startRegion(tab));
    if (menuItemId !== 'send_selection' || !tab) return;
    const holding = holdSelection(pointingOf(click, clicked));
    void openSidePanel(tab.windowId);
    void report(
      tab,
      holding.then((reading) => (reading.quote ? undefined : nothingToQuote(reading))),
    );
  });
}
