import { signal } from '@preact/signals';
import type { Found, Search } from '../search-index';
import type { FromSearchWorker, IndexState, ToSearchWorker } from './search.worker';

/** A new value whenever the index has changed. */
export const indexState = signal<IndexState>({ isComplete: false });

const waiting = new Map<number, (found: Found) => void>();
let worker: Worker | undefined;
let lastTicket = 0;

/** Starts this page's index, unless it is running. Nothing of it is loaded before. */
export function startSearch(): Worker {
  if (worker) return worker;
  worker = new Worker(new URL('./search.worker.ts', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }: MessageEvent<FromSearchWorker>) => {
    if ('state' in data) {
      indexState.value = data.state;
    } else {
      waiting.get(data.ticket)?.(data.found);
      waiting.delete(data.ticket);
    }
  };
  worker.onerror = ({ message }) => {
    indexState.value = { isComplete: false, problem: message || 'It could not be started.' };
  };
  return worker;
}

const send = (message: ToSearchWorker): void => startSearch().postMessage(message);

/** Answers at once from as much as is indexed. Ask again when `indexState` changes. */
export function searchLibrary(search: Search): Promise<Found> {
  const ticket = ++lastTicket;
  send({ ticket, search });
  return new Promise((resolve) => waiting.set(ticket, resolve));
}

export function rebuildIndex(): void {
  send('rebuild');
}
