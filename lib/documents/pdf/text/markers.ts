import { footnoteSignOf } from './footnotes';
import { isRaised, type Line } from './lines';

const AFTER_PUNCTUATION = /([\p{L}\p{N})\]][.,;:!?]|[”’"。、])$/u;
const AFTER_WORD = /(\p{Ll}{4}|\p{Lo})$/u;
const AFTER_BASE = /(^|[^\p{L}\d])(10|\p{L}|[ckmµμn]m|ft|sin|cos|tan|log)$/u;

export interface Footnotes {
  signs: Set<string>;
  /** The signs that stand somewhere on the page where they can be nothing but a marker. */
  marked: Set<string>;
}

export function footnotesOf(lines: Line[]): Footnotes {
  const signs = lines.flatMap((line) => (line.role === 'footnote' ? (footnoteSignOf(line) ?? []) : []));
  const marked = lines.flatMap((line) =>
    line.runs.filter((run, index) => {
      const before = line.runs[index - 1]?.text ?? '';
      return isRaised(run, line) && (AFTER_PUNCTUATION.test(before) || AFTER_WORD.test(before));
    }),
  );
  return { signs: new Set(signs), marked: new Set(marked.map(({ text }) => text.trim())) };
}

/** As in ¹⁴C. Both sides are given with their spaces. */
export const isMassNumber = (before: string, after: string): boolean =>
  /[\s(]$/.test(before) && /^\p{Lu}\p{Ll}?(?!\p{Ll})/u.test(after);

/** A raised sign is a note's marker after punctuation, or where the page has that note and it can be no exponent. */
export function isMarker(sign: string, before: string, { signs, marked }: Footnotes): boolean {
  if (!/^[\d*∗†‡§¶,–\-[\] ]+$/u.test(sign) || /^[-–]/.test(sign) || before === '') return false;
  if (AFTER_PUNCTUATION.test(before) || /^\[.*\]$/.test(sign)) return true;
  const isWord = AFTER_WORD.test(before);
  if (!/\d/.test(sign)) return isWord || signs.has(sign);
  return signs.has(sign) && (isWord || !(marked.has(sign) || AFTER_BASE.test(before)));
}
