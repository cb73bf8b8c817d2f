import type { JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import { Marked } from '../search/Marked';
import { shownClauses } from '../search/search-state';
import { WithFormulas } from '../ui/WithFormulas';

/** A search matches a formula's TeX, so during one the quote shows as it is stored, with its matches marked. */
export function QuoteWords({ capture, text = capture.text }: { capture: Capture; text?: string }): JSX.Element {
  return shownClauses.value.length > 0 ? <Marked text={text} /> : <WithFormulas text={text} of={capture} />;
}
