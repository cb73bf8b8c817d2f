import type { MovedPage } from '@/lib/model/highlight';
import { database } from '@/lib/store/database';

export async function recordMove(move: MovedPage): Promise<void> {
  await database.movedPages.put(move);
}

/** The keys of the pages that have moved to this one. */
export async function movedTo(to: string): Promise<string[]> {
  return (await database.movedPages.where({ to }).toArray()).map(({ from }) => from);
}

/** An address tells what was read, and must not outlive its last capture. */
export async function forgetStrayMoves(): Promise<void> {
  for (const { from } of await database.movedPages.toArray()) {
    if (!(await database.captures.where({ pageKey: from }).first())) await database.movedPages.delete(from);
  }
}
