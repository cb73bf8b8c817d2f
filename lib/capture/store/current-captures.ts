import type { Capture } from '@/lib/model/capture';
import type { CurrentCapture } from '@/lib/model/current-capture';
import { type Committed, commit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { Refusal } from '@/lib/text/refusal';
import { type SaveChoices, saveCurrentCaptures } from './save-current';

const MAX_WAITING = 20;

export function listCurrentCaptures(): Promise<CurrentCapture[]> {
  return database.currentCaptures.toCollection().sortBy('createdAt');
}

function isSameSelection({ quote: a, picture }: CurrentCapture, { quote: b }: CurrentCapture): boolean {
  return !picture && a.text === b.text && a.metadata.url === b.metadata.url && a.anchor?.prefix === b.anchor?.prefix;
}

/** Adds to what waits, and never replaces it. Answers false for a selection that waits already. */
export function hold(current: CurrentCapture): Promise<boolean> {
  return database.transaction('rw', database.currentCaptures, async () => {
    const waiting = await database.currentCaptures.toArray();
    if (waiting.some((other) => isSameSelection(other, current))) return false;
    if (waiting.length >= MAX_WAITING)
      throw new Refusal(`${MAX_WAITING} captures wait in the panel already. Save or discard them first.`);
    await database.currentCaptures.add(current);
    return true;
  });
}

export function discard(ids: string[]): Promise<void> {
  return database.currentCaptures.bulkDelete(ids);
}

/** They stop waiting only once they are in the library. */
export async function saveWaiting(held: CurrentCapture[], filing: SaveChoices): Promise<Committed<Capture[]>> {
  const committed = await commit(saveCurrentCaptures(held, filing));
  await discard(held.map(({ id }) => id));
  return committed;
}
