// All the words of a document as one string, so that a sentence is whole across a page break, with the places at which
// a page or a heading begins. "Naps help.\n\nThey do\fTable 1" with places at 0 (page 1), 17 (page 2) and 20 (page 1)
// has "They do" on pp. 1–2, and a table of page 1 that stands apart from the running text.

import { z } from 'zod';
import type { Span } from '@/lib/text/fold';
import { type Locator, locatorSchema } from './locator';
import { locatorFields } from './locator-fields';
import type { Passage } from './passage';

/** Stands between stretches that are not read on, as the running text and a footnote. No quotation crosses it. */
export const APART = '\f';

/** Characters in one whole text: about 5,000 printed pages. */
export const MAX_TEXT_LENGTH = 16_000_000;

const placeSchema = z.object({ start: z.int().nonnegative(), locator: locatorSchema, heading: z.string().optional() });

export const wholeTextSchema = z.object({
  /** Paragraphs have an empty line between them. Formulas are written as in a quote. */
  text: z.string().max(MAX_TEXT_LENGTH),
  /** In order, the first at 0. Each lasts until the next. */
  places: z.array(placeSchema),
});

/** In the text of an imported file or a saved conversation, each place is one of its passages. */
export type TextPlace = z.infer<typeof placeSchema> & { passage?: Pick<Passage, 'id' | 'kind' | 'modelWritten'> };

export interface WholeText {
  text: string;
  places: TextPlace[];
}

/** `problem` says why a document has no words or lacks some, for the user. */
export type ReadText = WholeText & { problem?: string };

/** The file names its copy, so that two copies with the same words have a text each. */
export function writeWholeText({ text, places }: WholeText, copyId: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(JSON.stringify({ copyId, ...wholeTextSchema.parse({ text, places }) }));
}

export const parseWholeText = (json: string): WholeText => wholeTextSchema.parse(JSON.parse(json));

/** Whether a text has a quote's very characters, however its lines are broken. */
export function holdsWords(text: string, quote: string): boolean {
  const bare = (words: string): string => words.replace(/[^\S\f]+/g, '');
  return bare(text).includes(bare(quote));
}

function indexOfPlace(places: TextPlace[], offset: number): number {
  let [low, high] = [0, places.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((places[middle] as TextPlace).start <= offset) low = middle;
    else high = middle;
  }
  return low;
}

/** The places that some words lie in, in order. */
export function placesOf({ places }: WholeText, { start, end }: Span): TextPlace[] {
  return places.slice(indexOfPlace(places, start), indexOfPlace(places, Math.max(start, end - 1)) + 1);
}

/** Where some words are, as a capture of them would have it. */
export function locatorOfSpan(whole: WholeText, span: Span): Locator {
  const places = placesOf(whole, span);
  const [first = { kind: 'none' }, last = first]: (Locator | undefined)[] = [
    places[0]?.locator,
    places.at(-1)?.locator,
  ];
  const [from, to] = [locatorFields(first), locatorFields(last)];
  if (!('page' in first) || !to.page || to.page === from.page) return first;
  const labels = [from.pageLabel, to.pageLabel];
  const pageLabel = labels.includes(undefined) ? undefined : labels.filter(Boolean).join('–');
  return { kind: first.kind, page: first.page, lastPage: to.page, ...(pageLabel !== undefined && { pageLabel }) };
}

const KINDS_IN_ORDER: Passage['kind'][] = ['chunk', 'turn', 'summary'];

/** A file was cut into chunks where its writer made no cut, so those that follow each other are read on. */
export function textOfPassages(passages: Passage[]): WholeText {
  const rank = ({ kind }: Passage): number => KINDS_IN_ORDER.indexOf(kind);
  const pageOf = ({ locator }: Passage): number => locatorFields(locator).page ?? 0;
  const whole: WholeText = { text: '', places: [] };
  let earlier: Passage | undefined;
  for (const passage of passages.toSorted((a, b) => rank(a) - rank(b) || a.order - b.order)) {
    const { id, kind, modelWritten, locator, order } = passage;
    const follows = kind === 'chunk' && earlier?.order === order - 1 && pageOf(passage) - pageOf(earlier) <= 1;
    if (earlier) whole.text += follows ? '\n' : APART;
    whole.places.push({ start: whole.text.length, locator, passage: { id, kind, modelWritten } });
    whole.text += passage.text.replaceAll(APART, '\n');
    earlier = passage;
  }
  return whole;
}
