import type { Anchor } from '@/lib/model/anchor';
import type { QuoteSelector } from '@/lib/text/matching/context';
import { findWords } from '@/lib/text/matching/find-words';
import { describeRange } from './anchoring/anchor';
import { articleOfCopy } from './article-of-copy';
import { QuotedIndex } from './quoted-index';

/**
 * The anchor that selecting some words in a page's copy would give. It has the markers of notes that the words leave
 * out, without which the live page would seem to have changed. The copy is laid out for that, and never painted.
 */
export function anchorOfWords(html: string, pageUrl: string, words: QuoteSelector): Anchor | undefined {
  const article = articleOfCopy(html, pageUrl);
  article.style.cssText = 'position: fixed; inset: 0; overflow: auto';
  document.body.append(article);
  try {
    const index = new QuotedIndex(article);
    const match = findWords([index], words)?.match;
    const range = match?.state === 'exact' ? index.rangeOf(match) : undefined;
    // An offset in the copy means nothing on the live page.
    return range && { ...describeRange(article, range), position: undefined };
  } finally {
    article.remove();
  }
}
