import { parseDate } from '@/lib/model/sources/dates';
import { parseByline } from '@/lib/model/sources/names';
import { type Description, tidy } from './description';

const BYLINES = [
  '[itemprop~="author"] [itemprop="name"]',
  '[itemprop~="author"]',
  'a[rel="author"]',
  '.byline .author',
  '.byline',
];
const DATE = '[itemprop~="datePublished"], time[pubdate], time.published';
const ELSEWHERE = 'aside, nav, [class*="comment" i]:not(body, article), [id*="comment" i], [class*="related" i]';
/** A longer one is a biography or a dateline. */
const MAX_BYLINE_LENGTH = 120;

/** The byline and date that are marked as such in the page itself, for pages whose tags give none. */
export function pageMarkup(document: Document): Description {
  // One search of the page for all of them, since a key press waits for it.
  const candidates = [...document.querySelectorAll([...BYLINES, DATE].join())];
  const marked = (selector: string): Element | undefined =>
    candidates
      .filter((element) => element.matches(selector))
      .slice(0, 20)
      .find((element) => !element.closest(ELSEWHERE));
  const contentOf = (element?: Element): string =>
    tidy(element?.getAttribute('content') ?? element?.getAttribute('datetime') ?? element?.textContent ?? '');

  const byline = BYLINES.map((selector) => contentOf(marked(selector))).find(Boolean) ?? '';
  const isNames = byline.length <= MAX_BYLINE_LENGTH && !/\d/.test(byline);
  return {
    csl: {
      author: isNames ? parseByline(byline.replace(/ edited by .*/i, '')) : [],
      issued: parseDate(contentOf(marked(DATE))),
    },
  };
}
