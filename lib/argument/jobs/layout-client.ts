import { workerClient } from '@/lib/browser/worker-calls';
import type { Layout, LayoutJob, layOut } from '../graph/layout';

const { call } = workerClient<typeof layOut>(
  () => new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' }),
);

/** Jobs are answered in the order they were given. */
export function layOutInWorker({ scene: { nodes, edges }, ...rest }: LayoutJob): Promise<Layout> {
  const start = performance.now();
  return call((worker) => worker({ scene: { nodes, edges }, ...rest }))
    .catch((cause: unknown) => {
      throw new Error('The graph could not be drawn. Your work is safe, and the list shows it.', { cause });
    })
    .finally(() => performance.measure('graph layout', { start }));
}
