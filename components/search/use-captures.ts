import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { searchesAllSessions, searchText, shownSearch } from '@/components/library/search-state';
import { useQuery } from '@/components/library/use-query';
import type { Capture } from '@/lib/model/capture';
import { indexState, searchLibrary } from '@/lib/search/jobs/search-client';
import type { Found, Search } from '@/lib/search/search-index';
import { findCaptures, getCaptures } from '@/lib/store/queries/captures';
import { parseQuery } from '@/lib/text/search/query';

type SearchResult = Found & { text: string; isComplete: boolean };

const isSearch = (text: string): boolean => parseQuery(text).length > 0;

/** Follows a search as the library changes. It keeps the last answer while typing, and gives none for no words. */
function useFound({ text, sessionId, filter, limit }: Search): SearchResult | undefined {
  const answer = useSignal<SearchResult | undefined>(undefined);
  const state = isSearch(text) ? indexState.value : undefined;
  useLayoutEffect(() => {
    let isWanted = true;
    if (!state) answer.value = undefined;
    else
      void searchLibrary({ text, sessionId, filter, limit }).then((found) => {
        if (isWanted) answer.value = { ...found, text, isComplete: state.isComplete };
      });
    return () => {
      isWanted = false;
    };
  }, [text, sessionId, filter, limit, state]);
  return answer.value;
}

interface Listed {
  captures: Capture[];
  answer?: SearchResult;
  /** What they were listed for, which trails the inputs by a moment. */
  sessionId: string;
  filter: Search['filter'];
}

/** The captures that a search finds or, while it has no words, the newest of a session. */
export function useListed(search: Search, sessionId: string): Listed | undefined {
  const { filter, limit } = search;
  const answer = useFound(search);
  return useQuery(
    async () => ({
      answer,
      sessionId,
      filter,
      captures: await (answer ? getCaptures(answer.ids) : findCaptures(sessionId, filter, limit)),
    }),
    [answer, !answer && sessionId, !answer && filter, !answer && limit],
  );
}

/** What the feed lists, given this page's search box. */
export function useCaptures(sessionId: string, filter: Search['filter'], limit: number): Capture[] | undefined {
  const scope = searchesAllSessions.value ? undefined : sessionId;
  const listed = useListed({ text: searchText.value, sessionId: scope, filter, limit }, sessionId);
  useShownSearch(listed?.answer);
  return listed?.captures;
}

/** All of a session's captures that the feed would list, however far it were scrolled. */
export async function allListedIds(sessionId: string, filter: Search['filter']): Promise<string[]> {
  const text = searchText.value;
  if (isSearch(text)) return (await searchLibrary({ text, sessionId, filter, limit: Infinity })).ids;
  return (await findCaptures(sessionId, filter)).map(({ id }) => id);
}

/** Tells the search box and the marks which answer is on screen. */
export function useShownSearch(answer: SearchResult | undefined): void {
  useLayoutEffect(() => {
    shownSearch.value = answer;
  }, [answer]);
}
