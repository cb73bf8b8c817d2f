import type { Change } from '@/lib/model/change';
import { imageLength } from '@/lib/model/image';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import { database, readClock, type Stored, snapshot, type Tables, tableOf, wasUpgrading } from './database';
import { asChange, removedAsChange } from './states';

export interface ChangePage {
  changes: Change[];
  /** Ask again from here. */
  revision: number;
  more: boolean;
}

const PAGE_ROWS = 500;
const PAGE_CHARACTERS = 4_000_000;

/** Ends a read once its images alone fill a page, which then ends at that row or before it. */
function fillsPage(): (row: object | undefined) => boolean {
  let characters = 0;
  return (row) => {
    characters += imageLength(row);
    return characters > PAGE_CHARACTERS;
  };
}

async function readAfter(tables: Tables, name: TableName | 'removed', revision: number): Promise<Stored<Change>[]> {
  const isFull = fillsPage();
  if (name === 'removed') {
    const removed = tables.removed.where('rev').above(revision).limit(PAGE_ROWS);
    const entries = await removed.until(({ row }) => isFull(row), true).toArray();
    return entries.map((entry) => ({ ...removedAsChange(entry), rev: entry.rev }));
  }
  const changed = tableOf(tables, name).where('rev').above(revision).limit(PAGE_ROWS);
  // `until` reads row by row, which is several times slower than reading a range.
  const rows = await (name === 'images' ? changed.until(isFull, true) : changed).toArray();
  return rows.map((row) => ({ ...asChange(name, row), rev: row.rev }));
}

/** The latest state of the rows that changed after a revision, oldest change first, a few megabytes at a time. */
async function changesSince(revision: number, only: readonly TableName[]): Promise<ChangePage> {
  const { clock, found } = await snapshot(async (tables) => {
    const clock = await readClock(tables);
    const changed = [...only, 'removed' as const].filter((name) => (clock.byTable[name] ?? 0) > revision);
    return { clock, found: await Promise.all(changed.map((name) => readAfter(tables, name, revision))) };
  });

  const changes: Change[] = [];
  let characters = 0;
  for (const [index, { rev, ...change }] of found
    .flat()
    .sort((a, b) => a.rev - b.rev)
    .entries()) {
    if (only.includes(change.table)) changes.push(change);
    characters += JSON.stringify(change).length;
    const isFull = index + 1 === PAGE_ROWS || characters > PAGE_CHARACTERS;
    if (isFull && rev < clock.revision) return { changes, revision: rev, more: true };
  }
  return { changes, revision: clock.revision, more: false };
}

/**
 * Follows the feed from a revision to its end, which takes in whatever is committed meanwhile. There is always a page,
 * if only an empty one. Keep the revision of each page once it is dealt with, and follow from there next time.
 */
export async function* pagesSince(
  revision: number,
  only: readonly TableName[] = TABLE_NAMES,
): AsyncGenerator<ChangePage> {
  let page: ChangePage | undefined;
  do {
    page = await changesSince(page?.revision ?? revision, only);
    yield page;
  } while (page.more);
}

export async function currentRevision(): Promise<number> {
  return (await readClock(database)).revision;
}

/** From 0 to 1 while the library is being upgraded, and nothing otherwise. */
export async function upgradeProgress(): Promise<number | undefined> {
  if (!database.isOpen()) await database.open();
  // A screen that follows this must not read the clock for nothing, since every commit writes it.
  return wasUpgrading() ? (await readClock(database)).upgrade?.done : undefined;
}
