import { workerClient } from '@/lib/browser/worker-calls';
import type { Finder } from '../store/finder';

const { call } = workerClient<Finder>(
  () => new Worker(new URL('./finder.worker.ts', import.meta.url), { type: 'module' }),
);

/** This page's retrieval Worker. */
export const finder: Finder = {
  find: (wanted) => call((worker) => worker.find(wanted)),
  sample: (wanted) => call((worker) => worker.sample(wanted)),
  candidates: (wanted) => call((worker) => worker.candidates(wanted)),
  unembedded: (wanted) => call((worker) => worker.unembedded(wanted)),
};
