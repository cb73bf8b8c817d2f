import { candidatesOf, PAGE_NUMBER } from './furniture';
import type { PageLayout } from './page-layout';

const ROMAN: Record<string, number> = { c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };
const IN_A_HEADER = /(?<=^|^[-–—] ?|^page )\d{1,5}(?=\s|$)|(?<=\s)\d{1,5}$/gi;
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
  const lines = candidatesOf(layout).flatMap(({ line }) => (line.role === 'footnote' ? [] : line));
  const alone = lines.flatMap(({ text }) => PAGE_NUMBER.exec(text)?.groups?.number ?? []);
  const inHeaders = lines
    .filter(({ text, size }) => size <= layout.bodySize * 1.25 && !COUNTS_SOMETHING_ELSE.test(text))
    .flatMap(({ text }) => text.match(IN_A_HEADER) ?? []);
  return [...alone, ...inHeaders].map((label) =>
    /^\d/.test(label) ? { label: String(Number(label)), value: Number(label) } : { label, value: romanValue(label) },
  );
}

/** The number printed on a page, where a neighbour's number bears it out. */
export function printedNumberOf(layout: PageLayout, neighbours: PageLayout[]): string | undefined {
  const implied = neighbours.map((other) =>
    numbersOn(other).map(({ label, value }) => ({ label, value: value + layout.page - other.page })),
  );
  const agreeing = ({ value }: Printed): number =>
    implied.filter((numbers) => numbers.some((other) => other.value === value)).length;
  const own = numbersOn(layout);
  if (own.length > 0) return own.find((printed) => agreeing(printed) > 0)?.label;
  // An article's opening page is counted, but seldom shows its number.
  const counted = implied.flat().find((each) => /^\d/.test(each.label) && each.value > 0 && agreeing(each) > 1);
  return counted && String(counted.value);
}
