// Finds the number that is printed on a page, which is the one to cite. A number in a margin is believed only if a
// neighbour's continues it: on the file's third page, "213" is the page's number where the fourth has "214", and a
// year, which every page repeats, is not.
import { candidatesOf, PAGE_NUMBER } from './headers-and-footers';
import { isRaised } from './lines';
import type { PageLayout } from './page-layout';
import type { Run } from './runs';

const ROMAN: Record<string, number> = { c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };
const IN_A_HEADER = /(?<=^|^[-–—] ?|^page )\d{1,5}(?=\s|$)|(?<=\s)\d{1,5}$/gi;
const OF_A_TOTAL = /^(?:page )?(\d{1,4}) ?(?:of|\/) ?\d{1,4}(?=\s|$)|(?<=[\s|])(\d{1,4}) ?(?:of|\/) ?\d{1,4}$/i;
const COUNTS_SOMETHING_ELSE = /^(table|fig(ure|\.)?|plate|chapter|section|appendix) \d/i;

interface Printed {
  label: string;
  value: number;
}

function romanValue(numeral: string): number {
  const signs: string[] = numeral.toLowerCase().match(/xc|xl|ix|iv|./g) ?? [];
  return signs.reduce((sum, sign) => sum + (ROMAN[sign] ?? Number.NaN), 0);
}

/** What may be a page's number: first a number on a line of its own, then one at either end of a header. */
function numbersOn(layout: PageLayout): Printed[] {
  const lines = candidatesOf(layout).flatMap(({ line, isOutermost }) =>
    line.role === 'footnote' && (!isOutermost || isRaised(line.runs[0] as Run, line)) ? [] : line,
  );
  const alone = lines.flatMap(({ text }) => PAGE_NUMBER.exec(text)?.groups?.number ?? []);
  const inHeaders = lines
    .filter(({ text, size }) => size <= layout.bodySize * 1.25 && !COUNTS_SOMETHING_ELSE.test(text))
    .flatMap(({ text }) => OF_A_TOTAL.exec(text)?.slice(1).filter(Boolean) ?? text.match(IN_A_HEADER) ?? []);
  return [...alone, ...inHeaders].map((label) =>
    /^\d/.test(label) ? { label: String(Number(label)), value: Number(label) } : { label, value: romanValue(label) },
  );
}

/** Whether a page opens an article, so that the one before it is a cover sheet. */
function hasTitle({ lines, bodySize, top, bottom }: PageLayout): boolean {
  return lines.some(
    ({ size, baseline, text }) => size > bodySize * 1.35 && baseline < (top + bottom) / 2 && /(\S+ ){3}/.test(text),
  );
}

/**
 * The number printed on a page, where a neighbour's number bears it out. It is empty for a page that stands outside the
 * count of its neighbours, as a cover sheet does, and missing where they have no count either.
 */
export function printedNumberOf(layout: PageLayout, neighbours: PageLayout[]): string | undefined {
  const implied = neighbours.map((other) =>
    numbersOn(other).map(({ label, value }) => ({ label, value: value + layout.page - other.page })),
  );
  const agreeing = ({ value }: Printed): number =>
    implied.filter((numbers) => numbers.some((other) => other.value === value)).length;
  const own = numbersOn(layout).find((printed) => agreeing(printed) > 0);
  if (own) return own.label;
  // An article's opening page is counted, but seldom shows its number.
  const counted = implied.flat().find((each) => /^\d/.test(each.label) && agreeing(each) > 1);
  if (!counted) return undefined;
  const isCover = layout.page === 1 && neighbours.some((other) => other.page === 2 && hasTitle(other));
  return counted.value > 0 && !isCover ? String(counted.value) : '';
}
