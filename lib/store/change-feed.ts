import type { Change } from '@/lib/model/change';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import { database, readClock, type Stored, snapshot, type Tables, tableOf } from './database';

export interface FeedPage {
  changes: Change[];
  /** Ask again from here. */
  revision: number;
  more: boolean;
}

const PAGE_ROWS = 500;
const PAGE_CHARACTERS = 4_000_000;

async function readAfter(tables: Tables, name: TableName | 'removed', revision: number): Promise<Stored<Change>[]> {
  if (name === 'removed') {
    const entries = await tables.removed.where('rev').above(revision).limit(PAGE_ROWS).toArray();
    return entries.map(({ refersTo, listedAt, ...change }) => change);
  }
  const rows = await tableOf(tables, name).where('rev').above(revision).limit(PAGE_ROWS).toArray();
  return rows.map(({ rev, ...row }) => ({ table: name, id: row.id, row, rev }) as Stored<Change>);
}

/** The latest state of the rows that changed after a revision, oldest change first, a few megabytes at a time. */
export async function changesSince(revision: number, only: readonly TableName[] = TABLE_NAMES): Promise<FeedPage> {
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

export async function currentRevision(): Promise<number> {
  return (await readClock(database)).revision;
}
