import { withinTime } from '@/lib/browser/frames';
import { sendMessage } from '@/lib/browser/messages';
import type { Pointing } from '@/lib/browser/pointing';
import type { Tab } from '@/lib/browser/tabs';
import type { Quote } from '@/lib/model/capture';
import type { Box } from '@/lib/model/region';
import { showsCopy } from '../browser/copy-reader';

/** Nothing where the tab shows no page's copy. */
export async function readInCopy({ id, url }: Tab, { pressedAt }: Pointing): Promise<{ quote?: Quote } | undefined> {
  return showsCopy(url) ? withinTime(sendMessage('readOwnQuote', pressedAt, { tabId: id, frameId: 0 })) : undefined;
}

export async function placeRegionOfCopy({ id, url }: Tab, box: Box): Promise<Quote | undefined> {
  if (!showsCopy(url)) return undefined;
  return (await withinTime(sendMessage('placeRegion', box, { tabId: id, frameId: 0 }))) ?? undefined;
}
