import { parseWebByline } from '@/lib/sources/byline';
import { parseDate } from '@/lib/sources/dates';
import { type Description, tidyText } from '@/lib/sources/description';
import { isElsewhere } from './surroundings';
import { writtenDates } from './written-dates';

const BYLINES = [
  '[itemprop~="author"] [itemprop="name"]',
  '[itemprop~="author"]',
  'a[rel="author"]',
  '.author.vcard .fn',
  '.post-author .fn',
  '.p-author',
  '.byline .author',
  '.byline',
];
const DATE = '[itemprop~="datePublished"], time[pubdate], time.published, abbr.published, .dt-published';
/** A longer one is a biography or a dateline. */
const MAX_BYLINE_LENGTH = 120;

const contentOf = (element?: Element): string =>
  tidyText(element?.getAttribute('content') ?? element?.getAttribute('datetime') ?? element?.textContent ?? '');

/** The first of these, and those that follow it with no more than a comma or an "and" between. */
function sideBySide(elements: Element[]): Element[] {
  const apart = elements.findIndex((element, index) => {
    const last = elements[index - 1];
    if (!last) return false;
    const between = new Range();
    between.setStartAfter(last);
    between.setEndBefore(element);
    return last.contains(element) || !/^(and|und|et|y)?$/.test(between.toString().replace(/[\s,;&·|]+/g, ''));
  });
  return apart < 0 ? elements : elements.slice(0, apart);
}

/** The byline and date that are marked as such in the page itself, for pages whose tags give none. */
export function pageMarkup(document: Document, heading?: Element): Description {
  // One search of the page for all of them, since a key press waits for it.
  const candidates = [...document.querySelectorAll([...BYLINES, DATE].join())];
  const marked = (selector: string): Element[] =>
    candidates
      .filter((element) => element.matches(selector))
      .slice(0, 20)
      .filter((element) => !isElsewhere(element, heading) && !element.closest('h1'));

  const bylines = BYLINES.map((selector) => sideBySide(marked(selector)).map(contentOf)).find(([first]) => first) ?? [];
  const names = [...new Set(bylines)].filter((byline) => byline.length <= MAX_BYLINE_LENGTH && !/\d/.test(byline));
  const [dated] = marked(DATE);
  const date = dated?.matches('abbr[title]') ? tidyText(dated.getAttribute('title') ?? '') : contentOf(dated);
  return {
    csl: {
      author: names.flatMap((byline) => parseWebByline(byline.replace(/ edited by .*/i, ''))),
      issued: writtenDates(date, document.documentElement.lang)[0]?.issued ?? parseDate(date),
    },
  };
}
