import type { MovedPage } from '@/lib/model/highlight';
import { database } from '@/lib/store/database';

export async function recordMove(move: MovedPage): Promise<void> {
  await database.movedPages.put(move);
}

/** The keys of the pages that have moved to this one. */
export async function movedTo(to: string): Promise<string[]> {
  return (await database.movedPages.where({ to }).toArray()).map(({ from }) => from);
}
