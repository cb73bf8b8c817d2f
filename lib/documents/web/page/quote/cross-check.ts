// A second, simple reading of a selection, against which the quote is checked before it is saved. Only letters are
// compared. For `Naps<sup><a href="#note-1">1</a></sup> help`, the reader says that it left the marker out, so the
// letters of "Naps help" are expected, and a quote with one more or less is doubted.
import { lettersOf } from '@/lib/text/letters';
import type { SelectedRange } from '../dom/selected-range';
import type { Departures } from './read-range';

/** The text of a range in the order of its own tree, with each departure in the place of its node. */
function expectedParts(range: Range, { written }: Departures): string[] {
  const parts: string[] = [];
  const root = range.commonAncestorContainer;
  for (let around: Node | null = root; around; around = around.parentNode) {
    if (written.has(around)) return [written.get(around) ?? ''];
  }
  const { startContainer, startOffset, endContainer, endOffset } = range;
  const holdsEnd = (node: Node): boolean => node.contains(endContainer);
  const stop = endContainer instanceof CharacterData ? null : endContainer.childNodes[endOffset];
  const after = (from: Node): Node | null => {
    let node = from;
    while (!node.nextSibling && node !== root && node !== endContainer) node = node.parentNode as Node;
    return node === root || node === endContainer ? null : node.nextSibling;
  };
  let node: Node | null =
    startContainer instanceof CharacterData
      ? startContainer
      : (startContainer.childNodes[startOffset] ?? after(startContainer));
  // The range may start inside something that was left out, or written as a whole.
  for (let around: Node | null = startContainer; around && around !== root; around = around.parentNode) {
    if (written.has(around)) node = around;
  }
  while (node && node !== stop) {
    const instead = written.get(node);
    if (instead !== undefined) parts.push(instead);
    else if (node instanceof Text)
      parts.push(
        node.data.slice(node === startContainer ? startOffset : 0, node === endContainer ? endOffset : undefined),
      );
    if (instead !== undefined && holdsEnd(node)) break;
    node = (instead === undefined && node.firstChild) || after(node);
  }
  return parts;
}

/**
 * Whether a quote has the letters that its selection held at the press, less what was left out on purpose. It reads the
 * range afresh, and shares no code with the reader of the quote.
 */
export function matchesSelection(quote: string, { range, raw }: SelectedRange, departures: Departures): boolean {
  const letters = lettersOf(quote);
  // No range reaches from one shadow tree into another, so there only the two ends can be read.
  if (!(range instanceof Range)) {
    const { startContainer, startOffset, endContainer, endOffset } = range;
    const ends = [
      [startContainer, startOffset, undefined],
      [endContainer, 0, endOffset],
    ] as const;
    return (
      departures.written.size > 0 ||
      ends.every(([node, from, to]) => letters.includes(lettersOf(node.nodeValue?.slice(from, to) ?? '')))
    );
  }
  if (raw !== undefined && lettersOf(String(range)) !== lettersOf(raw)) return false;
  const parts = expectedParts(range, departures).map(lettersOf);
  // A shadow tree adds its own words, and draws the page's in an order of its own.
  return departures.hasShadow ? parts.every((part) => letters.includes(part)) : letters === parts.join('');
}
