// Ties a quote to its place in a page, and finds that place again. An anchor is the quote's text with a little of the
// text on each side, and no path through the DOM, so it outlives a redesign. Selecting "improved" in `<p>Naps
// <b>improved</b> recall.</p>` gives the prefix "Naps ", the exact text "improved" and the suffix " recall.". To locate
// it, the page's shown text is indexed, lib/text/matching finds the words, and the index turns them back into a range.
import type { Anchor } from '@/lib/model/anchor';
import { Matcher } from '@/lib/text/matching/matcher';
import { findLookAlikes } from './look-alikes';
import { createMarkReader, hasMarks, marksOf } from './marks';
import { markedText, rangeText } from './range-text';
import { rawTextAround } from './raw-text';
import { indexText, offsetOfPosition, rangeOf } from './text-index';
import { TimeSlice } from './time-slice';

export type Location = { state: 'exact' | 'changed'; range: Range } | { state: 'missing' };

/** The page runs between slices of the search, and may replace a passage just as it is found. */
const MAX_ATTEMPTS = 3;

/** Describes a range of `root`, or of shadow roots inside it, so that `locateAll` can find it again. */
export function describeRange(root: Element, range: AbstractRange): Anchor {
  const [quote, marked] = [rangeText(root, range), markedText(root, range)];
  const anchor: Anchor = { version: 2, ...quote, ...(marked !== quote.exact && { marked }) };
  // `textContent`, in which positions count, leaves shadow roots out.
  const isInText = root.contains(range.startContainer) && root.contains(range.endContainer);
  const raw = quote.exact && isInText ? rawTextAround(root, range) : undefined;
  return raw
    ? { ...anchor, ...(raw.isFromStart && { position: raw.own }), rivals: findLookAlikes(root, raw, quote) }
    : anchor;
}

/** Finds each anchor in the text that `root` shows. It never holds the page up for long. */
export async function locateAll(root: Element, anchors: Anchor[]): Promise<Location[]> {
  const locations = anchors.map((): Location => ({ state: 'missing' }));
  const slice = new TimeSlice();
  let pending = [...anchors.entries()];
  for (let attempt = 0; attempt < MAX_ATTEMPTS && pending.length > 0; attempt++) {
    const index = await indexText(root, slice);
    if (slice.isOver) await slice.giveWay();
    const matcher = new Matcher(index.text);
    const markOf = createMarkReader();
    const isMarkedAnew = ({ version, marked, exact }: Anchor, range: Range): boolean =>
      (version === 2 || marked !== undefined) &&
      marksOf(marked ?? exact) !== marksOf(hasMarks(range, markOf) ? markedText(root, range, markOf) : exact);
    const overtaken: typeof pending = [];
    for (const [place, anchor] of pending) {
      if (slice.isOver) await slice.giveWay();
      const match = matcher.find(anchor, offsetOfPosition(index, anchor.position?.start ?? 0));
      const range = match && rangeOf(index, match);
      if (match && range) locations[place] = { state: isMarkedAnew(anchor, range) ? 'changed' : match.state, range };
      else if (match) overtaken.push([place, anchor]);
    }
    pending = overtaken;
  }
  return locations;
}
