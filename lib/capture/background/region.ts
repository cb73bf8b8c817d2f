import { askFrame, isRefusal, withinTime } from '@/lib/browser/frames';
import { sendMessage } from '@/lib/browser/messages';
import { isPanelOpen } from '@/lib/browser/side-panel';
import type { Tab } from '@/lib/browser/tabs';
import { readersIn } from '@/lib/documents/pdf/browser/pdf-reader';
import type { Quote } from '@/lib/model/capture';
import { pixelSize } from '@/lib/model/image';
import { locatorAt } from '@/lib/model/locator-fields';
import type { Region } from '@/lib/model/region';
import { Refusal } from '@/lib/text/refusal';
import { crop } from '../page/region/crop';
import { holdNow } from './hold';
import type { Outcome } from './press';
import { refuseIfOff, topMetadata } from './read-selection';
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

/** A reader that fills the tab knows the work and the page. Anything else is filed under the page that the user sees. */
async function originOf(tab: Tab, { box }: Region): Promise<Quote> {
  for (const frameId of await readersIn(tab.id)) {
    const inPdf = await withinTime(sendMessage('placeInPdf', box, { tabId: tab.id, frameId }));
    if (inPdf) return inPdf;
  }
  return { text: '', locator: locatorAt(tab.url), metadata: await topMetadata(tab) };
}

/** The panel does not open by itself: that would take the reader's place in the page away. */
export async function holdRegion(tab: Tab, region: Region): Promise<Outcome> {
  const [screenshot, quote] = await Promise.all([screenshotOf(tab), originOf(tab, region)]);
  const picture = await crop(screenshot, region);
  await holdNow({ quote, picture });
  const offer = (await isPanelOpen()) ? undefined : ({ label: 'Open the panel', intent: { show: 'current' } } as const);
  return { title: 'Region captured', detail: `${pixelSize(picture)}. Save it in the panel.`, offer };
}
