// Finds the heading of the article on a page, and the article's title without the name of its site. With the title
// "Sleep | On naps | The Daily" and the headings "The Daily" and "On naps", the first is the site's name and the
// second is a part of the title, so it is the article's heading and its title.

import { tidyText } from '@/lib/sources/description';
import { titleKey } from '@/lib/sources/identity';

/** Between a page's own title and the name of its site. */
export const SEPARATOR = / (?:[-–—|·•»«›‹>~/]|::|\/\/) | ?[_|｜] ?|(?<=[　-鿿！？])-(?=[一-鿿])/g;
const KICKER = /: /g;
const CREDIT = / (?:by|von|par) /g;
/** Where no heading fits, older sites have set theirs in some other element. */
const HEADINGS = ['h1, h2, h3', 'h4, [class*="title" i], [class*="headline" i]'];
const MAX_HEADINGS = 50;
const MAX_HEADING_LENGTH = 300;

/** Tells whether some words are a name of the site, given the names that its tags have for it. */
export function siteTest(tagged: (string | undefined)[], { hostname }: Location): (words: string) => boolean {
  const keyOf = (name: string): string => titleKey(name.replace(/^(https?:\/\/)?www\.|^the /i, ''));
  const labels = hostname.split('.');
  const names = [
    ...tagged.flatMap((name = '') => [name, name.replace(/\.\w+$/, ''), name.split(SEPARATOR)[0] ?? '']),
    ...labels.slice(0, -1).flatMap((label, index) => [label, labels.slice(index).join('.')]),
  ];
  const keys = new Set(names.map(keyOf).filter(Boolean));
  return (words) => keys.has(keyOf(words)) || keys.has(titleKey(words));
}

/** Each way to part a title in two, as what comes before and what comes after. */
const cutsOf = (title: string, separator: RegExp): [string, string][] =>
  Array.from(title.matchAll(separator), ({ 0: cut, index }): [string, string] => [
    title.slice(0, index),
    title.slice(index + cut.length),
  ]).slice(0, 6);

export function withoutSiteName(title: string, isSite: (words: string) => boolean): string {
  const cuts = cutsOf(title, SEPARATOR).filter((halves) => halves.every(titleKey));
  // The site's name may have its motto behind it.
  const before = cuts.find(([, rest]) => isSite(rest) || isSite(rest.split(SEPARATOR)[0] ?? ''))?.[0];
  return before ?? [...cuts, ...cutsOf(title, KICKER)].find(([site]) => isSite(site))?.[1] ?? title;
}

/** What a heading may show of a title: all of it, or what is left without a section, a kicker or the site. */
function partsOf(title: string): string[] {
  const ends = [title, ...[...cutsOf(title, SEPARATOR), ...cutsOf(title, KICKER)].map(([, after]) => after)];
  return ends.flatMap((end) => [end, ...[...cutsOf(end, SEPARATOR), ...cutsOf(end, CREDIT)].map(([before]) => before)]);
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu) ?? [];

/** The rest of a heading whose first words are a kicker, set apart in an element of their own. */
function withoutKicker(heading: Element, key: string, parts: Map<string, string>): string | undefined {
  const kicker = titleKey(heading.querySelector('span:not(:has(span)), small, em, strong')?.textContent ?? '');
  return kicker && key.startsWith(kicker) && kicker.length < key.length * 0.4
    ? parts.get(key.slice(kicker.length))
    : undefined;
}

function isLogo(heading: Element, document: Document): boolean {
  const link = heading.querySelector('a') ?? heading.closest('a');
  const leadsHome = link?.pathname === '/' && !link.search && document.location.pathname !== '/';
  return leadsHome || heading.matches('.site-title, #site-title, .blog-title, #logo, .logo, [rel~=home]');
}

export interface Headline {
  heading?: HTMLElement;
  title: string;
}

/**
 * `claimed` are the titles that the page gives itself, most trusted first. Only on an article may a heading in other
 * words take their place, since there they are written for search engines. Elsewhere it may head anything.
 */
export function findHeadline(
  claimed: string[],
  isSite: (words: string) => boolean,
  isArticle: boolean,
  document: Document,
): Headline {
  const titles = [...new Set(claimed)].filter((title) => title && !isSite(title));
  const own = titles.map((title) => withoutSiteName(title, isSite));
  const parts = new Map(
    titles
      .flatMap(partsOf)
      .reverse()
      .map((part) => [titleKey(part), part]),
  );
  const keys = own.map(titleKey).filter(Boolean);
  const known = new Set(wordsOf(`${own.join(' ')} ${document.location.pathname}`));
  const title = own[0] ?? claimed.find(Boolean) ?? '';

  /** A heading scores by how much of a title it shows, and more if it opens that title or is the page's main one. */
  const judge = (heading: HTMLElement): (Required<Headline> & { score: number })[] => {
    const text = tidyText(heading.textContent);
    const key = text.length > MAX_HEADING_LENGTH ? '' : titleKey(text);
    if (!key) return [];
    const isMain = heading.matches('h1, .entry-title, .post-title');
    const found = (score: number, words: string): (Required<Headline> & { score: number })[] =>
      isSite(text) || isLogo(heading, document) || heading.matches('nav *, [class*="breadcrumb" i]')
        ? []
        : [{ heading, title: words, score: score + (isMain ? 0.4 : 0) + (heading.checkVisibility() ? 0.2 : 0) }];

    const part = parts.get(key);
    const unkicked = part && withoutKicker(heading, key, parts);
    if (part) {
      const share = Math.min(1, key.length / Math.min(...keys.map(({ length }) => length)));
      const opens = keys.some((each) => each.startsWith(key));
      return share > 0.35 || (isMain && opens) ? found(0.5 + share + (opens ? 0.3 : 0), unkicked || part) : [];
    }
    // The heading has a kicker or a permalink beside the title.
    const within = own.find((each) => each.length > text.length / 2 && key.includes(titleKey(each)));
    if (within) return found(1.2, within);
    if (!isMain) return [];
    const words = wordsOf(text);
    const shared = words.filter((word) => known.has(word)).length / words.length;
    const isShortened = keys.some((each) => each.startsWith(key));
    if (shared >= 0.3) return found(shared, isArticle && words.length > 2 && !isShortened ? shownText(heading) : title);
    return isArticle && words.length > 1 ? found(0, title) : [];
  };

  for (const selector of HEADINGS) {
    const all = document.querySelectorAll<HTMLElement>(selector);
    // A menu may have more headings than are judged, and then the main one comes after them.
    const headings = new Set([...firstOf(all), ...firstOf(document.getElementsByTagName('h1'))]);
    const [best] = [...headings].flatMap(judge).sort((a, b) => b.score - a.score);
    if (best) return best;
  }
  return { title };
}

const firstOf = (elements: ArrayLike<HTMLElement>): HTMLElement[] =>
  Array.prototype.slice.call(elements, 0, MAX_HEADINGS);

/** `innerText` parts lines and leaves out what is hidden, but it also takes on the capitals of a style sheet. */
function shownText(heading: HTMLElement): string {
  // biome-ignore lint/performance/useDomNodeTextContent: The words that the reader sees are the ones wanted.
  const shown = tidyText(heading.innerText);
  return /\p{Ll}/u.test(shown) && getComputedStyle(heading).textTransform === 'none'
    ? shown
    : tidyText(heading.textContent);
}
