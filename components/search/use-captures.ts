import { useSignal } from '@preact/signals';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import {
  RESULT_LABELS,
  type ShownSearch,
  searchesAllSessions,
  searchText,
  shownKind,
  shownSearch,
  unfoldedSourceIds,
} from '@/components/library/search-state';
import { useQuery } from '@/components/library/use-query';
import type { Capture } from '@/lib/model/capture';
import { indexState, searchLibrary } from '@/lib/search/jobs/search-client';
import type { FoundRow, Search } from '@/lib/search/search-index';
import type { FoundAll, FoundText, SearchOfAll } from '@/lib/search/store/library-search';
import { findCaptures, getCaptures } from '@/lib/store/queries/captures';
import { parseQuery } from '@/lib/text/search/query';

const isSearch = (text: string): boolean => parseQuery(text).length > 0;

/** Follows a search as the library changes. It keeps the last answer while typing, and gives none for no words. */
function useFound(search: SearchOfAll): ShownSearch | undefined {
  const { text, sessionId, filter, limit, only, unfolded } = search;
  const answer = useSignal<ShownSearch | undefined>(undefined);
  const state = isSearch(text) ? indexState.value : undefined;
  // An answer from before the index changed still shows until the next is there, unless the search is another by then.
  const turns = useMemo(() => ({ asked: 0, shown: 0 }), [text, sessionId, filter, limit, only, unfolded]);
  useLayoutEffect(() => () => void (turns.shown = Infinity), [turns]);
  useLayoutEffect(() => {
    if (!state) return void (answer.value = undefined);
    const turn = ++turns.asked;
    void searchLibrary(search).then((found) => {
      if (turn < turns.shown) return;
      turns.shown = turn;
      answer.value = { ...found, text, limit, isComplete: state.isComplete };
    });
  }, [turns, state]);
  return answer.value;
}

interface Listed {
  captures: Capture[];
  answer?: ShownSearch;
  /** What they were listed for, which trails the inputs by a moment. */
  sessionId: string;
  filter: Search['filter'];
  limit: number;
}

/** The captures that a search finds or, while it has no words, the newest of a session. */
export function useListed(search: SearchOfAll, sessionId: string): Listed | undefined {
  const { filter, limit } = search;
  const answer = useFound({ only: 'captures', ...search });
  return useQuery(
    async () => ({
      answer,
      sessionId,
      filter,
      limit: answer?.limit ?? limit,
      captures: await (answer ? getCaptures(answer.ids) : findCaptures(sessionId, filter, limit)),
    }),
    [answer, !answer && sessionId, !answer && filter, !answer && limit],
  );
}

/** What the feed lists, given this page's search box. */
export function useFeedList(sessionId: string, filter: Search['filter'], limit: number): Listed | undefined {
  const scope = searchesAllSessions.value ? undefined : sessionId;
  const [text, only, unfolded] = [searchText.value, shownKind.value, unfoldedSourceIds.value];
  const listed = useListed({ text, sessionId: scope, filter, limit, only, unfolded }, sessionId);
  useShownSearch(listed?.answer);
  useLayoutEffect(() => {
    if (unfolded.length > 0) unfoldedSourceIds.value = [];
    if (!text) shownKind.value = undefined;
  }, [text]);
  return listed;
}

/** All of a session's captures that the feed would list, however far it were scrolled. */
export async function allListedIds(sessionId: string, filter: Search['filter']): Promise<string[]> {
  const text = searchText.value;
  if (isSearch(text)) return (await searchLibrary({ text, sessionId, filter, limit: Infinity, only: 'captures' })).ids;
  return (await findCaptures(sessionId, filter)).map(({ id }) => id);
}

/** Tells the search box and the marks which answer is on screen. */
export function useShownSearch(answer: ShownSearch | undefined): void {
  useLayoutEffect(() => {
    shownSearch.value = answer;
  }, [answer]);
}

/** `heading` is set on the first of each kind. */
export type OtherResult = { id: string; heading?: string } & ({ row: FoundRow } | { text: FoundText });

export function otherResultsOf({ rows, texts }: Pick<FoundAll, 'rows' | 'texts'>): OtherResult[] {
  const results = [
    ...rows.map(
      (row) => ({ id: `${row.table} ${row.id}`, row, kind: row.table === 'sources' ? 'sources' : 'argument' }) as const,
    ),
    ...texts.flatMap((text) =>
      text.words.length > 0 ? ({ id: `text ${text.sourceId}`, text, kind: 'texts' } as const) : [],
    ),
  ];
  return results.map((result, index) => ({
    ...result,
    heading: result.kind === results[index - 1]?.kind ? undefined : RESULT_LABELS[result.kind],
  }));
}
