import { isRefusal, withinTime } from '@/lib/browser/frames';
import { sendMessage } from '@/lib/browser/messages';
import type { Pointing } from '@/lib/browser/pointing';
import { isAmong, sitesOff } from '@/lib/browser/sites-off';
import type { Tab } from '@/lib/browser/tabs';
import { readSite, topMetadata } from '@/lib/documents/web/background/read-site-selection';
import type { Quote } from '@/lib/model/capture';
import { locatorAt } from '@/lib/model/locator-fields';
import type { Box } from '@/lib/model/region';
import { Refusal } from '@/lib/text/refusal';
import { askReaders } from './kinds';

/** Without a quote, `readable` tells an empty selection from a page that allows no script. */
export interface SelectionReading {
  quote?: Quote;
  readable: boolean;
  /** Why a reader's selection cannot be quoted. */
  problem?: string;
}

export async function refuseIfOff({ url }: Tab): Promise<void> {
  if (isAmong(await sitesOff.get(), url)) throw new Refusal('ARGUS is off for this site. Switch it on in the panel.');
}

/** The selection that the user meant by a press, wherever in the tab it is. */
export async function readSelection(press: Pointing): Promise<SelectionReading> {
  const { tab, pressedAt, menuText } = press;
  if (!tab) return { readable: false };
  // A site that is switched off reports no press.
  if (press.quote) return { quote: press.quote, readable: true };
  await refuseIfOff(tab);

  const inReader = await askReaders((reader) => reader.readSelection(tab, press)).catch((error: Error) => {
    if (!isRefusal(error)) throw error;
    return { problem: error.message };
  });
  if (inReader) return { ...inReader, readable: true };

  let readable = false;
  for (const read of [
    () => readSite(tab, press),
    async () => (await withinTime(sendMessage('readOwnQuote', pressedAt, tab.id))).quote,
  ]) {
    try {
      const quote = await read();
      if (quote) return { quote, readable: true };
      readable = true;
    } catch (error) {
      if (isRefusal(error)) throw error;
    }
  }
  const inViewer = await askReaders(
    async (reader) => reader.readFromMenu && withinTime(reader.readFromMenu(tab, press)),
  );
  if (inViewer) return { ...inViewer, readable: false };
  const text = menuText?.trim();
  return {
    readable,
    quote: text
      ? { text, locator: locatorAt(tab.url), metadata: { kind: 'web', url: tab.url, title: tab.title } }
      : undefined,
  };
}

/** A reader that fills the tab knows the work and the page. Anything else is filed under the page that the user sees. */
export async function originOfRegion(tab: Tab, box: Box): Promise<Quote> {
  const inReader = await askReaders((reader) => reader.placeRegion(tab, box));
  return inReader ?? { text: '', locator: locatorAt(tab.url), metadata: await topMetadata(tab) };
}
