import { askForClaim } from '@/components/argument/claims/claim-dialogs';
import { askToCorrect } from '@/components/capture/corrections/correct-quote';
import { showCapture } from '@/components/capture/feed/show-capture';
import { askForSubtopic } from '@/components/filing/name-dialogs';
import { activeTabId } from '@/components/library/feature';
import { panelIntent } from '@/lib/browser/panel-intent';
import type { PanelIntent } from '@/lib/protocol/notice';
import { getCapture } from '@/lib/store/queries/captures';
import { currentFiling } from '@/lib/store/queries/filing';

async function follow(intent: PanelIntent): Promise<void> {
  switch (intent.show) {
    // It shows above every tab.
    case 'current':
      return;
    case 'ask':
      activeTabId.value = 'ask';
      return;
    case 'paste':
      return (await import('../PasteDialog')).askForPastedQuote();
    case 'new-claim':
      return askForClaim();
    case 'capture':
      activeTabId.value = 'feed';
      return showCapture(intent.captureId);
    case 'correction': {
      const capture = await getCapture(intent.captureId);
      return capture && askToCorrect(capture);
    }
    case 'new-subtopic': {
      const activeFiling = await currentFiling();
      return activeFiling && askForSubtopic(activeFiling.theme);
    }
  }
}

/** Does what a toast's button, or a click on a page, asked the panel for. */
export function followIntents(): void {
  panelIntent.watch(async (intent) => {
    if (intent) await Promise.all([panelIntent.set(null), follow(intent)]);
  });
}
