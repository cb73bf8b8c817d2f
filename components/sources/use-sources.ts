import { useSignal } from '@preact/signals';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { useQuery } from '@/components/library/use-query';
import { readGuessedAnew } from '@/lib/documents/jobs/kinds';
import type { Source } from '@/lib/model/source';
import { likelyDoubles } from '@/lib/sources/same-work';
import { needsLook, standingOf } from '@/lib/sources/standing';
import { lookUpsWithOffers, offerFor } from '@/lib/sources/store/look-ups';
import { listSources } from '@/lib/store/queries/sources';

/** Rests while its tab is hidden, or every capture made in another tab would read the whole list again. */
function useSourceList(sessionId: string | undefined, isWanted = true): Source[] | undefined {
  const isHidden = useSignal(document.hidden);
  const latest = useRef<Source[] | undefined>(undefined);

  useEffect(() => {
    const follow = (): void => {
      isHidden.value = document.hidden;
    };
    follow();
    document.addEventListener('visibilitychange', follow);
    return () => document.removeEventListener('visibilitychange', follow);
  }, []);

  latest.current = useQuery(
    async () => (isHidden.value || !isWanted ? latest.current : listSources(sessionId)),
    [sessionId, isHidden.value, isWanted],
  );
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

/** The sources that a session quotes, or else all. */
export function useSources(sessionId: string | undefined): ListedSources {
  const all = useSourceList(undefined);
  const ofSession = useSourceList(sessionId, !!sessionId);
  const sources = sessionId ? ofSession : all;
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
  }, [!sources, sessionId]);

  return { sources, doubles, offeredIds, needingLook };
}
