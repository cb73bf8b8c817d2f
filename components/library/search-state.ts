import { computed, signal } from '@preact/signals';
import { parseQuery } from '@/lib/text/search/query';

/** What is typed in this page's search box. */
export const searchText = signal('');

export const searchesAllSessions = signal(false);

/** The search that the cards on screen answer to, which trails the box by a moment. Nothing while none is made. */
export const shownSearch = signal<{ text: string; total: number; isComplete: boolean } | undefined>(undefined);

const shownText = computed(() => shownSearch.value?.text ?? '');

export const shownClauses = computed(() => parseQuery(shownText.value));
