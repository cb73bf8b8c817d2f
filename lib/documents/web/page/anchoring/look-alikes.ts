// Notes, when a quote is taken, whether the page has the same or similar words elsewhere, so that a copy is not taken
// for the quote once the quote itself is gone. Up to twelve samples of the quote are sought in one pass. A place with
// all of them is the `same`, and one with a third is `similar`. If an abstract repeats the selected sentence, the
// anchor's `rivals.same` says how well the abstract's context agrees, and a later match must do better.
import type { Anchor } from '@/lib/model/anchor';
import { fold, type Span } from '@/lib/text/fold';
import { agreement } from '@/lib/text/matching/context';
import type { RawText } from './raw-text';
import { hiddenAncestor } from './walk';

const PROBE_LENGTH = 12;
const MAX_PROBES = 12;
/** A passage with this share of a quote's probes could later be taken for the quote, edited. */
const SIMILAR = 1 / 3;
/** These two bound the cost of a key press on a page that repeats itself. */
const MAX_HITS = 3000;
const MAX_MEASURED = 150;
/** Enough raw text for a context, although much of it may be indentation. */
const SURROUNDINGS = 400;

interface Place extends Span {
  probes: Set<number>;
}

const squeeze = (text: string): string => text.replace(/\s/g, '');
const patternOf = (sample: string): string => sample.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s/g, '\\s*');

/** Where each sample starts outside `own`, whatever its white space. One pass over a long text serves them all. */
function findSamples(text: string, samples: string[], own: Span): number[][] {
  const searches = samples.map((sample) => ({ sample, signs: squeeze(sample), hits: [] as number[] }));
  // Of those that start at one place, the longest must match: the others are its beginnings.
  let open = searches.filter(({ signs }) => signs).sort((a, b) => b.signs.length - a.signs.length);
  const patternOfOpen = (): RegExp => new RegExp(open.map(({ sample }) => patternOf(sample.trim())).join('|'), 'g');
  let pattern = patternOfOpen();
  for (let from = 0; open.length > 0; ) {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (!match) break;
    const isOwn = match.index >= own.start && match.index < own.end;
    from = isOwn ? own.end : match.index + 1;
    if (isOwn) continue;
    const found = squeeze(match[0]);
    for (const { signs, hits } of open) if (found.startsWith(signs)) hits.push(match.index);
    const stillOpen = open.filter(({ hits }) => hits.length < MAX_HITS / samples.length);
    if (stillOpen.length === open.length) continue;
    open = stillOpen;
    pattern = patternOfOpen();
  }
  return searches.map(({ hits }) => hits);
}

/** Places outside `own` that hold samples of the quote, each with the share of the samples that it holds. */
function placesLike(text: string, exact: string, own: Span): (Span & { share: number })[] {
  const count = Math.min(MAX_PROBES, Math.ceil(exact.length / PROBE_LENGTH));
  const length = Math.min(PROBE_LENGTH, Math.floor(exact.length / count));
  const offsets = Array.from({ length: count }, (_, probe) =>
    Math.round((probe * (exact.length - length)) / Math.max(1, count - 1)),
  );
  const hits = findSamples(
    text,
    offsets.map((offset) => exact.slice(offset, offset + length)),
    own,
  );
  const places: Place[] = [];
  for (const [probe, offset] of offsets.entries()) {
    const earlier = [...places];
    for (const index of hits[probe] ?? []) {
      const start = index - offset;
      const place = earlier.find((each) => Math.abs(each.start - start) <= PROBE_LENGTH + exact.length / 4);
      if (place) Object.assign(place, { end: start + exact.length }).probes.add(probe);
      else places.push({ start, end: start + exact.length, probes: new Set([probe]) });
    }
  }
  return places.map(({ start, end, probes }) => ({ start: Math.max(0, start), end, share: probes.size / count }));
}

/** Whether the page shows a place. Scripts often hold a copy of the article. */
function isShown(root: Element, { nodes, starts }: RawText, { start, end }: Span): boolean {
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((starts[middle] as number) <= (start + end) / 2) low = middle;
    else high = middle - 1;
  }
  return !hiddenAncestor(root, nodes[low] as Text);
}

/**
 * Looks for copies and look-alikes of a quote while the quote is still there to tell them apart from. It reads the raw
 * text, which is rough but takes a few milliseconds where the shown text of a long page takes thirty.
 */
export function findLookAlikes(
  root: Element,
  raw: RawText & { own: Span },
  anchor: Required<Pick<Anchor, 'exact' | 'prefix' | 'suffix'>>,
): Anchor['rivals'] {
  const { text, own } = raw;
  const context = { prefix: fold(anchor.prefix).text, suffix: fold(anchor.suffix).text };
  const places = placesLike(text, anchor.exact, own)
    .filter(({ share }) => share >= SIMILAR)
    .sort((a, b) => b.share - a.share)
    .slice(0, MAX_MEASURED)
    .filter((place) => isShown(root, raw, place));
  const found: Anchor['rivals'] = {};
  for (const { start, end, share } of places) {
    const before = fold(text.slice(Math.max(0, start - SURROUNDINGS), start)).text;
    const after = fold(text.slice(end, end + SURROUNDINGS)).text;
    const agrees = agreement(before + after, { start: before.length, end: before.length }, context);
    const kind = share === 1 ? 'same' : 'similar';
    found[kind] = Math.max(found[kind] ?? 0, Math.round(100 * agrees) / 100);
  }
  return found;
}
