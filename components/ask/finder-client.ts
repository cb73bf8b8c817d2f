import type { Finder } from '@/lib/store/finder';
import { keptWorker } from '../library/worker-calls';

const call = keptWorker(() => new Worker(new URL('./finder.worker.ts', import.meta.url), { type: 'module' }));

/** This page's retrieval Worker. */
export const finder: Finder = {
  find: (wanted) => call(['find', wanted]),
  candidates: (wanted) => call(['candidates', wanted]),
  unembedded: (wanted) => call(['unembedded', wanted]),
};
