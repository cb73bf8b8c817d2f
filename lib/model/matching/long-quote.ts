import type { Anchor } from '../anchor';
import type { Match } from './matcher';

const PART_LENGTH = 300;
const MAX_PARTS = 16;
const CONTEXT_LENGTH = 80;

/** Finds a long quote that is no longer intact by samples of it. Half of them must be there, in their order. */
export function matchInParts(
  anchor: Anchor,
  near: number,
  find: (part: Anchor, near: number) => Match | undefined,
): Match | undefined {
  const { exact, prefix, suffix } = anchor;
  // Folding can make a text longer, and a part must be shorter than its whole for this search to end.
  const length = Math.min(PART_LENGTH, Math.floor(exact.length / 2));
  const count = Math.min(MAX_PARTS, Math.ceil(exact.length / length));
  const found: Match[] = [];
  for (let index = 0; index < count; index++) {
    const start = Math.round((index * (exact.length - length)) / (count - 1));
    const end = start + length;
    const part = {
      exact: exact.slice(start, end),
      prefix: start === 0 ? prefix : exact.slice(Math.max(0, start - CONTEXT_LENGTH), start),
      suffix: end === exact.length ? suffix : exact.slice(end, end + CONTEXT_LENGTH),
    };
    const match = find(part, near + start);
    if (match && match.start >= (found.at(-1)?.start ?? 0)) found.push(match);
  }
  const [first, last] = [found[0], found.at(-1)];
  if (!first || !last || found.length < count / 2 || last.end - first.start > 3 * exact.length) return undefined;
  return { state: 'changed', start: first.start, end: last.end };
}
