import type { Capture } from '@/lib/model/capture';
import type { CurrentCapture, SaveChoices } from '@/lib/model/current-capture';
import { type Committed, commit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { mergeText } from '@/lib/text/merge-text';
import { Refusal } from '@/lib/text/refusal';
import { saveCurrentCaptures } from './save-current';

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

export const NO_CHOICES: SaveChoices = { weight: 'neutral', note: '' };

export async function readChoices(): Promise<SaveChoices> {
  const { weight, note } = (await database.saveChoices.get('choices')) ?? NO_CHOICES;
  return { weight, note };
}

/** They belong to the captures that wait now, and go once none of those is left. */
export function keepChoices(choices: SaveChoices): Promise<void> {
  return database.transaction('rw', database.currentCaptures, database.saveChoices, async () => {
    const captureIds = await database.currentCaptures.toCollection().primaryKeys();
    if (captureIds.length > 0) await database.saveChoices.put({ ...choices, key: 'choices', captureIds });
  });
}

/** Gives the weight and note that went with them, if any did. */
export function discard(ids: string[]): Promise<SaveChoices | undefined> {
  return database.transaction('rw', database.currentCaptures, database.saveChoices, async () => {
    await database.currentCaptures.bulkDelete(ids);
    const choices = await database.saveChoices.get('choices');
    if (!choices || (await database.currentCaptures.bulkGet(choices.captureIds)).some(Boolean)) return undefined;
    await database.saveChoices.clear();
    return { weight: choices.weight, note: choices.note };
  });
}

/** Takes a discarding back. A note that was typed since then stays too. */
export async function holdAgain(current: CurrentCapture, choices?: SaveChoices): Promise<void> {
  await hold(current);
  if (!choices) return;
  const note = mergeText({ base: '', text: choices.note ?? '' }, (await readChoices()).note ?? '');
  await keepChoices({ ...choices, note });
}

/** They stop waiting only once they are in the library. */
export async function saveWaiting(held: CurrentCapture[], filing: SaveChoices): Promise<Committed<Capture[]>> {
  const committed = await commit(saveCurrentCaptures(held, filing));
  await discard(held.map(({ id }) => id));
  return committed;
}
