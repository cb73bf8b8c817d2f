import pLimit from 'p-limit';
import { currentRevision } from '@/lib/store/change-feed';
import { watch } from '@/lib/store/watch';
import { messageOf } from '@/lib/text/refusal';
import type { Found, Search } from '../search-index';
import { SearchFollower } from '../store/search-follower';

export interface IndexState {
  /** Whether every session has been read. */
  isComplete: boolean;
  problem?: string;
}

export type ToSearchWorker = { ticket: number; search: Search } | 'rebuild';
export type FromSearchWorker = { ticket: number; found: Found } | { state: IndexState };

/** Each report has the page search again, so a long read reports only this often. */
const REPORT_EVERY_MS = 500;

const follower = new SearchFollower();
const queue = pLimit(1);
const send = (message: FromSearchWorker): void => postMessage(message);
const fail = (error: unknown): void => send({ state: { isComplete: false, problem: messageOf(error) } });

let isComplete = false;
let reportedAt = Number.NEGATIVE_INFINITY;

function report(): void {
  reportedAt = performance.now();
  send({ state: { isComplete } });
}

function inTurn(job: () => Promise<void>): void {
  queue(job).catch(fail);
}

async function catchUp(): Promise<void> {
  let hasNews = !isComplete;
  await follower.catchUp(() => {
    hasNews = true;
    if (!isComplete && performance.now() - reportedAt > REPORT_EVERY_MS) report();
  });
  isComplete = true;
  if (hasNews) report();
  // With no room to save it, the index still works, and is only built again at the next start.
  if (follower.isSaveDue) await follower.save().catch(() => undefined);
}

async function rebuild(): Promise<void> {
  isComplete = false;
  report();
  await follower.rebuild();
  await catchUp();
}

addEventListener('message', ({ data }: MessageEvent<ToSearchWorker>) => {
  if (data === 'rebuild') inTurn(rebuild);
  else send({ ticket: data.ticket, found: follower.index.search(data.search) });
});

inTurn(() => follower.open());
watch(currentRevision, () => inTurn(catchUp), fail);
