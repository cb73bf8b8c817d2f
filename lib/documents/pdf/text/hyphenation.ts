// Decides whether a hyphen at the end of a line belongs to the word. "re-" over "call" becomes "recall" where the
// document has "recall" elsewhere, and "re-call" where it has that. Where it has neither, a dictionary and lists of
// common first and last parts decide.
import type { Dictionary } from './dictionary';
import type { Line } from './lines';
import { plainLetters } from './scripts';

/** What is known of a word in lower case. */
export interface Vocabulary {
  /** How often the document itself has it. Parts of compounds count as `part-` and `-part`. */
  uses(word: string): number;
  lookUp: Dictionary;
}

/** Programs that recognise the text of a scan write the last two. */
export const LINE_END_HYPHEN = /([-\u2010\u2011\u00ad]|(?<=\p{L})[¬⸗])$/u;

/** Counted along with the words: lines of running text, and those of them that end in a hyphen. */
const [LINES, DIVIDED_LINES] = [' lines', ' divided lines'];
const WORD = /[\p{L}\p{M}\d]+(?:-[\p{L}\p{M}\d]+)*/gu;
const STEM_LENGTHS = [0, 1, 2, 3];

const wordsOf = (list: string): Set<string> => new Set(list.split(' '));

/** These are words, and yet they start longer ones with no hyphen. */
const CLOSED_HEADS = wordsOf(
  'an any as at back be can con counter down ever every extra for fore further here how in inter intra more never no non not of off on or other out over per pre pro re so some sub super the there through to under up what when where which with',
);
/** Some writers close these up to a word, and some never do. */
const PREFIXES = wordsOf('non pre post anti semi multi inter intra co');
const CLOSED_TAILS = wordsOf(
  'able age al ally ance ed ence er ers est ful fully hood ing ish ity less ly ment ments ness self selves ship ward wards wise',
);
const OPEN_HEADS = wordsOf(
  'self well half ill cross quasi high low long short large small first second third two three four five twenty thirty forty fifty sixty seventy eighty ninety',
);
const OPEN_TAILS = wordsOf(
  'based driven specific related oriented dependent induced mediated associated defined aware free known level scale term wide treated assisted',
);

/** The words of a page, without the halves of those that a line's end divides. */
export function wordFrequencies(lines: Line[]): Map<string, number> {
  const counts = new Map<string, number>();
  const add = (word: string): void => void counts.set(word, (counts.get(word) ?? 0) + 1);
  lines.forEach((line, index) => {
    const words: string[] =
      plainLetters(line.text)
        .toLowerCase()
        .replace(/[\u2010\u2011]/g, '-')
        .match(WORD) ?? [];
    const above = lines[index - 1];
    // A column's first word may be the second half of the last word of another.
    if (
      !above ||
      LINE_END_HYPHEN.test(above.text) ||
      above.role !== line.role ||
      line.baseline - above.baseline > line.size * 2
    )
      words.shift();
    if (LINE_END_HYPHEN.test(line.text)) words.pop();
    if (line.isParagraph) add(LINES);
    if (line.isParagraph && LINE_END_HYPHEN.test(line.text)) add(DIVIDED_LINES);
    for (const word of words) {
      word.split('-').forEach((part, place, parts) => {
        add(part);
        for (const cut of STEM_LENGTHS) if (part.length - cut >= 5) add(`${part.slice(0, part.length - cut)}*`);
        if (place === 0) return;
        for (const form of [`${parts[place - 1]}-${part}`, `${parts[place - 1]}-`, `-${part}`]) add(form);
      });
    }
  });
  return counts;
}

/**
 * What stands between the halves once the line break is gone. `before` comes without its hyphen. The document's own
 * spelling decides first, then the dictionary: "com-pile" is a word, and "closed-ended" is two that make none.
 */
export function mendHyphen(before: string, after: string, { uses, lookUp }: Vocabulary): '' | '-' | '- ' {
  const first = /[\p{L}\p{M}\d]+$/u.exec(before.slice(-60))?.[0];
  const second = /^[\p{L}\p{M}\d]+/u.exec(after)?.[0];
  if (!first || !second) return /(^|\s)$/.test(before) ? '- ' : '-';
  const [head, tail] = [first.toLowerCase(), second.toLowerCase()];
  const [closed, open] = [uses(head + tail), uses(`${head}-${tail}`)];
  if (/\d$/.test(head) && /^\d/.test(tail)) return '-';
  if (closed !== open && head.length + tail.length > 3) return closed > open ? '' : '-';

  if (/^(and|or|to|und|oder|en) (\S+-|\p{Lu})/u.test(after) || (/^(and|or) /.test(after) && uses(head) > 0))
    return '- ';
  if (/\d/.test(head.slice(-1) + tail.charAt(0))) return '-';
  const isCapitals = (word: string): boolean => word === word.toUpperCase() && word !== word.toLowerCase();
  if (isCapitals(first) !== isCapitals(second) || (/^\p{Lu}/u.test(second) && !isCapitals(second)) || head.length === 1)
    return '-';

  const whole = head + tail;
  const known = lookUp(whole);
  const isWord = (part: string): boolean =>
    part.length > 2 && (lookUp(part) === 'common' || (part.length > 4 && !!lookUp(part)) || uses(part) > 0);
  const areWords = isWord(head) && isWord(tail);
  // Where words are never divided, as word processors have it, a line ends in a hyphen only if the text has one there.
  const dividesWords = uses(LINES) < 120 || uses(DIVIDED_LINES) > uses(LINES) * 0.025;
  if (!dividesWords && (!known || areWords) && !CLOSED_TAILS.has(tail)) return '-';
  // Typesetters avoid dividing a word that has a hyphen already, except at that hyphen.
  const isInCompound = before.endsWith(`-${first}`) || after.startsWith(`${second}-`);
  if (known === 'common' || (CLOSED_TAILS.has(tail) && !isInCompound)) return '';
  if (OPEN_HEADS.has(head) && (tail.length > 3 || head === 'self')) return '-';

  const isInflected = STEM_LENGTHS.some(
    (cut) => tail.length - cut >= 3 && uses(`${whole.slice(0, whole.length - cut)}*`) > 0,
  );
  if (isInflected) return '';
  if (PREFIXES.has(head) && isWord(tail) && tail.length > 4)
    return (known ? head === 'non' && uses('non-') > 0 : head !== 'co') ? '-' : '';
  if (known) return '';
  if (isInCompound && (areWords || /^(of|the|to|in|on|a|and|by)$/.test(head) || CLOSED_HEADS.has(tail))) return '-';
  if (CLOSED_HEADS.has(head)) return '';
  if (OPEN_TAILS.has(tail) && head.length > 2) return '-';
  const isName = /^\p{Lu}/u.test(first) && tail.length <= 5 && uses(tail) === 0;
  const isCompounding = (uses(`${head}-`) > 0 || uses(`-${tail}`) > 0) && Math.min(head.length, tail.length) > 3;
  return (areWords && !isName) || (isCompounding && (isWord(head) || isWord(tail))) ? '-' : '';
}
