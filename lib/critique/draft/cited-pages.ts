// Reads the pages of a citation or of a page's label as ranges. ", pp. 123–5, xiv f." gives 123 to 125, and 14 to 15 in
// the roman series. ", chap. 3" gives none, and nor does ", p. 3 and the next", which is only half understood.

export interface PageRange {
  /** Front matter and supplements are counted apart: `roman`, or a letter as in "S3". */
  series: string;
  from: number;
  to: number;
}

const PAGE = String.raw`(?:[A-Za-z]-?)?\d{1,7}|(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})(?!\p{L}|\.? ?\d)`;
const RANGE = String.raw`(${PAGE})(?:(?:\s?[-‐-―−]{1,2}\s?| (?:to|bis|à) )(${PAGE})|\s?(ff?|sqq?|et s(?:eqq?|uiv|s)?)\b\.?)?`;
const LIST = String.raw`${RANGE}(?:(?:\s?[,&/]\s?|,? (?:and|und|u\.|et|y) )(?:(?:pp?|S)\. ?)?${RANGE}){0,20}(?![\d:]|\.\d)`;
const LABELLED = new RegExp(String.raw`(?<![\p{L}.])(?:[Pp]p?|[Pp]ages?|pg|pág|S(?=\.))\.?\s*(${LIST})`, 'u');
const BARE = new RegExp(String.raw`^[\s,:{]*(?![Pp]p?\d)(${LIST})(?!\p{L}{2}|%)`, 'u');
/** What may follow the pages: a place on them, a remark with no number in it, or another sentence. */
const AFTER_PAGES =
  /^(?:,? ?(?:n{1,2}|fn|note|Anm|Fn|[Ff]ig(?:ure)?|[Tt]ab(?:le)?|paras?|ll?|lines?)\.? ?\d[\d–-]*)?(?:[\s\p{Pe},;]*$| \p{Lu}\p{Ll}* \p{Ll}|\.(?! ?\d)|(?:[,;:]| [([]| (?=emphasis|italics))(?!.*(?:\d|passim|seq|\bff?\.|following|next|folgende|suiv)))/u;

/** How far "ff." is taken to reach. */
const FOLLOWING = 20;
const ROMAN: Record<string, number> = { c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };

function pageOf(written: string): Omit<PageRange, 'to'> {
  const [, series = '', digits] = /^([a-z]?)-?(\d+)$/.exec(written.toLowerCase()) ?? [];
  if (digits) return { series, from: Number(digits) };
  const signs: string[] = written.match(/xc|xl|ix|iv|./g) ?? [];
  return { series: 'roman', from: signs.reduce((sum, sign) => sum + (ROMAN[sign] ?? 0), 0) };
}

/** `locator` is what follows a key or a year. */
export function pagesIn(locator: string): PageRange[] {
  const text = locator.slice(0, 200).replace(/\\[ ,]|[~\s]+|&nbsp;/g, ' ');
  const match = BARE.exec(text) ?? LABELLED.exec(text);
  if (!match || !AFTER_PAGES.test(text.slice(match.index + match[0].length))) return [];
  const [, list = ''] = match;
  return [...list.matchAll(new RegExp(RANGE, 'gu'))].flatMap(([, first = '', last, following]) => {
    const start = pageOf(first);
    if (!last) return { ...start, to: start.from + (following ? (/^(f|sq)$/.test(following) ? 1 : FOLLOWING) : 0) };
    const end = pageOf(last);
    if (end.series !== start.series && (end.series || start.series === 'roman'))
      return [start, end].map((page) => ({ ...page, to: page.from }));
    // "123–5" leaves out the digits that stay.
    const to =
      end.from < start.from ? Number(String(start.from).slice(0, -String(end.from).length) + end.from) : end.from;
    return { ...start, to: Math.max(to, start.from) };
  });
}

export const sharePage = (some: PageRange[], others: PageRange[]): boolean =>
  some.some((a) => others.some((b) => a.series === b.series && a.from <= b.to && b.from <= a.to));
