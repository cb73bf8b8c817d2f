import { type Difference, wordDifference } from '../word-difference';
import { withoutMarkup } from './markup';

/** From the true words to the draft's. Closing punctuation is the writer's to choose, and so is no difference. */
export function quotationDifference({ trueWords, quote }: { trueWords: string; quote: string }): Difference[] {
  const bare = (text: string): string => text.replace(/[.,;:!?。]$/, '');
  return wordDifference(bare(trueWords), bare(withoutMarkup(quote)));
}
