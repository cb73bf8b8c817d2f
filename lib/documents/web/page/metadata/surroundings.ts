// Collects the short texts that stand around an article's heading and at its foot, where its byline and date are. From
// "<h1>On naps</h1><p>By <a>Ann Author</a></p><figure>…</figure><p>A long paragraph…</p>" come "By" and "Ann Author".

import { tidyText } from '@/lib/sources/description';

/** The words of one text node. They are empty where running text was left out. */
export interface Snippet {
  text: string;
  element: Element;
}

export interface Surroundings {
  below: Snippet[];
  above: Snippet[];
  /** What the article itself marks as details about it, wherever in it they are. This search is the slowest, so it waits to be asked for. */
  foot: () => Snippet[];
}

/** Parts of a page that speak of other works and other people, by the names that sites give them. */
const OTHER_PART =
  /comment(?!ary)|kommentare|related|recommend|sidebar|breadcrumb|copyright|(photo|image|img|media|video|wp)[-_]*(credit|caption)|masthead|newsletter|weather|(^|\s)(widget|teaser|respond|menu|ticker)(\s|$)/i;
const DETAILS = /meta|byline|author|info/i;
const UNREAD = /^(script|style|noscript|template|svg|select|textarea|iframe|video|figcaption|blockquote|pre|h1)$/;
const ARTICLE = 'article, .hentry, .h-entry, .post, [itemtype$="Article"], [itemtype$="Posting"]';
const FOOT =
  'footer, time, .entry-meta, .entry-utility, .entry-footer, .post-meta, .postmeta, .postmetadata, .post-footer, .post-info, .meta, .posted, .submitted, .author, .post-author, .author-name, .date, .post-date';

const MAX_SNIPPET_LENGTH = 130;
const MAX_PARAGRAPH_LENGTH = 220;
/** A summary and its repeat for small screens may come before the byline. */
const MAX_PARAGRAPHS = 3;
const MAX_STEPS = 600;

/** What a site calls an element. */
export const labelsOf = (element: Element): string => `${element.getAttribute('class') ?? ''} ${element.id}`;

function isOtherPart(element: Element, heading?: Element): boolean {
  if (heading && element.contains(heading)) return false;
  const { localName } = element;
  if (
    localName === 'nav' ||
    (localName === 'figure' && !DETAILS.test(labelsOf(element))) ||
    (localName === 'aside' && !DETAILS.test(labelsOf(element)))
  )
    return true;
  if (localName === 'article' || localName === 'li') {
    const isTeaser = element.querySelector(':is(h2, h3, h4) > a, a > :is(h2, h3, h4)');
    if (isTeaser && element.textContent.length < 1000) return true;
    if (localName === 'article') return /(^|\s)(comment|teaser)/.test(labelsOf(element));
  }
  return localName !== 'body' && localName !== 'html' && OTHER_PART.test(labelsOf(element));
}

/** Whether an element is in a comment, a teaser or a side bar. What holds the article's heading is none of these. */
export function isElsewhere(element: Element | null, heading?: Element): boolean {
  if (!element || element.contains(heading ?? null)) return false;
  return isOtherPart(element, heading) || isElsewhere(element.parentElement, heading);
}

/** Up to `limit` snippets from `start` on, without leaving `root`. They come nearest first. */
function walk(start: Node, root: Element, heading: Element, limit: number, isUpwards = false): Snippet[] {
  const [sibling, child] = isUpwards
    ? (['previousSibling', 'lastChild'] as const)
    : (['nextSibling', 'firstChild'] as const);
  const after = (node: Node | null): Node | null =>
    node && node !== root ? (node[sibling] ?? after(node.parentNode)) : null;
  const isSkipped = (element: Element): boolean =>
    element === heading ||
    UNREAD.test(element.localName) ||
    isOtherPart(element, heading) ||
    (isUpwards && element.matches('header, #header, .header, [role=banner]') && !element.closest(ARTICLE));

  const snippets: Snippet[] = [];
  let paragraphs = 0;
  let node: Node | null = start === root ? root[child] : after(start);
  for (let step = 0; node && step < MAX_STEPS && snippets.length < limit && paragraphs < MAX_PARAGRAPHS; step++) {
    const isParagraph = node.nodeName === 'P' && tidyText(node.textContent ?? '').length > MAX_PARAGRAPH_LENGTH;
    const text = node instanceof Text ? tidyText(node.data) : '';
    const element = node.parentElement ?? root;
    if ((isParagraph && node instanceof Element && !DETAILS.test(labelsOf(node))) || text.length > MAX_SNIPPET_LENGTH) {
      paragraphs += isUpwards ? MAX_PARAGRAPHS : 1;
      snippets.push({ text: '', element });
      node = after(node);
    } else {
      if (text && element.checkVisibility()) snippets.push({ text, element });
      node = (node instanceof Element && !isSkipped(node) && node[child]) || after(node);
    }
  }
  return snippets;
}

export function surroundingsOf(heading: Element | undefined): Surroundings {
  if (!heading) return { below: [], above: [], foot: () => [] };
  const { body } = heading.ownerDocument;
  const article = heading.parentElement?.closest(ARTICLE);
  const details = (): Element[] =>
    [...(article?.querySelectorAll(FOOT) ?? [])].slice(0, 12).filter((element) => !isElsewhere(element, heading));
  return {
    below: walk(heading, body, heading, 30),
    above: walk(heading, body, heading, 8, true).reverse(),
    foot: () => details().flatMap((element) => [...walk(element, element, heading, 12), { text: '', element }]),
  };
}
