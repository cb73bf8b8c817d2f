import { expose } from 'comlink';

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

/** Each report has the page search again, so a long read reports only this often. */
const REPORT_EVERY_MS = 500;

const follower = new SearchFollower();
const queue = pLimit(1);
let onState: (state: IndexState) => void;
const fail = (error: unknown): void => onState({ isComplete: false, problem: messageOf(error) });
let isComplete = false;
let reportedAt = Number.NEGATIVE_INFINITY;

function report(): void {
  reportedAt = performance.now();
  onState({ isComplete });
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

const calls = {
  /** Opens the index and keeps it in step. The call stays open, so that the page hears if the Worker crashes. */
  follow(listener: typeof onState): Promise<never> {
    onState = listener;
    inTurn(() => follower.open());
    watch(currentRevision, () => inTurn(catchUp), fail);
    return new Promise(() => undefined);
  },
  search: (search: Search): Found => follower.index.search(search),
  rebuild: (): void => inTurn(rebuild),
};
export type SearchCalls = typeof calls;
expose(calls);
