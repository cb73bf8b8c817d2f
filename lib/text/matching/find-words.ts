import type { QuoteSelector } from './context';
import type { Match, Matcher } from './matcher';

/**
 * Finds words that were taken from another reading of the same document, in whichever of its texts has them. That
 * reading may have put other text beside them, so their very characters with no context beat a likeness that has it.
 */
export function findWords<Within extends { matcher: Matcher; near?: number }>(
  texts: Within[],
  words: QuoteSelector,
): { within: Within; match: Match } | undefined {
  let similar: { within: Within; match: Match } | undefined;
  for (const selector of [words, { exact: words.exact }]) {
    for (const within of texts) {
      const match = within.matcher.find(selector, within.near);
      if (match?.state === 'exact') return { within, match };
      similar ??= match && { within, match };
    }
  }
  return similar;
}
