// What each kind of document does, as far as it needs no browser. The other parts of a kind are in the tables of
// page/ (a site's page), background/ (the worker), browser/ (tabs) and jobs/ (files). Every table has a row for each tag
// of the locator, so the compiler names all that a new kind must say.
import type { Capture, Doubt, Quote } from '@/lib/model/capture';
import type { Locator, LocatorOf } from '@/lib/model/locator';
import { linkToPage, pageFragment } from './pdf/page-link';
import { hasUnreadable } from './pdf/text/scripts';
import { isOpenable, type Linkable, linkToWords } from './web/text-fragment';

interface DocumentKind<Place> {
  /** The page or pages as they are cited, such as "12" or "xii–xiv". */
  pages(locator: Place): string | undefined;
  /** Where in the document, as a Web Annotation's fragment selector says it. */
  fragment?(locator: Place): { conformsTo: string; value: string } | undefined;
  link(passage: Linkable<Place>): string;
  /** Whether the script in a site's page paints its quotes. */
  isInSitePage: boolean;
  /** Who is taken to have written words of which nobody saw whose they were. */
  isByModel: boolean;
  /** What its reader can have got wrong in some words. */
  doubtIn?(text: string): Doubt | undefined;
}

function numberedPages({ page, lastPage, pageLabel }: Omit<LocatorOf<'none'>, 'kind'>): string | undefined {
  return pageLabel ?? (page && lastPage && lastPage !== page ? `${page}–${lastPage}` : page?.toString());
}

const SITE_PAGE: DocumentKind<LocatorOf<'web' | 'chat'>> = {
  pages: ({ pageLabel }) => pageLabel,
  link: linkToWords,
  isInSitePage: true,
  isByModel: false,
};

const KINDS: { [Kind in Locator['kind']]: DocumentKind<LocatorOf<Kind>> } = {
  web: SITE_PAGE,
  chat: { ...SITE_PAGE, isByModel: true },
  pdf: {
    pages: numberedPages,
    fragment: pageFragment,
    link: linkToPage,
    isInSitePage: false,
    isByModel: false,
    doubtIn: (text) => (hasUnreadable(text) ? 'unreadable' : undefined),
  },
  none: {
    pages: numberedPages,
    fragment: pageFragment,
    link: (passage) => linkToWords({ ...passage, locator: {} }),
    isInSitePage: false,
    isByModel: false,
  },
};

type Located = { locator: Locator };

const kindOf = ({ locator }: Located): DocumentKind<Locator> => KINDS[locator.kind];

/** Such as "p. 12" or "pp. 12–13", and empty where there is no page to cite. */
export function pagesOf(words: Located): string {
  const pages = kindOf(words).pages(words.locator);
  return pages ? `${pages.includes('–') ? 'pp.' : 'p.'} ${pages}` : '';
}

export function fragmentOf(words: Located): { conformsTo: string; value: string } | undefined {
  return kindOf(words).fragment?.(words.locator);
}

/** A link that shows the passage in any browser, without ARGUS. Nothing where it has no address. */
export function passageLink(passage: Linkable): string | undefined {
  return isOpenable(passage.url) ? kindOf(passage).link(passage) : undefined;
}

/** Whether a capture is for a page's script to paint, and not for a reader. */
export function isPaintedOnPage(capture: Capture): boolean {
  return capture.kind === 'quote' && kindOf(capture).isInSitePage;
}

/** Words that were pasted, or came through the menu, have no anchor, and nobody saw whose turn they were in. */
export function isByModel(quote: Quote): boolean {
  return quote.modelWritten ?? (!!quote.text && !quote.anchor && kindOf(quote).isByModel);
}

export function doubtIn(words: Located & { text: string }): Doubt | undefined {
  return kindOf(words).doubtIn?.(words.text);
}
