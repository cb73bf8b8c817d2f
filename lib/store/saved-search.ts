import { INDEX_VERSION, type SavedIndex } from '@/lib/search/search-index';
import { database, readClock } from './database';

export interface SavedSearch {
  key: 'index';
  /** The library's revision that the index had reached. */
  revision: number;
  index: SavedIndex;
}

export async function loadSearch(): Promise<SavedSearch | undefined> {
  const saved = await database.savedSearch.get('index');
  return saved?.index.version === INDEX_VERSION ? saved : undefined;
}

/** The saved index holds every word of a quote, so it must go whenever the trash is emptied. */
export function forgetSearch(): Promise<void> {
  return database.savedSearch.clear();
}

/** The clock is read afterwards, since a transaction over both would hold up a capture for the whole write. */
export async function saveSearch(index: SavedIndex, revision: number): Promise<void> {
  await database.savedSearch.put({ key: 'index', revision, index });
  if (((await readClock(database)).byTable.removed ?? 0) > revision) await forgetSearch();
}
