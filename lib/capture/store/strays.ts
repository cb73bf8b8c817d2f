// What pages have shown of a capture must not outlive it: a drift holds nearly all of a quote, and a moved page's
// address tells what was read.
import { database, readClock } from '@/lib/store/database';

/** In short reads, so that a key press never waits. */
const PAGE_ROWS = 100;

async function forgetStrayDrifts(): Promise<void> {
  const ids = await database.drifts.toCollection().primaryKeys();
  while (ids.length > 0) {
    const page = ids.splice(0, PAGE_ROWS);
    const captures = await database.captures.bulkGet(page);
    const stray = page.filter((_, index) => !captures[index]);
    if (stray.length > 0) await database.drifts.bulkDelete(stray);
  }
}

async function forgetStrayMoves(): Promise<void> {
  for (const { from } of await database.movedPages.toArray()) {
    if (!(await database.captures.where({ pageKey: from }).first())) await database.movedPages.delete(from);
  }
}

/** It can follow every commit: after its first call, it looks only if a row has been removed. */
export function createStraySweeper(): () => Promise<void> {
  let sweptAt: number | undefined;
  return async () => {
    const { removed = 0 } = (await readClock(database)).byTable;
    if (removed === sweptAt) return;
    await Promise.all([forgetStrayDrifts(), forgetStrayMoves()]);
    sweptAt = removed;
  };
}
