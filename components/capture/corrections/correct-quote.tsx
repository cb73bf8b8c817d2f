import { browser } from 'wxt/browser';
import { openDialog } from '@/components/ui/Dialog';
import { openSidePanel } from '@/lib/browser/side-panel';
import { isPanelUrl } from '@/lib/browser/tabs';
import { retaking } from '@/lib/capture/browser/retaking';
import { openSource, opensInReader } from '@/lib/documents/browser/kinds';
import type { Capture } from '@/lib/model/capture';
import { excerpt } from '@/lib/text/excerpt';

export async function askToCorrect(capture: Capture): Promise<void> {
  const { CorrectQuoteDialog } = await import('./CorrectQuoteDialog');
  openDialog(<CorrectQuoteDialog capture={capture} onRetake={() => selectAgain(capture)} />);
}

/** Shows a capture in its source, where the user selects what it should be. A reader has the button for that, and a page has it in the panel. */
export async function selectAgain(capture: Capture): Promise<void> {
  if (!opensInReader(capture) && !isPanelUrl(location.href)) void openSidePanel(browser.windows.WINDOW_ID_CURRENT);
  await retaking.set({ captureId: capture.id, words: excerpt(capture.text, 80) });
  await openSource(capture);
}
