import type { Layout, LayoutJob } from '@/lib/graph/layout';

let worker: Worker | undefined;

/** Jobs are answered in the order they were given. */
export function layOutInWorker({ scene: { nodes, edges }, ...rest }: LayoutJob): Promise<Layout> {
  worker ??= new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' });
  const start = performance.now();
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ scene: { nodes, edges }, ...rest } satisfies LayoutJob, [port2]);
  const waiting = new AbortController();
  return new Promise<Layout>((resolve, reject) => {
    port1.onmessage = ({ data }) => resolve(data);
    const fail = (): void =>
      reject(new Error('The graph could not be drawn. Your work is safe, and the list shows it.'));
    worker?.addEventListener('error', fail, { signal: waiting.signal });
  }).finally(() => {
    performance.measure('graph layout', { start });
    waiting.abort();
    port1.close();
  });
}
