// Calls to a Worker that hands its functions to Comlink's `expose`. Comlink carries the calls and their types. It leaves
// a call open for ever once the Worker is gone, which is what this file adds.

import { type Remote, wrap } from 'comlink';
import { Refusal } from '@/lib/text/refusal';

export interface WorkerClient<Calls> {
  /** Starts the Worker unless it runs, also after a crash. Pass a function to it as Comlink's `proxy(callback)`. */
  call<Result>(ask: (worker: Remote<Calls>) => Promise<Result>): Promise<Result>;
  /** Ends the Worker, and rejects each call that is open. */
  stop(reason?: unknown): void;
}

/** An error loses its class on the way, and keeps its name. */
const withClass = (error: unknown): unknown =>
  error instanceof Error && error.name === 'Refusal' ? new Refusal(error.message) : error;

export function workerClient<Calls>(start: () => Worker): WorkerClient<Calls> {
  let running: { worker: Worker; remote: Remote<Calls> } | undefined;
  const open = new Set<(reason: unknown) => void>();

  function stop(reason: unknown = new DOMException('The work was stopped.', 'AbortError')): void {
    running?.worker.terminate();
    running = undefined;
    for (const reject of open) reject(reason);
    open.clear();
  }

  function remote(): Remote<Calls> {
    if (!running) {
      const worker = start();
      worker.addEventListener('error', () => stop(new Error('That could not be done. Your work is safe. Try again.')));
      running = { worker, remote: wrap<Calls>(worker) };
    }
    return running.remote;
  }

  return {
    stop,
    call: (ask) =>
      new Promise((resolve, reject) => {
        open.add(reject);
        ask(remote())
          .then(resolve, (error) => reject(withClass(error)))
          .finally(() => open.delete(reject));
      }),
  };
}

/** Calls a Worker that ends with its answer, or when the signal says so. */
export async function callOnce<Calls, Result>(
  start: () => Worker,
  ask: (worker: Remote<Calls>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  signal?.throwIfAborted();
  const { call, stop } = workerClient<Calls>(start);
  signal?.addEventListener('abort', () => stop(signal.reason));
  return await call(ask).finally(stop);
}
