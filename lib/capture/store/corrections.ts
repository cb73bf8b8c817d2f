import { doubtIn, isByModel } from '@/lib/documents/kinds';
import { type Capture, type Quote, wordingSchema } from '@/lib/model/capture';
import type { Locator } from '@/lib/model/locator';
import { locatorFields } from '@/lib/model/locator-fields';
import { now } from '@/lib/model/time';
import { ensureSource, findSource } from '@/lib/sources/store/sources';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { Refusal } from '@/lib/text/refusal';
import { wordingOf } from './save-quote';

const BLANK = Object.fromEntries(Object.keys(wordingSchema.shape).map((field) => [field, undefined]));

/** The original is what the capture was before its first correction, however many follow. */
function reword(changes: Changes, capture: Capture, fields: Partial<Capture>): Promise<void> {
  const correction = { at: now(), original: capture.correction?.original ?? wordingSchema.parse(capture) };
  return changes.update('captures', [capture.id], { ...fields, correction });
}

async function requireQuote(changes: Changes, id: string): Promise<Capture> {
  const capture = await changes.require('captures', id);
  if (capture.kind !== 'quote') throw new Refusal('Only a quote can be corrected.');
  return capture;
}

/** `pageLabel` is the page as it is printed and cited. Leaving both as they are says that the quote is right. */
export function correctQuote(id: string, { text, pageLabel }: { text: string; pageLabel?: string }): Command {
  return {
    label: 'Correct quote',
    async run(changes) {
      const capture = await requireQuote(changes, id);
      if (!text.trim()) throw new Refusal('A quote needs words. To be rid of it, delete the capture.');
      const doubt = doubtIn({ ...capture, text });
      if (text === capture.text && pageLabel === capture.locator.pageLabel)
        await changes.update('captures', [id], { doubt });
      else await reword(changes, capture, { text, locator: { ...capture.locator, pageLabel }, doubt });
    },
  };
}

/** Says that quotes need no more looking at. */
export function confirmQuotes(ids: string[]): Command {
  return { label: 'Confirm quote', run: (changes) => changes.update('captures', ids, { doubt: undefined }) };
}

/** A printed page that the user corrected holds for a new selection on the same pages. */
function withCorrectedPage(selected: Locator, { locator, correction }: Capture): Locator {
  if (!correction) return selected;
  const [first, last, next] = [
    locatorFields(correction.original.locator),
    locatorFields(locator),
    locatorFields(selected),
  ];
  const isCorrected = first.page === last.page && first.pageLabel !== last.pageLabel;
  const isSamePlace = next.page === last.page && next.lastPage === last.lastPage;
  return isCorrected && isSamePlace ? { ...selected, pageLabel: last.pageLabel } : selected;
}

/** Puts a new selection of the same work in a capture's place. Its weight, filing, notes and claims stay, as does a corrected page. */
export function retakeQuote(id: string, quote: Quote): Command {
  return {
    label: 'Replace quote',
    async run(changes) {
      const capture = await requireQuote(changes, id);
      const wording = await wordingOf(changes, quote);
      if (capture.sourceId && (await findSource(changes, quote.metadata))?.id !== capture.sourceId)
        throw new Refusal('That selection is in another source. Select the passage where the quote came from.');
      const sourceId = capture.sourceId ?? (await ensureSource(changes, quote.metadata)).id;
      await reword(changes, capture, {
        ...BLANK,
        ...wording,
        locator: withCorrectedPage(wording.locator, capture),
        sourceId,
        modelWritten: isByModel(quote),
      });
    },
  };
}

export function restoreOriginal(id: string): Command {
  return {
    label: 'Restore original quote',
    async run(changes) {
      const { correction } = await requireQuote(changes, id);
      if (correction)
        await changes.update('captures', [id], { ...BLANK, ...correction.original, correction: undefined });
    },
  };
}
