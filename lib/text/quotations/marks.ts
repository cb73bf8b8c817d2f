// Pairs the quotation marks of a paragraph, in any language's usage. What stands beside a mark says whether it can open
// or close, and a stack of open marks pairs them. In `She said “it's ‘fine’ now”` the apostrophe has letters on both
// sides and is no mark, which leaves two pairs, one inside the other.
import type { Span } from '../fold';
import { SPACED_LETTER } from './tokens';

/** What stands between two quotation marks. */
export interface QuotedSpan extends Span {
  /** Where it ends if the mark at `end` was an apostrophe or stood for inches. */
  laterEnd?: number;
  isUnclosed?: boolean;
}

/** Each opening mark, with those that close it in some language. */
const CLOSERS: Record<string, string> = {
  '"': '"”',
  '“': '”"“',
  '„': '“”"',
  '‟': '”',
  '”': '”',
  '«': '»',
  '»': '«»',
  '‹': '›',
  '›': '‹›',
  "'": "'’",
  '‘': "’'",
  '‚': "‘’'",
  '’': '’',
  '「': '」',
  '『': '』',
  '｢': '｣',
  '﹁': '﹂',
  '〝': '〞〟',
  '＂': '＂',
};
const MARK = new RegExp(`[${Object.entries(CLOSERS).flat().join('')}]`, 'g');
const ALWAYS_OPENS = '„‟‚「『｢﹁〝';
const SINGLE = "'‘’‚‹›";
const LETTER = new RegExp(SPACED_LETTER, 'u');
const ELISION = /^(\d\ds?\b(?!%)|(tis|twas|em|til|cause|n|s|t)\b)/i;
/** An opening mark that so many others have followed is not closed any more. */
const MAX_DEPTH = 8;

function sidesOf(text: string, index: number): { mayOpen: boolean; mayClose: boolean } {
  const [mark = '', before = ' ', after = ' '] = [text[index], text[index - 1], text[index + 1]];
  if (ALWAYS_OPENS.includes(mark)) return { mayOpen: true, mayClose: false };
  const [followsWord, leadsWord] = [LETTER.test(before), LETTER.test(after)];
  const [followsSpace, leadsSpace] = [/[\s([]/.test(before), /\s/.test(after)];
  if ("'‘’".includes(mark)) {
    const isElision = mark !== '‘' && ELISION.test(text.slice(index + 1, index + 8));
    // French elides before an opening mark too, but only with double ones.
    const mayOpen =
      !followsWord && !leadsSpace && !isElision && !/[.,!?)\ufffc]/.test(before) && (mark !== '’' || followsSpace);
    return { mayOpen, mayClose: !followsSpace && !leadsWord };
  }
  if ('«‹'.includes(mark)) return { mayOpen: true, mayClose: !followsSpace };
  if ('»›”'.includes(mark))
    return {
      mayOpen: !followsWord && !leadsSpace && (followsSpace || leadsWord),
      mayClose: !(followsSpace && leadsWord),
    };
  const startsWord = (followsSpace && !leadsSpace) || (leadsWord && !followsWord && !/[.,!?]/.test(before));
  const mayOpen = mark === '“' || ((!followsWord || leadsWord) && (followsSpace || !leadsSpace));
  return {
    mayOpen,
    mayClose:
      mark === '“' ? (!startsWord && /[\s\p{P}]/u.test(after)) || followsWord || /[.,!?…\]]/.test(before) : !startsWord,
  };
}

/** "The students' scores", "a 5" nail". */
function mayBeNoMark(text: string, index: number): boolean {
  return /^(?:(?:.[sxz]|in)['’]|.\d["'”’])[ -][\p{L}\p{N}]/u.test(text.slice(Math.max(0, index - 2), index + 3));
}

/** Every pair of marks in a paragraph, nested ones included, in the order in which they open. */
export function findMarked(text: string): QuotedSpan[] {
  const found: QuotedSpan[] = [];
  const open: number[] = [];
  const closes = (opening: number, mark: string): boolean => !!CLOSERS[text[opening] ?? '']?.includes(mark);

  for (const { 0: mark, index } of text.matchAll(MARK)) {
    const { mayOpen, mayClose } = sidesOf(text, index);
    const opening = mayClose ? open.slice(-MAX_DEPTH).findLast((place) => closes(place, mark)) : undefined;
    const last = found.at(-1);
    if (opening !== undefined) {
      open.length = open.lastIndexOf(opening);
      found.push({ start: opening + 1, end: index });
    } else if (mayOpen && mark in CLOSERS) open.push(index);
    else if (mayClose && last && closes(last.start - 1, mark) && mayBeNoMark(text, last.end)) {
      Object.assign(last, mayBeNoMark(text, index) ? { laterEnd: index } : { end: index, laterEnd: undefined });
    }
  }
  const unclosed = open.slice(0, MAX_DEPTH).filter((place) => !SINGLE.includes(text[place] ?? ''));
  return [...found, ...unclosed.map((place) => ({ start: place + 1, end: text.length, isUnclosed: true }))].sort(
    (a, b) => a.start - b.start,
  );
}
