import type { Span } from './fold';

export const SENTENCE_END = /[.!?…]["'”’»)\]]*\s(?!\p{Ll})|[。！？।][」』”]?/gu;

/** Where a text may be divided, the best first: between paragraphs, sentences, lines and words. */
const BREAKS = [/\n\s*\n/g, SENTENCE_END, /\n/g, /\s/g];

const characters = new Intl.Segmenter();

/** The length of the longest start of `window` that ends at a good break, and is not short. */
function firstPartLength(window: string): number {
  const least = Math.floor(window.length * 0.4);
  for (const pattern of BREAKS) {
    const last = [...window.slice(least).matchAll(pattern)].at(-1);
    if (last) return least + last.index + last[0].length;
  }
  return characters.segment(window).containing(window.length - 1)?.index || window.length;
}

/** Divides a text into spans of at most `maxLength`, which together are all of it. */
export function splitSpans(text: string, maxLength: number): Span[] {
  const spans: Span[] = [];
  for (let start = 0; start < text.length; ) {
    const window = text.slice(start, start + maxLength);
    const end = start + (start + maxLength < text.length ? firstPartLength(window) : window.length);
    spans.push({ start, end });
    start = end;
  }
  return spans;
}

/** Each part is the text's own words, and together they are all of them. */
export function splitText(text: string, maxLength: number): string[] {
  return splitSpans(text, maxLength).flatMap(({ start, end }) => text.slice(start, end).trim() || []);
}
