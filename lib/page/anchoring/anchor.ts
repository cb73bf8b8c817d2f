import type { Anchor } from '@/lib/model/anchor';
import type { Span } from '@/lib/model/fold';
import { Matcher } from '@/lib/model/matching/matcher';
import { Pacer } from './pacer';
import { readRange } from './range-text';
import { findRivals } from './rivals';
import { indexText, offsetOfPosition, rangeOf } from './text-index';

export type Location = { state: 'exact' | 'changed'; range: Range } | { state: 'missing' };

/** The page runs between slices of the search, and may replace a passage just as it is found. */
const MAX_ATTEMPTS = 3;

function positionOf(root: Element, range: AbstractRange): Span {
  const measured = root.ownerDocument.createRange();
  measured.setStart(root, 0);
  measured.setEnd(range.startContainer, range.startOffset);
  const start = measured.toString().length;
  measured.collapse();
  measured.setEnd(range.endContainer, range.endOffset);
  return { start, end: start + measured.toString().length };
}

/** Describes a range of `root`, or of shadow roots inside it, so that `locateAll` can find it again. */
export function describeRange(root: Element, range: AbstractRange): Anchor {
  const quote = readRange(root, range);
  // `textContent`, in which positions count, leaves shadow roots out.
  const isInText = root.contains(range.startContainer) && root.contains(range.endContainer);
  if (!quote.exact || !isInText) return { version: 1, ...quote };
  const placed = { ...quote, position: positionOf(root, range) };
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
