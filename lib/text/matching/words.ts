// Divides folded text into words, so that no match starts or ends inside one. "can't", "non-toxic", "2.5" and "-3%" are
// one word each, and so "12%" found inside "112%" grows to the whole number, and is seen to differ.
import { type Folded, fold, Gap, type Span } from '../fold';

const LETTER_OR_DIGIT = /[\p{L}\p{N}\p{M}]/u;
/** Scripts that put no space between words. Each of their characters is treated as a word. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}\p{sc=Tibt}]/u;

/** A pattern of Unicode classes takes milliseconds to compile, and most text needs none. */
const isAscii = (text: string): boolean => text.length <= 1 && text < '\x80';

function isLetter(character = ''): boolean {
  if (isAscii(character)) return (character >= 'a' && character <= 'z') || /[A-Z\d]/.test(character);
  return LETTER_OR_DIGIT.test(character) && !UNSPACED.test(character);
}

const isDigit = (character = ''): boolean => (isAscii(character) ? /\d/ : /\p{Nd}/u).test(character);

/** Whether the mark at `index` is inside a word or number: can't, non-toxic, 2.5, 1,000. */
function isInnerMark({ text, gaps }: Folded, index: number): boolean {
  if (gaps[index] || gaps[index + 1]) return false;
  const [before, mark, after] = [text[index - 1], text[index], text[index + 1]];
  if (mark === '.' || mark === ',') return isDigit(before) && isDigit(after);
  return (mark === '-' || mark === '"') && isLetter(before) && isLetter(after);
}

/** Whether the characters on both sides of `index` belong to one word. A number includes its sign and its %. */
function isInsideWord(folded: Folded, index: number): boolean {
  if (folded.gaps[index] || index <= 0 || index >= folded.text.length) return false;
  const [before = '', after = ''] = [folded.text[index - 1], folded.text[index]];
  if (isLetter(before)) return isLetter(after) || (after === '%' && isDigit(before)) || isInnerMark(folded, index);
  if (after >= '\udc00' && after <= '\udfff') return true;
  return (before === '-' && isDigit(after)) || isInnerMark(folded, index - 1);
}

/** Longer runs of letters, such as gene sequences, are not followed to their end. */
const MAX_WORD_LENGTH = 48;

/** The span, grown to whole words. */
export function wholeWords(folded: Folded, span: Span): Span {
  let { start, end } = span;
  while (span.start - start < MAX_WORD_LENGTH && isInsideWord(folded, start)) start--;
  while (end - span.end < MAX_WORD_LENGTH && isInsideWord(folded, end)) end++;
  return { start, end };
}

export interface Word extends Span {
  text: string;
}

/** The words and punctuation marks of a span. */
export function wordsOf(folded: Folded, span: Span = { start: 0, end: folded.text.length }): Word[] {
  const words: Word[] = [];
  let start = span.start;
  for (let end = start + 1; end <= span.end; end++) {
    if (end < span.end && isInsideWord(folded, end)) continue;
    words.push({ start, end, text: folded.text.slice(start, end) });
    start = end;
  }
  return words;
}

/** About how many words these are. Punctuation is none, and two unspaced characters make one. */
export function countWords(words: Word[]): number {
  const weightOf = (text: string): number =>
    /^[a-z\d]/i.test(text) ? 1 : UNSPACED.test(text) ? 0.5 : Number(LETTER_OR_DIGIT.test(text));
  return words.reduce((sum, { text }) => sum + weightOf(text), 0);
}

/**
 * Whether `quote`, whose characters stand in `page` at `start`, is parted into the same words there: "now here" is
 * not "nowhere". A line break agrees with anything, since other tools store none between blocks.
 */
export function isSpacedAlike(quote: Folded, page: Folded, start: number): boolean {
  for (let index = 1; index < quote.text.length; index++) {
    const [quoted, found] = [quote.gaps[index], page.gaps[start + index]];
    if (quoted === found || quoted === Gap.line || found === Gap.line) continue;
    if (isLetter(quote.text[index - 1]) && isLetter(quote.text[index])) return false;
  }
  return true;
}

/** Whether two texts are the same words, allowing for white space and typography. */
export function sameWords(first: string, second: string): boolean {
  const [one, other] = [fold(first), fold(second)];
  return one.text === other.text && isSpacedAlike(one, other, 0);
}
