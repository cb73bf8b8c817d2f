// Tells a thesis, a report and a preprint by what their first page calls them, where no journal or conference is named.
import type { Csl } from '@/lib/model/source';
import { isInCapitals, printedText, type Sheet } from './cells';
import { inOrdinaryCase, THESIS } from './vocabulary';

const UNIVERSITY =
  /(?:[\p{Lu}][\p{L}.'’-]* ){0,4}(?:Universi[\p{L}]+|Institute of Technology|Polytechnic)(?: (?:(?:of|at|de|di|zu) )?\p{Lu}[\p{L}'’-]*){0,4}/u;
const REPORT =
  /\b(?:(?:technical|research|tech\.) (?:report|rep\.|memorandum|note(?= no| \d))|working paper|discussion paper|white paper|memo(?= no| \d))(?:,? (?:no\.?|number|#)? ?(?<number>[A-Z/-]*\d[\w./-]*))?|\b(?<code>(?:[A-Z]+[-/])*TR[-/ ]?\d[\w./-]*)/i;
const PREPRINT = /^(a )?preprint\b|\b(bio|med|chem|psy)rxiv preprint\b/i;

export function findGenre({ blocks }: Sheet): Partial<Csl> {
  // Running text may speak of any thesis or report.
  const short = blocks.filter((block) => block.length <= 8 && block.every(({ text }) => text.length < 100));
  const isNote = (text: string): boolean => /\b(based on|part of|supported|version of|see)\b/i.test(text);
  const texts = short
    .filter(([{ role }]) => role !== 'footnote')
    .map(printedText)
    .filter((text) => !isNote(text));
  const lines = short.flat().map(({ text }) => text);
  if (blocks.flat().length < 60 && THESIS.test(texts.join(' '))) {
    const cased = lines.map((text) => (isInCapitals(text) ? inOrdinaryCase(text) : text));
    const publisher = cased.map((text) => UNIVERSITY.exec(text)?.[0]).find((name) => name?.includes(' '));
    return { type: 'thesis', publisher: publisher?.replace(/^The /, '') };
  }
  const report = lines
    .filter((text) => !isNote(text) && !/(^|\s)\p{Ll}{2,} \p{Ll}+ \p{Ll}/u.test(text))
    .map((text) => REPORT.exec(text))
    .find(Boolean);
  if (report) return { type: 'report', number: report.groups?.number ?? report.groups?.code };
  return blocks.some(([{ text }]) => PREPRINT.test(text)) ? { type: 'article' } : {};
}
