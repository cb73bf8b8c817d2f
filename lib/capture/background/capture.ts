import type { SelectionReading } from '@/lib/documents/background/read-selection';
import { copyPageOf } from '@/lib/documents/web/background/copy-page';
import { DOUBT_WORDS } from '@/lib/model/capture';
import { RELATION_OF_WEIGHT } from '@/lib/model/claim';
import { placeName } from '@/lib/model/filing';
import { newCaptureId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import { WEIGHT_WORDS, type Weight } from '@/lib/model/weight';
import { causeOf } from '@/lib/protocol/snapshot';
import { proxyAt } from '@/lib/sources/store/confirmed-proxies';
import { commit } from '@/lib/store/commit';
import { counted, excerpt } from '@/lib/text/excerpt';
import { saveQuote } from '../store/save-quote';
import { tallyLine } from './claim';
import type { Outcome, Situation } from './press';

const TITLES = { saved: 'Saved as', reweighted: 'Changed to', unchanged: 'Already saved as' };

function titleOf(outcome: keyof typeof TITLES | 'attached', pressed: Weight, kept: Weight): string {
  if (outcome !== 'attached' && pressed === kept) return `${TITLES[outcome]} ${WEIGHT_WORDS[pressed]}`;
  return `${outcome === 'attached' ? 'Now' : 'Already'} ${RELATION_OF_WEIGHT[pressed]} the claim`;
}

export function nothingToQuote({ readable, problem }: SelectionReading): Outcome {
  const ways = {
    failed: true,
    offer: { label: 'Paste a quote', intent: { show: 'paste' } },
    offersRegion: true,
  } as const;
  if (problem) return { title: 'Nothing saved', detail: problem, ...ways };
  return {
    title: readable ? 'Nothing is selected' : 'ARGUS cannot read this page',
    detail: readable ? 'Select a passage, then press again.' : 'Right-click the selection, or copy and paste it.',
    ...ways,
  };
}

export async function capture(weight: Weight, reading: SelectionReading, { isAway, tab }: Situation): Promise<Outcome> {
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
  const turn = result.turned ? `, and now ${RELATION_OF_WEIGHT[weight]} ${counted(result.turned, 'claim')}` : '';
  const title = titleOf(result.outcome, weight, result.capture.weight) + turn;
  const place = result.claim ? `${placeName(result)} · ${await tallyLine(result.claim)}` : placeName(result);
  const { id: captureId, doubt } = result.capture;
  if (doubt) {
    const offer = { label: 'Check it', intent: { show: 'correction', captureId } } as const;
    return { title: `${title}, but check this quote`, detail: DOUBT_WORDS[doubt], weight, privateDetail, offer };
  }
  const isAskedAbout = (await proxyAt(quote.metadata.url))?.state === 'asked';
  return {
    title,
    detail: quote.skipsFloat ? `${place} · without the table, figure or box in between` : place,
    weight,
    privateDetail,
    ...(isAskedAbout && { offer: { label: 'Is this your library’s proxy?', intent: { show: 'current' } } }),
  };
}
