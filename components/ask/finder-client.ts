import type { Finder } from '@/lib/store/finder';

let worker: Worker | undefined;

function inWorker<Call extends keyof Finder>(call: Call): Finder[Call] {
  return ((wanted: unknown) => {
    worker ??= new Worker(new URL('./finder.worker.ts', import.meta.url), { type: 'module' });
    const { port1, port2 } = new MessageChannel();
    const waiting = new AbortController();
    worker.postMessage([call, wanted], [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => ('problem' in data ? reject(new Error(data.problem)) : resolve(data.result));
      const fail = (): void => {
        worker = undefined;
        reject(new Error('The library could not be searched. Your work is safe. Try again.'));
      };
      worker?.addEventListener('error', fail, { signal: waiting.signal });
    }).finally(() => {
      waiting.abort();
      port1.close();
    });
  }) as Finder[Call];
}

/** This page's retrieval Worker, which starts at the first call. */
export const finder: Finder = {
  find: inWorker('find'),
  candidates: inWorker('candidates'),
  unembedded: inWorker('unembedded'),
};
