import { readRange } from './read-range';

/** What the reader saw in a range. A static range may start and end in different shadow roots. */
export function quoteText(range: AbstractRange, read = readRange(range)): string {
  const text = read.opening.replaceAll(' ', '') + read.text.trimEnd();
  const words = text.trimStart();
  if (!words.includes('\n')) return words;
  // The first of several lines keeps its indentation, or code and tables would be out of line.
  const indentation = text.slice(0, text.length - words.length);
  return indentation.slice(indentation.lastIndexOf('\n') + 1) + words;
}
