// A page can change a quote's meaning and leave its characters alone: by striking words out, or by lowering the 6 of 10⁶.
import { lettersOf } from '@/lib/text/letters';
import { writeScript } from '@/lib/text/scripts';
import { isNoteMarker } from '../quote/markers';

export type TextMark = 'struck' | 'raised' | undefined;

/** Tells how an element's text is set. It remembers, so use one for a single look at the page. */
export function createMarkReader(): (element: Element | null) => TextMark {
  const known = new Map<Element, TextMark>();
  return (element) => {
    const unread: Element[] = [];
    let around = element;
    for (; around && !known.has(around); around = around.parentElement) unread.push(around);
    let mark = around ? known.get(around) : undefined;
    for (const each of unread.reverse()) {
      const { textDecorationLine, verticalAlign } = getComputedStyle(each);
      if (textDecorationLine.includes('line-through')) mark = 'struck';
      else if (!mark && (each.localName === 'sup' || verticalAlign === 'super') && !isNoteMarker(each, true))
        mark = 'raised';
      known.set(each, mark);
    }
    return mark;
  };
}

/** `text` as it reads after `before`, with its mark written in. Only a number's exponent changes what the digits say. */
export function withMark(before: string, text: string, mark: TextMark): string {
  if (mark === 'struck') return text.replace(/\S(.*\S)?/s, '~~$&~~');
  const isExponent = mark === 'raised' && /[\d⁻⁺]$/.test(before.slice(-1)) && /^[-−+]?\d*$/.test(text);
  return isExponent ? writeScript(text, 'super', '') : text;
}

export function hasMarks(range: Range, markOf: (element: Element | null) => TextMark): boolean {
  const walker = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  walker.currentNode = range.startContainer;
  for (
    let node: Node | null = range.startContainer;
    node;
    node = node === range.endContainer ? null : walker.nextNode()
  ) {
    if (markOf(node.parentElement)) return true;
    if (!(range.endContainer instanceof Text) && !range.intersectsNode(node)) break;
  }
  return false;
}

/** Equal for two writings of one passage that strike the same words and raise the same digits. */
export function marksOf(marked: string): string {
  const struck = marked.split('~~').filter((_, index) => index % 2 === 1);
  return [lettersOf(struck.join('')), ...(marked.replaceAll('~~', '').match(/(?<=\d)[⁻⁺]?[⁰¹²³⁴-⁹]+/g) ?? [])].join();
}
