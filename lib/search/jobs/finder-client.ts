import { keptWorker } from '@/lib/browser/worker-calls';
import type { Finder } from '../store/finder';

const call = keptWorker(() => new Worker(new URL('./finder.worker.ts', import.meta.url), { type: 'module' }));

/** This page's retrieval Worker. */
export const finder: Finder = {
  find: (wanted) => call(['find', wanted]),
  candidates: (wanted) => call(['candidates', wanted]),
  unembedded: (wanted) => call(['unembedded', wanted]),
};
