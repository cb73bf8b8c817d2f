import type { Anchor } from '@/lib/model/anchor';
import type { Capture } from '@/lib/model/capture';
import type { Locator } from '@/lib/model/locator';

/** Up to this length a quote is named whole, and beyond it by its first and last words. */
const MAX_WHOLE_LENGTH = 120;
const EDGE_WORDS = 6;
const CONTEXT_WORDS = 4;
/** No more of a line than this is needed to find its outer words. */
const EDGE_LENGTH = 200;

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
const wordsIn = (text: string): Intl.SegmentData[] => [...segmenter.segment(text)].filter((each) => each.isWordLike);

// Each term must lie in one block, so it stops at a line feed.
function firstWords(text: string, count: number): string {
  const [line = ''] = text.trimStart().slice(0, EDGE_LENGTH).split('\n');
  return line.slice(0, wordsIn(line)[count]?.index).trim();
}

function lastWords(text: string, count: number): string {
  const line = text.trimEnd().slice(-EDGE_LENGTH).split('\n').at(-1) ?? '';
  const words = wordsIn(line);
  return line.slice(words.length > count ? words.at(-count)?.index : 0).trim();
}

/** A browser matches whole words only, so a selection that cut one takes the rest of it from its context. */
function inWholeWords({ exact, prefix = '', suffix = '' }: Anchor): { exact: string; prefix: string; suffix: string } {
  const [opening, closing] = [exact.slice(0, EDGE_LENGTH), exact.slice(-EDGE_LENGTH)];
  const first = segmenter.segment(prefix + opening).containing(prefix.length);
  const last = segmenter.segment(closing + suffix).containing(closing.length - 1);
  const start = first?.index ?? prefix.length;
  const end = last ? last.index + last.segment.length - closing.length : 0;
  return {
    prefix: prefix.slice(0, start),
    exact: (prefix.slice(start) + exact + suffix.slice(0, end)).trim(),
    suffix: suffix.slice(end),
  };
}

/** `encodeURIComponent` leaves the hyphen, which marks context, and the brackets, which would end a Markdown link. */
const encode = (term: string): string =>
  encodeURIComponent(term.toWellFormed()).replace(
    /[-()]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );

function textDirective(anchor: Anchor): string {
  const { exact, prefix, suffix } = inWholeWords(anchor);
  const start = firstWords(exact, EDGE_WORDS);
  const end = lastWords(exact.slice(start.length), EDGE_WORDS);
  const isWhole = !end || (exact.length <= MAX_WHOLE_LENGTH && !exact.includes('\n'));
  // Context tells a passage from its copies, but also breaks the link when the text beside the passage changes.
  const isUnique = anchor.rivals !== undefined && anchor.rivals.same === undefined;
  const isToldApart =
    isUnique && (isWhole || (anchor.rivals?.similar === undefined && wordsIn(start).length >= EDGE_WORDS));
  const [before, after] = isToldApart ? [] : [lastWords(prefix, CONTEXT_WORDS), firstWords(suffix, CONTEXT_WORDS)];
  const terms = (isWhole ? [exact] : [start, end]).map(encode);
  return [before && `${encode(before)}-`, ...terms, after && `-${encode(after)}`].filter(Boolean).join(',');
}

/** Imported captures can hold any address, a `javascript:` one included. */
export function isOpenable(url: string): boolean {
  return /^(https?|file):\/\//i.test(url);
}

/** Some words and where they stand, be they a capture or a passage of a file. */
export type Linkable<Place = Locator> = Pick<Capture, 'kind' | 'text' | 'url' | 'anchor'> & { locator: Place };

/** A link on which the browser itself finds and marks the words. */
export function linkToWords({
  kind,
  text,
  url,
  anchor,
  locator: { frameUrl },
}: Linkable<{ frameUrl?: string }>): string {
  const quote = anchor?.exact.trim() ? anchor : { exact: text };
  if (kind !== 'quote' || !quote.exact.trim()) return url;
  // A browser looks for a fragment's text in the top page only.
  const [address = ''] = (frameUrl && isOpenable(frameUrl) ? frameUrl : url).split(':~:');
  return `${address}${address.includes('#') ? '' : '#'}:~:text=${textDirective(quote)}`;
}
