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

/** Divides a text into parts of at most `maxLength`. Each is the text's own words, and together they are all of them. */
export function splitText(text: string, maxLength: number): string[] {
  const parts: string[] = [];
  for (let start = 0; start < text.length; ) {
    const window = text.slice(start, start + maxLength);
    const length = start + maxLength < text.length ? firstPartLength(window) : window.length;
    parts.push(window.slice(0, length).trim());
    start += length;
  }
  return parts.filter(Boolean);
}
