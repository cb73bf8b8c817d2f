import { computed, signal } from '@preact/signals';
import type { FoundAll, ResultKind } from '@/lib/search/store/library-search';
import { parseQuery } from '@/lib/text/search/query';

/** What is typed in this page's search box. */
export const searchText = signal('');

export const searchesAllSessions = signal(false);

export const RESULT_LABELS: Record<ResultKind, string> = {
  captures: 'Captures',
  argument: 'Board',
  sources: 'Sources',
  texts: 'Texts',
};

/** The one kind of result that the feed lists, where the user has chosen one. */
export const shownKind = signal<ResultKind | undefined>(undefined);

/** The sources that show all their matching passages, and not only the best. */
export const unfoldedSourceIds = signal<string[]>([]);

export type ShownSearch = FoundAll & { text: string; limit: number; isComplete: boolean };

/** The search that the cards on screen answer to, which trails the box by a moment. Nothing while none is made. */
export const shownSearch = signal<ShownSearch | undefined>(undefined);

const shownText = computed(() => shownSearch.value?.text ?? '');

export const shownClauses = computed(() => parseQuery(shownText.value));
