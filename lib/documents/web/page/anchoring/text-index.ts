// Flattens the text that a page shows into one string, and remembers which text node each stretch came from. In
// `<p>Naps <b>help</b></p>`, a match of "ps he" in the string becomes a range from offset 2 of the first node to offset
// 2 of the second.
import type { Span } from '@/lib/text/fold';
import type { TimeSlice } from './time-slice';
import { FORWARD, shownText, walk } from './walk';

/** The text of one node, without the white space around it: on many pages, that is most of the characters. */
interface Piece {
  node: Text;
  data: string;
  /** Where the piece starts in its node, in the index's text, and in the root's `textContent`. */
  indent: number;
  start: number;
  position: number;
}

/** The text that a page shows, with a line feed between blocks, and the node that each character came from. */
export interface TextIndex {
  text: string;
  pieces: Piece[];
}

const STEPS_PER_CLOCK_READING = 256;

export async function indexText(root: Element, slice: TimeSlice): Promise<TextIndex> {
  const pieces: Piece[] = [];
  let [text, position, steps, shadowDepth] = ['', 0, 0, 0];
  for (const { node, layout, leaving } of walk(root, root, FORWARD)) {
    if (layout === 'block') text += '\n';
    else if (layout === 'text') {
      const { data } = node as Text;
      const indent = data.length - data.trimStart().length;
      const words = data.slice(indent).trimEnd();
      if (indent > 0) text += ' ';
      if (words) {
        pieces.push({ node: node as Text, data, indent, start: text.length, position: position + indent });
        text += shownText(node as Text, words) + (indent + words.length < data.length ? ' ' : '');
      }
      if (shadowDepth === 0) position += data.length;
    } else if (node.nodeType === Node.DOCUMENT_FRAGMENT_NODE) shadowDepth += leaving ? -1 : 1;
    else if (layout === 'hidden' && !leaving && shadowDepth === 0) position += node.textContent?.length ?? 0;
    if (++steps % STEPS_PER_CLOCK_READING === 0 && slice.isOver) await slice.giveWay();
  }
  return { text, pieces };
}

/** The index of the last piece that starts at or before `offset`. */
function pieceAt(pieces: Piece[], measure: 'start' | 'position', offset: number): number {
  let [low, high] = [0, pieces.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((pieces[middle]?.[measure] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Turns an offset in the root's `textContent` into one in the index's text. */
export function offsetOfPosition({ pieces }: TextIndex, position: number): number {
  const piece = pieces[pieceAt(pieces, 'position', position)];
  return piece ? piece.start + Math.min(position - piece.position, piece.data.trim().length) : 0;
}

/** The range of a span, or nothing if the page has changed that text since it was indexed. */
export function rangeOf({ pieces }: TextIndex, { start, end }: Span): Range | undefined {
  const covered = pieces.slice(pieceAt(pieces, 'start', start), pieceAt(pieces, 'start', end - 1) + 1);
  const [first, last] = [covered[0], covered.at(-1)];
  if (!first || !last || covered.some(({ node, data }) => !node.parentNode || node.data !== data)) return undefined;
  const range = first.node.ownerDocument.createRange();
  // A range lies in one tree, so an end inside a shadow root moves out to that root's host.
  const [starts, ends] = [hostsOf(first.node), hostsOf(last.node)];
  const opening = starts.find((node) => ends.some((other) => other.getRootNode() === node.getRootNode()));
  const closing = ends.find((node) => node.getRootNode() === opening?.getRootNode());
  if (!opening || !closing) return undefined;
  if (opening === first.node) range.setStart(opening, start - first.start + first.indent);
  else range.setStartBefore(opening);
  if (closing === last.node) range.setEnd(closing, end - last.start + last.indent);
  else range.setEndAfter(closing);
  return range;
}

/** A node, and the hosts of the shadow roots around it from the inside out. */
function hostsOf(node: Node): Node[] {
  const tree = node.getRootNode();
  const host = tree.nodeType === Node.DOCUMENT_FRAGMENT_NODE && (tree as ShadowRoot).host;
  return host ? [node, ...hostsOf(host)] : [node];
}
