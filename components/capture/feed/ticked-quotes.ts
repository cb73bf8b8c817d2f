import { signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { citedQuotesOf, copyCitedQuotes } from '@/components/cards/cited-quote';
import { selectedIds } from '@/components/library/selection';
import { useQuery } from '@/components/library/use-query';
import type { CitedQuote } from '@/lib/exchange/write/cited-quotes';
import { getCaptures } from '@/lib/store/queries/captures';

/** More than this are not kept at hand in case of a drag. */
const MAX_DRAGGED = 200;

/** What a drag of any ticked card carries. */
export const tickedQuotes = signal<CitedQuote[] | undefined>(undefined);

/** In the order in which they were ticked. */
const quotesOf = async (ids: ReadonlySet<string>): Promise<CitedQuote[]> => citedQuotesOf(await getCaptures([...ids]));

export const copyTicked = async (): Promise<void> => copyCitedQuotes(await quotesOf(selectedIds.value));

export function useTickedQuotes(): void {
  const ids = selectedIds.value;
  const quotes = useQuery(async () => (ids.size > MAX_DRAGGED ? undefined : quotesOf(ids)), [ids]);
  useLayoutEffect(() => void (tickedQuotes.value = quotes), [quotes]);
}
