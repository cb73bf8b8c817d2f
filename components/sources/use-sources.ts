import { useSignal } from '@preact/signals';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { useQuery } from '@/components/library/use-query';
import { readGuessedAnew } from '@/lib/documents/jobs/kinds';
import type { Source } from '@/lib/model/source';
import { indexState, searchSources } from '@/lib/search/jobs/search-client';
import { likelyDoubles } from '@/lib/sources/same-work';
import { needsLook, standingOf } from '@/lib/sources/standing';
import { type SourceScope, sourceIdsIn } from '@/lib/sources/store/filed-sources';
import { lookUpsWithOffers, offerFor } from '@/lib/sources/store/look-ups';
import { listSources } from '@/lib/store/queries/sources';
import { parseQuery } from '@/lib/text/search/query';

/** Rests while its tab is hidden, or every capture made in another tab would read the whole list again. */
function useWhileShown<Result>(query: () => Promise<Result>, inputs: unknown[]): Result | undefined {
  const isHidden = useSignal(document.hidden);
  const latest = useRef<Result | undefined>(undefined);

  useEffect(() => {
    const follow = (): void => {
      isHidden.value = document.hidden;
    };
    follow();
    document.addEventListener('visibilitychange', follow);
    return () => document.removeEventListener('visibilitychange', follow);
  }, []);

  latest.current = useQuery(async () => (isHidden.value ? latest.current : query()), [...inputs, isHidden.value]);
  return latest.current;
}

export interface ListedSources {
  /** Nothing until they have been read. */
  sources?: Source[];
  /** By id, from the whole library: a paper's double is often an imported entry that no session quotes. */
  doubles: Map<string, Source[]>;
  /** Those for which a look-up has found a record that waits for the user's word. */
  offeredIds: Set<string>;
  /** Those with a question for the user first, then the incomplete, then the unconfirmed. */
  needingLook: Source[];
}

/** The sources in a scope, or else all. */
export function useSources(scope: SourceScope | undefined): ListedSources {
  const where = JSON.stringify(scope);
  const all = useWhileShown(() => listSources(), []);
  const ids = useWhileShown(async () => scope && sourceIdsIn(scope), [where]);
  const sources = useMemo(() => (scope ? ids && all?.filter(({ id }) => ids.has(id)) : all), [all, ids, where]);
  const lookUps = useQuery(lookUpsWithOffers, []);
  const doubles = useMemo(() => likelyDoubles(all ?? []), [all]);
  const offeredIds = useMemo(
    () => new Set(sources?.flatMap((source) => (offerFor(source, lookUps?.get(source.id)) ? source.id : []))),
    [sources, lookUps],
  );
  const needingLook = useMemo(() => {
    const {
      asking = [],
      incomplete = [],
      unconfirmed = [],
    } = Object.groupBy(sources ?? [], (source) => {
      if (doubles.has(source.id) || offeredIds.has(source.id)) return 'asking';
      return !needsLook(source) ? 'fine' : standingOf(source).missing.length > 0 ? 'incomplete' : 'unconfirmed';
    });
    return [...asking, ...incomplete, ...unconfirmed];
  }, [sources, doubles, offeredIds]);

  useEffect(() => {
    const leaving = new AbortController();
    const guessed = sources?.filter(({ origins = {} }) => Object.values(origins).includes('guess')) ?? [];
    if (guessed.length > 0)
      void readGuessedAnew(
        guessed.map(({ id }) => id),
        leaving.signal,
      );
    return () => leaving.abort();
  }, [!sources, where]);

  return { sources, doubles, offeredIds, needingLook };
}

/** Those of some sources whose record or text the one search finds, the best first. All of them for no words. */
export function useMatching(sources: Source[] | undefined, text: string): Source[] {
  const ids = useSignal<string[] | undefined>(undefined);
  const state = parseQuery(text).length > 0 ? indexState.value : undefined;
  useLayoutEffect(() => {
    let isWanted = true;
    if (!state) ids.value = undefined;
    // An index that is still being built has found nothing yet, which is not to say that nothing matches.
    else
      void searchSources(text).then((found) => {
        if (isWanted && (found.length > 0 || state.isComplete)) ids.value = found;
      });
    return () => {
      isWanted = false;
    };
  }, [text, state]);
  const byId = useMemo(() => new Map(sources?.map((source) => [source.id, source])), [sources]);
  return useMemo(() => ids.value?.flatMap((id) => byId.get(id) ?? []) ?? sources ?? [], [byId, ids.value]);
}
