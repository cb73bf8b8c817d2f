import { signal } from '@preact/signals';
import { proxy, type Remote } from 'comlink';
import { workerClient } from '@/lib/browser/worker-calls';
import { messageOf } from '@/lib/text/refusal';
import type { FoundWords } from '../found-words';
import type { FoundAll, SearchOfAll } from '../store/library-search';
import type { IndexState, SearchCalls } from './search.worker';

/** A new value whenever the index has changed. */
export const indexState = signal<IndexState>({ isComplete: false });

const { call } = workerClient<SearchCalls>(
  () => new Worker(new URL('./search.worker.ts', import.meta.url), { type: 'module' }),
);

let isStarted = false;
/** Each new `indexState` has the page search again, so a Worker that keeps crashing must not start by itself. */
let crash: unknown;

/** Starts this page's index, unless it is running. Nothing of it is loaded before. */
export function startSearch(): void {
  if (isStarted) return;
  isStarted = true;
  const onState = proxy((state: IndexState) => void (indexState.value = state));
  call((worker) => worker.follow(onState)).catch((error: unknown) => {
    crash = error;
    indexState.value = { isComplete: false, problem: messageOf(error) };
  });
}

function ask<Answer>(question: (worker: Remote<SearchCalls>) => Promise<Answer>): Promise<Answer> {
  startSearch();
  return crash ? Promise.reject(crash) : call(question);
}

/** Answers at once from as much as is indexed. Ask again when `indexState` changes. */
export const searchLibrary = (search: SearchOfAll): Promise<FoundAll> => ask((worker) => worker.search(search));

/** The same, for the ids of the sources whose record or text matches, the best first. */
export const searchSources = (text: string): Promise<string[]> => ask((worker) => worker.sourcesFor(text));

/** It waits until every text is indexed. */
export const findEvidence = (claimId: string, limit: number): Promise<FoundWords[]> =>
  ask((worker) => worker.evidenceFor(claimId, limit));

export function rebuildIndex(): Promise<void> {
  if (crash) [crash, isStarted] = [undefined, false];
  startSearch();
  return call((worker) => worker.rebuild());
}
