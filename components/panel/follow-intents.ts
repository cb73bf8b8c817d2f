import { panelIntent } from '@/lib/browser/panel-intent';
import type { PanelIntent } from '@/lib/protocol/notice';
import { getCapture } from '@/lib/store/queries/captures';
import { currentDesk } from '@/lib/store/queries/filing';
import { askForClaim } from '../claims/claim-dialogs';
import { askToCorrect } from '../corrections/correct-quote';
import { showCapture } from '../feed/show-capture';
import { askForSubtopic } from '../filing/name-dialogs';
import { askForPastedQuote } from './PasteDialog';
import { activeTab } from './panel-tabs';

async function follow(intent: PanelIntent): Promise<void> {
  switch (intent.show) {
    // It shows above every tab.
    case 'current':
      return;
    case 'ask':
      activeTab.value = 'Ask';
      return;
    case 'paste':
      return askForPastedQuote();
    case 'new-claim':
      return askForClaim();
    case 'capture':
      activeTab.value = 'Feed';
      return showCapture(intent.captureId);
    case 'correction': {
      const capture = await getCapture(intent.captureId);
      return capture && askToCorrect(capture);
    }
    case 'new-subtopic': {
      const desk = await currentDesk();
      return desk && askForSubtopic(desk.theme);
    }
  }
}

/** Does what a toast's button, or a click on a page, asked the panel for. */
export function followIntents(): void {
  panelIntent.watch(async (intent) => {
    if (intent) await Promise.all([panelIntent.set(null), follow(intent)]);
  });
}
