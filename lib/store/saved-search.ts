import { database, readClock } from './database';

export interface SavedSearch {
  key: 'index';
  /** The library's revision that the index had reached. */
  revision: number;
  /** Its shape is the search's own affair, and it is rebuilt where the version differs. */
  index: { version: number };
}

/** The saved index holds every word of a quote, so it must go whenever the trash is emptied. */
export function forgetSearch(): Promise<void> {
  return database.savedSearch.clear();
}

/** The clock is read afterwards, since the trash can be emptied while the index waits to be written. */
export async function saveSearch(index: SavedSearch['index'], revision: number): Promise<void> {
  await database.savedSearch.put({ key: 'index', revision, index });
  if (((await readClock(database)).byTable.removed ?? 0) > revision) await forgetSearch();
}

export function readSavedSearch(): Promise<SavedSearch | undefined> {
  return database.savedSearch.get('index');
}
