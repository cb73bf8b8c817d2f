import { askFrame, isRefusal } from '@/lib/browser/frames';
import { sendMessage } from '@/lib/browser/messages';
import { isPanelOpen } from '@/lib/browser/side-panel';
import type { Tab } from '@/lib/browser/tabs';
import { originOfRegion, refuseIfOff } from '@/lib/documents/background/read-selection';
import { pixelSize } from '@/lib/model/image';
import type { Region } from '@/lib/model/region';
import { Refusal } from '@/lib/text/refusal';
import { crop } from '../page/region/crop';
import { holdNow } from './hold';
import type { Outcome } from './press';
import { screenshotOf } from './screenshot';

const NO_SCRIPT = 'The browser lets no extension capture this page. Open a site or a PDF, then try again.';

export async function startRegion(tab: Tab | undefined, purpose = { isForComposer: false }): Promise<undefined> {
  if (!tab) throw new Refusal(NO_SCRIPT);
  await refuseIfOff(tab);
  const top = { tabId: tab.id, frameId: 0 };
  await askFrame(top, ['/region.js'], () => sendMessage('pickRegion', purpose, top)).catch((error) => {
    throw isRefusal(error) ? error : new Refusal(NO_SCRIPT);
  });
}

/** The panel does not open by itself: that would take the reader's place in the page away. */
export async function holdRegion(tab: Tab, region: Region): Promise<Outcome> {
  const [screenshot, quote] = await Promise.all([screenshotOf(tab), originOfRegion(tab, region.box)]);
  const picture = await crop(screenshot, region);
  await holdNow({ quote, picture });
  const offer = (await isPanelOpen()) ? undefined : ({ label: 'Open the panel', intent: { show: 'current' } } as const);
  return { title: 'Region captured', detail: `${pixelSize(picture)}. Save it in the panel.`, offer };
}
