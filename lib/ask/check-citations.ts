import type { Excerpt } from '@/lib/model/answer';
import type { Span } from '@/lib/text/fold';
import { findQuotation } from '@/lib/text/quotations/judge';
import { findMarked } from '@/lib/text/quotations/marks';

export const NUMBERED_CITATION = /\[\^?\d{1,4}(?:\s?[,;–-]\s?\d{1,4})*\]/g;

const CITATIONS_AT_END = /(?:\s?\[[\d,;–\s-]{1,40}\]){1,20}[.\s]{0,4}$/;

const SENTENCE_BREAK = /[.!?]\p{Quotation_Mark}?\s+\p{Lu}/u;

export const QUOTATION_FAULTS = {
  unfound: 'not in the sources',
  misattributed: 'from another source than the one cited',
  'model-written': 'written by a model',
};

export type Check =
  | { is: 'citation'; numbers: { number: number; wasSent: boolean }[] }
  | { is: 'quotation'; words: string; fault?: keyof typeof QUOTATION_FAULTS };

/** What an answer is checked against. */
export interface Grounds {
  excerpts: Excerpt[];
  question?: string;
}

function numbersIn(citation: string): number[] {
  return [...citation.matchAll(/(\d+)(?:\s?[–-]\s?(\d+))?/g)].flatMap(([, first, last = first]) => {
    const [from, to] = [Number(first), Number(last)];
    return to >= from && to - from < 20 ? Array.from({ length: to - from + 1 }, (_, step) => from + step) : [from, to];
  });
}

function quotationsIn(text: string, isBlockQuote: boolean): Span[] {
  // A quotation that is never closed runs to the end.
  const inline: Span[] = [];
  for (const marked of findMarked(text)) {
    if (marked.start > (inline.at(-1)?.end ?? 0)) inline.push({ start: marked.start, end: marked.end });
  }
  const spans = isBlockQuote && inline[0]?.start !== 1 ? [{ start: 0, end: text.length }] : inline;
  return spans
    .map(({ start, end }) => ({ start, end: start + text.slice(start, end).replace(CITATIONS_AT_END, '').length }))
    .filter(({ start, end }) => /[\p{L}\p{N}]/u.test(text.slice(start, end)));
}

const PAGE_AT_END = /, p\. (\d+)$/;

/** A file's passages end with their pages, so a sentence that runs over a page break was sent as two excerpts. */
function overPageBreaks(excerpts: Excerpt[]): { text: string; numbers: number[] }[] {
  return excerpts.flatMap((first, index) => {
    const page = PAGE_AT_END.exec(first.label)?.[1];
    if (!page || first.from !== 'passages' || first.modelWritten || /[.!?。]\P{L}{0,3}$/u.test(first.text)) return [];
    const label = first.label.replace(PAGE_AT_END, `, p. ${Number(page) + 1}`);
    return excerpts.flatMap((next, nextIndex) =>
      next.label === label && next.from === 'passages' && !next.modelWritten && !/^\p{Lu}\p{Ll}/u.test(next.text)
        ? { text: `${first.text}\n${next.text}`, numbers: [index + 1, nextIndex + 1] }
        : [],
    );
  });
}

/** Nothing where the words only name a source or repeat the question or the user's claim, and so claim nothing. */
function checkQuotation(words: string, cited: number[], { excerpts, question = '' }: Grounds): Check | undefined {
  const singly = excerpts.flatMap(({ from, text, modelWritten }, index) =>
    from !== 'claims' && findQuotation(words, text) ? { modelWritten, number: index + 1 } : [],
  );
  const jointly = (singly.length > 0 ? [] : overPageBreaks(excerpts)).filter(({ text }) => findQuotation(words, text));
  const holders = [
    ...singly,
    ...jointly.flatMap(({ numbers }) => numbers.map((number) => ({ modelWritten: false, number }))),
  ];
  const genuine = holders.filter(({ modelWritten }) => !modelWritten);
  if (genuine.some(({ number }) => cited.length === 0 || cited.includes(number))) return { is: 'quotation', words };
  const claims = excerpts.filter(
    ({ from }, index) => from === 'claims' && (cited[0] === undefined || cited.includes(index + 1)),
  );
  const names = [
    ...excerpts.map(({ label }) => label),
    ...claims.map(({ text }) => text),
    cited.length === 0 ? question : '',
  ];
  if (holders.length === 0 && names.some((name) => findQuotation(words, name))) return undefined;
  return {
    is: 'quotation',
    words,
    fault: genuine.length > 0 ? 'misattributed' : holders.length > 0 ? 'model-written' : 'unfound',
  };
}

/** The citations and quotations of one paragraph, each with what code found out about it. They do not overlap. */
export function checkParagraph(text: string, grounds: Grounds, isBlockQuote: boolean): (Span & { check: Check })[] {
  const quotations = quotationsIn(text, isBlockQuote);
  const citations = [...text.matchAll(NUMBERED_CITATION)]
    .map(({ 0: written, index }) => ({ start: index, end: index + written.length, numbers: numbersIn(written) }))
    .filter(({ start, end }) => !quotations.some((quotation) => quotation.start < end && start < quotation.end));

  /**
   * The first run of citations after a quotation in its sentence, or else the last one before it there. In "[1] says
   * “x”, while [2] says “y”" a citation is a speaker, so the one before counts too.
   */
  function citedFor({ start, end }: Span): number[] {
    const inOneSentence = (from: number, to: number): boolean => !SENTENCE_BREAK.test(text.slice(from, to));
    const isSpeaker = (citation: Span): boolean => /^,? \p{Ll}/u.test(text.slice(citation.end, citation.end + 3));
    // The full stop can stand inside the marks, and a speaker can open the next sentence.
    const follows = (citation: Span): boolean =>
      inOneSentence(end - 1, citation.start) &&
      !(isSpeaker(citation) && /[.!?]\p{Quotation_Mark}?\s+$/u.test(text.slice(end - 1, citation.start)));
    const after = citations.filter((citation) => citation.start >= end && follows(citation));
    const gap = after.findIndex((citation, at) => at > 0 && citation.start - (after[at - 1]?.end ?? 0) > 2);
    const before = citations.findLast((citation) => citation.end <= start && inOneSentence(citation.end, start));
    const isAdjacent = !!after[0] && !/\p{L}/u.test(text.slice(end, after[0].start));
    const hasSpoken = !!before && quotations.some((other) => before.end <= other.start && other.end < start);
    const counts = before && (after.length === 0 || (!isAdjacent && isSpeaker(before) && !hasSpoken));
    return [...after.slice(0, gap < 0 ? undefined : gap), ...(counts ? [before] : [])].flatMap(
      ({ numbers }) => numbers,
    );
  }

  return [
    ...citations.map(({ numbers, ...span }) => {
      const checked = numbers.map((number) => ({ number, wasSent: number >= 1 && number <= grounds.excerpts.length }));
      return { ...span, check: { is: 'citation' as const, numbers: checked } };
    }),
    ...quotations.flatMap((span) => {
      const check = checkQuotation(text.slice(span.start, span.end), citedFor(span), grounds);
      // The closing mark goes with its words, so that the verdict stands after it.
      const end = span.end + Number(/\p{Quotation_Mark}/u.test(text.charAt(span.end)));
      return check ? { ...span, end, check } : [];
    }),
  ].sort((a, b) => a.start - b.start);
}
