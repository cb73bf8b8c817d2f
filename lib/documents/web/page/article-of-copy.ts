// A copy can come from a backup or a synced folder, so its file is cleaned again each time that it is shown.
import DOMPurify, { type Config } from 'dompurify';
import { pageKey } from '@/lib/model/page-key';
import { GAP_CLASS } from './copy/vocabulary';

const LEFT_OUT = 'A part of the page is left out here';

/** What DOMPurify puts before each id, so that none can stand in for a property of the document. */
const ID_PREFIX = 'user-content-';

const SHOWN = {
  USE_PROFILES: { html: true, mathMl: true },
  // A formula's own TeX is in these.
  ADD_TAGS: ['semantics', 'annotation'],
  FORBID_TAGS:
    'style form input textarea select button dialog template audio video source track map area canvas marquee main mglyph'.split(
      ' ',
    ),
  ADD_FORBID_CONTENTS: ['textarea', 'select', 'dialog', 'annotation-xml'],
  ADD_ATTR: ['alttext'],
  FORBID_ATTR:
    'style class srcset background poster tabindex popover download color bgcolor face mathcolor mathbackground'.split(
      ' ',
    ),
  ALLOW_DATA_ATTR: false,
  SANITIZE_NAMED_PROPS: true,
  RETURN_DOM_FRAGMENT: true,
} satisfies Config;

/** A link to a place in the page stays in the copy or is no link, and any other opens in a tab of its own. */
function redirect(link: Element, pageUrl: string, ids: Set<string>): void {
  const target = URL.parse(link.getAttribute('href') ?? '', pageUrl);
  link.removeAttribute('href');
  if (!target || link.localName !== 'a') return;
  const place = `#${ID_PREFIX}${target.hash.slice(1)}`;
  if (pageKey(target.href) === pageKey(pageUrl)) {
    if (ids.has(place)) link.setAttribute('href', place);
  } else if (/^(https?|mailto):$/.test(target.protocol)) {
    link.setAttribute('href', target.href);
    link.setAttribute('target', '_blank');
    link.setAttribute('rel', 'noreferrer');
  }
}

/** The article of a copy's file, with nothing in it that runs, loads or takes input. */
export function articleOfCopy(html: string, pageUrl: string): HTMLElement {
  const parsed = new DOMParser().parseFromString(html, 'text/html');
  for (const gap of parsed.querySelectorAll(`hr.${GAP_CLASS}`)) gap.setAttribute('title', LEFT_OUT);
  // It belongs to a document that loads nothing, until it is put into this one.
  const content = DOMPurify.sanitize(parsed.body.innerHTML, SHOWN) ?? new DocumentFragment();
  for (const element of content.querySelectorAll('[src]')) {
    if (!element.matches('img[src^="data:image/"]')) element.removeAttribute('src');
  }
  for (const picture of content.querySelectorAll('img:not([alt])')) picture.setAttribute('alt', '');
  const ids = new Set([...content.querySelectorAll('[id]')].map(({ id }) => new URL(`#${id}`, location.href).hash));
  for (const link of content.querySelectorAll('[href]')) redirect(link, pageUrl, ids);
  // These scroll sideways where they are too wide.
  for (const wide of content.querySelectorAll('table, math[display="block"]')) wide.setAttribute('tabindex', '0');

  const article = document.createElement('div');
  const { lang, dir } = parsed.documentElement;
  Object.assign(article, { lang, dir: dir || 'auto' });
  article.append(content);
  return article;
}

/** Whether a range has words on both sides of a place where its copy leaves a part of the page out. */
export function joinsPartsOfCopy(article: Element, range: Range): boolean {
  return [...article.querySelectorAll(`hr[title="${LEFT_OUT}"]`)].some((gap) => {
    const [before, after] = [range.cloneRange(), range.cloneRange()];
    before.setEndBefore(gap);
    after.setStartAfter(gap);
    return [before, after].every((side) => String(side).trim());
  });
}
