import pLimit from 'p-limit';
import { holdBatchesFor } from '@/lib/store/urgent-work';

const inTurn = pLimit(1);

/** The one queue of the worker's writes, so that "next theme, then capture" lands in that order, ahead of long work. */
export function enqueue<Result>(write: () => Promise<Result>): Promise<Result> {
  const written = inTurn(write);
  holdBatchesFor(written);
  return written;
}
