import type { Change } from '@/lib/model/change';
import { pagesSince } from '@/lib/store/change-feed';
import { database } from '@/lib/store/database';
import { findCaptures } from '@/lib/store/queries/captures';
import { currentFiling } from '@/lib/store/queries/filing';
import { forgetSearch, readSavedSearch, saveSearch } from '@/lib/store/saved-search';
import { INDEX_VERSION, type SavedIndex, SEARCHED_TABLES, SearchIndex } from '../search-index';

/** Fewer changes than this are replayed at the next start sooner than the whole index is written. */
const SAVE_AFTER = 1000;

const PAGE_ROWS = 500;

export async function loadSearch(): Promise<{ revision: number; index: SavedIndex } | undefined> {
  const saved = await readSavedSearch();
  return saved?.index.version === INDEX_VERSION ? { ...saved, index: saved.index as SavedIndex } : undefined;
}

/** Keeps a search index in step with the library. Its calls must not overlap. */
export class SearchFollower {
  index = new SearchIndex();
  private revision = 0;
  private unsaved = 0;

  /** Takes up the saved index. Without one it reads the active session, which can be searched while the rest follows. */
  async open(): Promise<void> {
    const saved = await loadSearch();
    this.index = new SearchIndex(saved?.index);
    this.revision = saved?.revision ?? 0;
    const activeFiling = saved ? undefined : await currentFiling();
    if (!activeFiling) return;
    for (const row of await findCaptures(activeFiling.session.id, {}))
      this.index.apply({ table: 'captures', id: row.id, row });
  }

  async rebuild(): Promise<void> {
    await forgetSearch();
    await this.open();
  }

  /** Reads the changes since the last call, a short page at a time. Each page that held any is reported. */
  async catchUp(onPage: () => void): Promise<void> {
    if (this.revision === 0) await this.readFields(onPage);
    for await (const page of pagesSince(this.revision, SEARCHED_TABLES)) {
      for (const change of page.changes) this.index.apply(change);
      this.unsaved += page.changes.length;
      this.revision = page.revision;
      if (page.changes.length > 0) onPage();
    }
  }

  get isSaveDue(): boolean {
    return this.unsaved >= SAVE_AFTER;
  }

  async save(): Promise<void> {
    this.unsaved = 0;
    await saveSearch(this.index.save(), this.revision);
  }

  /** Authors and notes come ahead of the other sessions, which completes the active one. */
  private async readFields(onPage: () => void): Promise<void> {
    for (const table of ['privateNotes', 'sources'] as const) {
      for (let after: string | undefined = ''; after !== undefined; ) {
        const rows: { id: string }[] = await database[table].where('id').above(after).limit(PAGE_ROWS).toArray();
        for (const row of rows) this.index.apply({ table, id: row.id, row } as Change);
        after = rows[PAGE_ROWS - 1]?.id;
      }
    }
    onPage();
  }
}
