import { pagesOf } from '@/lib/documents/kinds';
import { withoutMarkup } from '@/lib/text/quotations/markup';
import type { CheckedQuotation } from './checked-draft';
import type { Draft } from './draft';

/** The author of a Word or LaTeX file never typed the backslashes that keep its signs from being Markdown. */
export const asTyped = (words: string, { format }: Draft): string =>
  format === 'markdown' ? words : withoutMarkup(words);

/** What `argus check --json` and an assistant's check give. */
export function quotationJson(
  { quote, line, state, original, trueWords, reason, citation }: CheckedQuotation,
  draft: Draft,
): object {
  return {
    quote: asTyped(quote, draft),
    line,
    state,
    capture_id: original?.kind === 'capture' ? original.id : null,
    citation: citation.verdict,
    source_id: original?.sourceId,
    pages: (original && pagesOf(original)) || undefined,
    passage_id: original?.passageId,
    claim_id: original?.kind === 'claim' ? original.id : undefined,
    true_words: (state === 'altered' && trueWords) || undefined,
    reason,
    notice: original?.notice,
    cited: citation.cited,
    right_citation: citation.right,
    citation_reason: citation.reason,
  };
}
