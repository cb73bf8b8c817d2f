import type { Browser } from 'wxt/browser';
import { lastReadTab, toTab } from '@/lib/browser/tabs';
import { readSelection } from '@/lib/documents/background/read-selection';
import { readerFramesIn } from '@/lib/documents/browser/kinds';
import { copyPageOf } from '@/lib/documents/web/background/copy-page';
import { causeOf } from '@/lib/protocol/snapshot';
import { commit } from '@/lib/store/commit';
import { getCapture } from '@/lib/store/queries/captures';
import { Refusal } from '@/lib/text/refusal';
import { retaking } from '../browser/retaking';
import { retakeQuote } from '../store/corrections';
import { announce } from './announce';
import { enqueue } from './queue';

/** Gives the capture that is being selected anew the selection of the reader that asks, or of the page read last. */
export async function retake(_: unknown, sender: Browser.runtime.MessageSender): Promise<{ groupId?: string }> {
  const { captureId = '' } = (await retaking.get()) ?? {};
  const own = toTab(sender.tab);
  const isReader = !!own && (await readerFramesIn(own.id)).includes(sender.frameId ?? 0);
  const where = isReader ? { tab: own, frameId: sender.frameId } : { tab: await lastReadTab() };
  const { quote, problem } = await readSelection({ ...where, pressedAt: Date.now() });
  if (!quote) throw new Refusal(problem ?? 'Nothing is selected. Select the passage in its source, then try again.');
  const { groupId } = await enqueue(() => commit(retakeQuote(captureId, quote)));
  const capture = await getCapture(captureId);
  if (capture) copyPageOf(causeOf(quote, capture, groupId), where.tab?.id);
  await retaking.set(null);
  const detail = quote.doubt ? 'Check it on its card.' : 'Its weight, notes and claims stay.';
  void announce({ title: 'Quote replaced', detail }, { tab: where.tab, isAway: false });
  return { groupId };
}
