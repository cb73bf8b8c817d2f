import { type Departures, readRange } from './read-range';

/** What the reader saw in a range. A static range may start and end in different shadow roots. */
export function readQuoteText(range: AbstractRange): { text: string; departures: Departures } {
  const { departures, ...read } = readRange(range);
  const text = read.opening.replaceAll(' ', '') + read.text.trimEnd();
  const words = text.trimStart();
  if (!words.includes('\n')) return { text: words, departures };
  // The first of several lines keeps its indentation, or code and tables would be out of line.
  const indentation = text.slice(0, text.length - words.length);
  return { text: indentation.slice(indentation.lastIndexOf('\n') + 1) + words, departures };
}

export const quoteText = (range: AbstractRange): string => readQuoteText(range).text;
