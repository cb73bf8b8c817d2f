import { createQueue, type Queue } from '@/lib/model/queue';

/** The one queue of the worker's writes, so that "next theme, then capture" lands in that order. */
export const enqueue: Queue = createQueue();
