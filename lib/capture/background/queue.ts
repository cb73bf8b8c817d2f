import pLimit from 'p-limit';

/** The one queue of the worker's writes, so that "next theme, then capture" lands in that order. */
export const enqueue = pLimit(1);
