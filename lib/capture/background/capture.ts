import type { SelectionReading } from '@/lib/documents/background/read-selection';
import { copyPageOf } from '@/lib/documents/web/background/copy-page';
import { DOUBT_WORDS } from '@/lib/model/capture';
import { RELATION_OF_WEIGHT } from '@/lib/model/claim';
import { placeName } from '@/lib/model/filing';
import { newCaptureId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import { WEIGHT_WORDS, type Weight } from '@/lib/model/weight';
import type { PageOffer } from '@/lib/protocol/notice';
import { causeOf } from '@/lib/protocol/snapshot';
import { proxyAt } from '@/lib/sources/store/confirmed-proxies';
import { commit } from '@/lib/store/commit';
import { excerpt } from '@/lib/text/excerpt';
import { saveQuote } from '../store/save-quote';
import { sidesLine, tallyLine } from './claim';
import { KEY_TRIGGERS, type Outcome, type Situation } from './press';

const TITLES = { saved: 'Saved as', reweighted: 'Changed to', unchanged: 'Already saved as' };

function titleOf(outcome: keyof typeof TITLES | 'attached', pressed: Weight, kept: Weight): string {
  // Highlighting a passage that has a weight leaves it that weight.
  if (outcome !== 'attached' && (pressed === kept || pressed === 'neutral'))
    return `${TITLES[outcome]} ${WEIGHT_WORDS[kept]}`;
  return `${outcome === 'attached' ? 'Now' : 'Already'} ${RELATION_OF_WEIGHT[pressed]} the claim`;
}

export function nothingToQuote({ readable, problem }: SelectionReading): Outcome {
  const ways = {
    failed: true,
    offer: { label: 'Paste a quote', intent: { show: 'paste' } },
    pageOffers: [{ does: 'region' }],
  } satisfies Partial<Outcome>;
  if (problem) return { title: 'Nothing saved', detail: problem, ...ways };
  return {
    title: readable ? 'Nothing is selected' : 'ARGUS cannot read this page',
    detail: readable ? 'Select a passage, then press again.' : 'Right-click the selection, or copy and paste it.',
    ...ways,
  };
}

export async function capture(
  weight: Weight,
  reading: SelectionReading,
  { isAway, tab, trigger }: Situation,
): Promise<Outcome> {
  const { quote } = reading;
  if (!quote) return nothingToQuote(reading);

  const createdAt = now();
  // From another application, a selection that is saved already is most likely not the text that the user means.
  const { result, groupId } = await commit(
    saveQuote({ id: newCaptureId(createdAt), createdAt, quote, weight, onlyIfNew: isAway }),
  );
  const privateDetail = `“${excerpt(quote.text, 90)}”\n${quote.metadata.title || quote.metadata.url}`;
  if (result.outcome === 'refused') {
    const detail = 'The browser’s selection is already captured, and ARGUS cannot read other applications.';
    return { title: 'Nothing saved', detail, privateDetail, failed: true };
  }
  copyPageOf(causeOf(quote, result.capture, groupId), tab?.id);
  const title = titleOf(result.outcome, weight, result.capture.weight) + sidesLine(result.sides ?? []);
  const place = result.claim ? `${placeName(result)} · ${await tallyLine(result.claim)}` : placeName(result);
  const { id: captureId, doubt } = result.capture;
  const pageOffers: PageOffer[] = [{ does: 'note', captureId }];
  // The pad has a button for it.
  if (groupId && !KEY_TRIGGERS.includes(trigger)) pageOffers.push({ does: 'undo', groupId });
  const saved = { weight: weight === 'neutral' ? result.capture.weight : weight, privateDetail, pageOffers };
  if (doubt) {
    const offer = { label: 'Check it', intent: { show: 'correction', captureId } } as const;
    return { title: `${title}, but check this quote`, detail: DOUBT_WORDS[doubt], ...saved, offer };
  }
  const isAskedAbout = (await proxyAt(quote.metadata.url))?.state === 'asked';
  return {
    title,
    detail: quote.skipsFloat ? `${place} · without the table, figure or box in between` : place,
    ...saved,
    ...(isAskedAbout && { offer: { label: 'Is this your library’s proxy?', intent: { show: 'current' } } }),
  };
}
