import { type Folded, fold, type Span, unfold } from './fold';

const ELLIPSIS = /\[?(?:…|\.\s?\.\s?\.)\]?/;
const CLOSING_PUNCTUATION = /[\s.,;:。，、]+$/;
const NEGATION = /\b(?:not?|never|none|neither|nor|without|cannot|hardly|fail(?:s|ed)?)\b|n['’]t\b/i;

/** Scripts that leave no space between words can be cut anywhere. */
const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]]`;
const INSIDE_A_WORD = new RegExp(
  String.raw`${LETTER}\0${LETTER}|\d[.,]\0\d|\d\0[.,]\d|n\0['’]t|\bnon-\0|(?:^|\s)[\-−]\0\d`,
  'v',
);

const cutsAWord = (text: string, at: number): boolean =>
  INSIDE_A_WORD.test(`${at > 5 ? '_' : ''}${text.slice(Math.max(0, at - 5), at)}\0${text.slice(at, at + 2)}`);

/** A quotation may change the case of its first letter to fit its sentence. */
function placesOf(part: string, source: string, folded: Folded): Span[] {
  const [first = '', ...rest] = fold(part).text;
  const places: Span[] = [];
  for (const sought of new Set([first.toLowerCase(), first.toUpperCase()].map((letter) => letter + rest.join('')))) {
    for (let start = folded.text.indexOf(sought); start >= 0; start = folded.text.indexOf(sought, start + 1)) {
      places.push(unfold(folded, { start, end: start + sought.length }));
    }
  }
  return places.filter(({ start, end }) => !cutsAWord(source, start) && !cutsAWord(source, end));
}

/**
 * Where a source has a quotation's words, whatever their typography. An ellipsis may leave words out, but not a
 * negation, and "significant" is not found in "insignificant".
 */
export function findQuotation(quotation: string, source: string): Span | undefined {
  const folded = fold(source);
  const parts = quotation
    .split(ELLIPSIS)
    .map((part) => part.replace(CLOSING_PUNCTUATION, '').replace(/^[\s.,;]+(?!\d)/, ''));
  let reached: Span[] | undefined;
  for (const part of parts.filter((words) => fold(words).text)) {
    const before = reached;
    reached = placesOf(part, source, folded).flatMap((place) => {
      if (!before) return place;
      const last = before.findLast(({ end }) => end <= place.start);
      return last && !NEGATION.test(source.slice(last.end, place.start)) ? { start: last.start, end: place.end } : [];
    });
  }
  return reached?.[0];
}
