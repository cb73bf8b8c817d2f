import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { parseQuery } from '@/lib/search/query';
import type { Found, Search } from '@/lib/search/search-index';
import { indexState, searchLibrary } from './search-client';

export type Answer = Found & { text: string; isComplete: boolean };

export const isSearch = (text: string): boolean => parseQuery(text).length > 0;

/** Follows a search as the library changes. It keeps the last answer while typing, and gives none for no words. */
export function useFound({ text, sessionId, filter, limit }: Search): Answer | undefined {
  const answer = useSignal<Answer | undefined>(undefined);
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
