// Finds words that are written as a quote writes them, where the anchoring finds them as the markup has them. It lays
// out an element's text with formulas as TeX, exponents raised and the markers of notes left out, and keeps the node
// that each stretch stands for. In `10<sup>6</sup> cells<sup>[1]</sup> died`, "10⁶ cells died" is all of it.
import type { Span } from '@/lib/text/fold';
import { Matcher } from '@/lib/text/matching/matcher';
import { layoutOf } from './anchoring/walk';
import { isFormula, writeFormula } from './quote/formula';
import { isNoteMarker } from './quote/markers';
import { quoteText } from './quote/quote-text';

/** An element is selected whole or not at all. */
interface Stretch extends Span {
  node: Node;
}

/** What a quote has in the place of an element, unless that is its text. */
function writtenFor(element: Element): string | undefined {
  const isScript = element.matches('sup, sub');
  if (isNoteMarker(element, element.localName === 'sup')) return '';
  if (isFormula(element)) return writeFormula(element);
  if (!isScript) return undefined;
  const range = new Range();
  range.selectNode(element);
  return quoteText(range);
}

export class QuotedIndex {
  readonly matcher: Matcher;
  readonly #stretches: Stretch[] = [];
  #text = '';

  constructor(root: Element) {
    this.#read(root);
    // A note in the margin is no part of the sentence that it stands in, but has words of its own.
    for (const note of root.querySelectorAll('[role="doc-noteref"]')) {
      this.#text += '\n';
      for (const child of note.childNodes) this.#read(child);
    }
    this.matcher = new Matcher(this.#text);
  }

  #write(node: Node, words: string): void {
    if (words.trim()) this.#stretches.push({ node, start: this.#text.length, end: this.#text.length + words.length });
    this.#text += words;
  }

  #read(node: Node): void {
    const layout = layoutOf(node);
    if (node instanceof Text) this.#write(node, node.data.replaceAll('\n', ' '));
    if (!(node instanceof Element) || layout === 'hidden') return;
    const [opening, closing] = node.localName === 'q' ? '“”' : layout === 'block' ? '\n\n' : '';
    const written = writtenFor(node);
    this.#text += opening ?? '';
    if (written === undefined) for (const child of node.childNodes) this.#read(child);
    else this.#write(node, written);
    this.#text += closing ?? '';
  }

  rangeOf({ start, end }: Span): Range | undefined {
    const covered = this.#stretches.filter((stretch) => stretch.start < end && stretch.end > start);
    const [first, last] = [covered[0], covered.at(-1)];
    if (!first || !last) return undefined;
    const range = new Range();
    if (first.node instanceof Text) range.setStart(first.node, Math.max(0, start - first.start));
    else range.setStartBefore(first.node);
    if (last.node instanceof Text) range.setEnd(last.node, Math.min(end, last.end) - last.start);
    else range.setEndAfter(last.node);
    return range;
  }
}
