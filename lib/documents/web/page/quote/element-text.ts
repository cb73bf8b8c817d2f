import { quoteText } from './quote-text';

const UNREAD = '.sr-only, .cdk-visually-hidden, button';

/** Those that lie in none of the others, in the order of the page. */
export function outermost(elements: Iterable<Element>): Element[] {
  const kept: Element[] = [];
  for (const element of elements) if (!kept.at(-1)?.contains(element)) kept.push(element);
  return kept;
}

/** As a quote of all of it would read, without what is for screen readers and without whatever else `skipped` selects. */
export function elementText(element: Element, skipped = UNREAD): string {
  const range = new Range();
  range.setStart(element, 0);
  let text = '';
  for (const unread of outermost(element.querySelectorAll(`${UNREAD}, ${skipped}`))) {
    range.setEndBefore(unread);
    text += quoteText(range) + (getComputedStyle(unread).display === 'block' ? '\n\n' : ' ');
    range.setStartAfter(unread);
  }
  range.setEnd(element, element.childNodes.length);
  return (text + quoteText(range)).replace(/\n\s*\n\s*\n/g, '\n\n').trim();
}
