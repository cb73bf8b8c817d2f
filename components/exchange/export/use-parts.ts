import { useActiveFiling } from '@/components/library/active-filing';
import { filter } from '@/components/library/feed-state';
import { searchText } from '@/components/library/search-state';
import { selectedIds } from '@/components/library/selection';
import { useQuery } from '@/components/library/use-query';
import { allListedIds } from '@/components/search/use-captures';
import type { Part } from '@/lib/exchange/store/export-part';
import { narrowsAnything } from '@/lib/model/capture-filter';
import { claimWords } from '@/lib/model/claim';
import { claimsIn } from '@/lib/store/queries/claims';
import { counted, excerpt } from '@/lib/text/excerpt';

export interface PartChoice {
  id: string;
  label: string;
  /** Added to the session's name for the file. */
  name?: string;
  find(): Promise<Part>;
}

/** What can be exported from this screen, the whole session first. */
export function useParts(): [PartChoice, ...PartChoice[]] {
  const { session, themes } = useActiveFiling();
  const sessionId = session.id;
  const claims = useQuery(() => claimsIn(sessionId), [sessionId]) ?? [];
  const choice = (id: string, label: string, name: string, find: () => Promise<Partial<Part>>): PartChoice => ({
    id,
    label,
    name,
    find: async () => ({ sessionId, ...(await find()) }),
  });

  const captureIds = [...selectedIds.value];
  const selection = choice(
    'selection',
    `The selection (${counted(captureIds.length, 'capture')})`,
    'selection',
    async () => ({ captureIds }),
  );
  const shown = choice('filter', 'The current filter and search', 'filtered', async () => ({
    captureIds: await allListedIds(sessionId, filter.value),
  }));
  return [
    choice('session', 'The whole session', '', async () => ({})),
    ...(captureIds.length > 0 ? [selection] : []),
    ...(narrowsAnything(filter.value) || searchText.value.trim() ? [shown] : []),
    ...themes.map(({ id, name }) => choice(id, `Theme: ${name}`, name, async () => ({ filter: { themeId: id } }))),
    ...claims.map((claim) => {
      const words = excerpt(claimWords(claim), 60);
      return choice(claim.id, `Claim: ${words}`, words, async () => ({ claimId: claim.id }));
    }),
  ];
}
