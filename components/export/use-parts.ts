import { narrowsAnything } from '@/lib/model/capture-filter';
import { claimWords } from '@/lib/model/claim';
import { counted } from '@/lib/model/count';
import { excerpt } from '@/lib/model/excerpt';
import { claimsIn } from '@/lib/store/queries/claims';
import type { Part } from '@/lib/store/queries/export-part';
import { filter } from '../feed/feed-state';
import { selectedIds } from '../feed/selection';
import { useDesk } from '../library/desk';
import { useQuery } from '../library/use-query';
import { searchText } from '../search/search-state';
import { allListedIds } from '../search/use-captures';

export interface PartChoice {
  id: string;
  label: string;
  /** Added to the session's name for the file. */
  name?: string;
  find(): Promise<Part>;
}

/** What can be exported from this screen, the whole session first. */
export function useParts(): [PartChoice, ...PartChoice[]] {
  const { session, themes } = useDesk();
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
