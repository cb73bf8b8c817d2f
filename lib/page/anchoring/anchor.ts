import type { Anchor } from '@/lib/model/anchor';
import { Matcher } from '@/lib/model/matching/matcher';
import { Pacer } from './pacer';
import { readRange } from './range-text';
import { findRivals } from './rivals';
import { indexText, offsetOfPosition, rangeOf } from './text-index';

export type Location = { state: 'exact' | 'changed'; range: Range } | { state: 'missing' };

/** The page runs between slices of the search, and may replace a passage just as it is found. */
const MAX_ATTEMPTS = 3;

/** How much of `root.textContent` comes before a boundary. */
function positionOf(root: Element, container: Node, offset: number): number {
  const before = root.ownerDocument.createRange();
  before.setStart(root, 0);
  before.setEnd(container, offset);
  return before.toString().length;
}

/** Describes a range of `root`, or of shadow roots inside it, so that `locateAll` can find it again. */
export function describeRange(root: Element, range: AbstractRange): Anchor {
  const quote = readRange(root, range);
  const { startContainer, startOffset, endContainer, endOffset } = range;
  // `textContent`, in which positions count, leaves shadow roots out.
  if (!quote.exact || !root.contains(startContainer) || !root.contains(endContainer)) return { version: 1, ...quote };
  const [start, end] = [positionOf(root, startContainer, startOffset), positionOf(root, endContainer, endOffset)];
  const placed = { ...quote, position: { start, end } };
  return { version: 1, ...placed, rivals: findRivals(root, placed) };
}

/** Finds each anchor in the text that `root` shows. It never holds the page up for long. */
export async function locateAll(root: Element, anchors: Anchor[]): Promise<Location[]> {
  const locations = anchors.map((): Location => ({ state: 'missing' }));
  const pacer = new Pacer();
  let pending = [...anchors.entries()];
  for (let attempt = 0; attempt < MAX_ATTEMPTS && pending.length > 0; attempt++) {
    const index = await indexText(root, pacer);
    if (pacer.isDue) await pacer.giveWay();
    const matcher = new Matcher(index.text);
    const overtaken: typeof pending = [];
    for (const [place, anchor] of pending) {
      if (pacer.isDue) await pacer.giveWay();
      const match = matcher.find(anchor, offsetOfPosition(index, anchor.position?.start ?? 0));
      const range = match && rangeOf(index, match);
      if (match && range) locations[place] = { state: match.state, range };
      else if (match) overtaken.push([place, anchor]);
    }
    pending = overtaken;
  }
  return locations;
}
