import type { Span } from '@/lib/text/fold';
import { untilChanged } from '../dom/until-changed';

/** Characters read on each side of a quote. Few pages are longer, and a key press must not wait for those. */
const REACH = 750_000;

/** A stretch of a root's `textContent`, shown or not, with the node that each part of it is in. */
export interface RawText {
  text: string;
  nodes: Text[];
  /** Where each node starts in `text`. The first may start before it. */
  starts: number[];
  isFromStart: boolean;
  isWhole: boolean;
}

function readAround(root: Node, from: Text, offset: number): RawText {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const gather = (passed: number, step: () => Node | null): [Text[], number] => {
    const found: Text[] = [];
    let length = passed;
    walker.currentNode = from;
    for (let node = step(); node?.nodeType === Node.TEXT_NODE; node = step()) {
      if (length > REACH) break;
      found.push(node as Text);
      length += (node as Text).length;
    }
    return [found, length];
  };
  const [before, lengthBefore] = gather(offset, () => walker.previousNode());
  const [after, lengthAfter] = gather(from.length - offset, () => walker.nextNode());
  const nodes = [...before.reverse(), from, ...after];
  const cut = Math.max(0, lengthBefore - REACH);
  let start = -cut;
  const starts = nodes.map(({ length }) => (start += length) - length);
  const text = nodes.map((node, index) => node.substringData(index === 0 ? cut : 0, 2 * REACH)).join('');
  return { text, nodes, starts, isFromStart: cut === 0, isWhole: cut === 0 && lengthAfter <= REACH };
}

const keptFor = untilChanged((): { whole?: RawText } => ({}));

/** The first text at or after a boundary, or else the very end of the last. */
function textAt(root: Node, container: Node, offset: number): [Text, number] | undefined {
  if (container.nodeType === Node.TEXT_NODE) return [container as Text, offset];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const next = container.childNodes[offset];
  if (next?.nodeType === Node.TEXT_NODE) return [next as Text, 0];
  let last = container;
  while (!next && last.lastChild) last = last.lastChild;
  if (!next && last.nodeType === Node.TEXT_NODE) return [last as Text, (last as Text).length];
  walker.currentNode = next ?? last;
  if (walker.nextNode()) return [walker.currentNode as Text, 0];
  const before = walker.previousNode() as Text | null;
  return before?.nodeType === Node.TEXT_NODE ? [before, before.length] : undefined;
}

/** The raw text around a range of `root`, and the range's place in it. */
export function rawTextAround(root: Node, range: AbstractRange): (RawText & { own: Span }) | undefined {
  const first = textAt(root, range.startContainer, range.startOffset);
  if (!first) return undefined;
  const kept = keptFor(root);
  const raw = kept.whole ?? readAround(root, ...first);
  if (raw.isWhole) kept.whole = raw;
  const measured = (root.ownerDocument ?? document).createRange();
  measured.setStart(range.startContainer, range.startOffset);
  measured.setEnd(range.endContainer, range.endOffset);
  const start = (raw.starts[raw.nodes.indexOf(first[0])] ?? 0) + first[1];
  return { ...raw, own: { start, end: start + String(measured).length } };
}
