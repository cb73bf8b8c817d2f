// An import keeps a file's ids, or makes them from its words, so two libraries can each have a `theme_1` or a `cap_001`.
// In one session those are one row. In two they are strangers, unless a row says that it has left the other, and merging
// them would pull a theme's captures into the other session. So the one whose session has the later id takes a new id,
// which follows from the two. Every computer gives it the same, whether the row is its own or is arriving.

import { type Change, withOwnId } from '@/lib/model/change';
import type { Position } from '@/lib/model/filing';
import { groupBy } from '@/lib/model/group-by';
import { isRandomId } from '@/lib/model/ids';
import { MAX_ID_LENGTH } from '@/lib/model/limits';
import { mergeStates, sessionOf } from '@/lib/model/merge/merge-states';
import { type AnyRow, referentsOf } from '@/lib/model/rules';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import { inBatches } from '@/lib/store/batches';
import { pagesSince } from '@/lib/store/change-feed';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { database, readClock } from '@/lib/store/database';
import { StateReader, statesOf } from '@/lib/store/states';
import { digest } from '@/lib/text/digest';

const NAMES_A_ROW = /^(id|(theme|subtopic|capture|claim|filedSource|section|from|to)Id)$/;
const IN_NO_SESSION: TableName[] = ['sessions', 'sources', 'proxies', 'copies', 'texts'];

/** By each id that is to change, the session whose row it names. */
type Renames = Map<string, string>;

const idWithin = (sessionId: string, id: string): string => `${id.slice(0, MAX_ID_LENGTH - 20)}_${digest(sessionId)}`;

/** Gives the very same state where it names none of the ids. */
function renamed(change: Change, renames: Renames): Change {
  if (renames.size === 0 || !change.row || IN_NO_SESSION.includes(change.table)) return change;
  const own = change.table === 'position' ? undefined : sessionOf(change);
  let changedFor: string | undefined;
  function idNow(id: string): string {
    const sessionId = renames.get(id);
    if (!sessionId || (own && own !== sessionId)) return id;
    changedFor = sessionId;
    return idWithin(sessionId, id);
  }
  const next = JSON.parse(JSON.stringify(change), (key, value) => {
    if (key === 'excerptIds') return value.map(idNow);
    if (/IdBy/.test(key))
      return Object.fromEntries(Object.entries(value as Position['subtopicIdByTheme']).map((ids) => ids.map(idNow)));
    return typeof value === 'string' && NAMES_A_ROW.test(key) ? idNow(value) : value;
  }) as Change & { row: AnyRow };
  if (!changedFor) return change;
  // The note that came with a capture has its id from that capture's, and must part from its namesake too.
  if (!own && change.table !== 'position' && next.id === change.id)
    next.id = next.row.id = idWithin(changedFor, change.id);
  if (change.table === 'captures' && next.id !== change.id) next.row.importedId ??= change.id;
  return withOwnId(next);
}

/** Each row stands under both ids until all that refers to it has the new one. Cut short, it is begun again. */
async function* renamingOwn(renames: Renames): AsyncGenerator<Command> {
  const ids = new Map(TABLE_NAMES.map((table) => [table, new Set<string>()]));
  for await (const { changes } of pagesSince(0))
    for (const change of changes) if (renamed(change, renames) !== change) ids.get(change.table)?.add(change.id);

  async function rename(changes: Changes, table: TableName, batch: string[], dropsOld: boolean): Promise<void> {
    const pairs = [...(await statesOf(changes.tables, table, batch)).values()].map(
      (old) => [old, renamed(old, renames)] as const,
    );
    const held = await statesOf(
      changes.tables,
      table,
      pairs.map(([, { id }]) => id),
    );
    const steps = pairs.flatMap(([old, next]) => {
      if (next.id === old.id) return next === old ? [] : { before: old, after: next };
      const moved = { before: held.get(next.id), after: mergeStates(held.get(next.id), next) };
      return dropsOld ? [moved, { before: old, after: { table, id: old.id } }] : moved;
    });
    await changes.store(table, steps);
    // Its steps name the old ids, which are about to be other rows'.
    await changes.tables.history.clear();
  }
  for (const [tables, dropsOld] of [
    [TABLE_NAMES, false],
    [TABLE_NAMES.toReversed(), true],
  ] as const) {
    for (const table of tables)
      yield* inBatches([...(ids.get(table) ?? [])], (batch) => ({
        run: (changes) => rename(changes, table, batch, dropsOld),
      }));
  }
}

/**
 * The batches, with no id that names a stranger in this library. Commands among them rename the library's own rows, and
 * must be committed before the batch that follows. For a preview there are none.
 */
export async function* apartFromNamesakes(
  batches: AsyncIterable<Change[]>,
  { isPreview = false } = {},
): AsyncGenerator<Change[] | Command> {
  const [ours, theirs]: [Renames, Renames] = [new Map(), new Map()];
  const [reader, clock] = [new StateReader(), await readClock(database)];
  const held: Change[][] = [];
  /** The very rows that this library has, which an import has since put in another session. They come before their referrers. */
  const moved = new Set<string>();
  for await (const batch of batches) {
    const named = batch.flatMap((change) => {
      const sessionId = sessionOf(change);
      const rows = sessionId && change.row ? [change, ...referentsOf(change.table, change.row)] : [];
      const doubtful = rows.filter(
        ({ table, id }) => !isRandomId(id) && !IN_NO_SESSION.includes(table) && clock.byTable[table],
      );
      return doubtful.map(({ table, id }) => ({ table, id, sessionId: String(sessionId), change }));
    });
    for (const [table, all] of groupBy(named, (each) => each.table)) {
      const found = all.toSorted((a, b) => Number(b.change.id === b.id) - Number(a.change.id === a.id));
      // With the clock of the start, the reader would list all that has arrived again for each batch.
      const states = await reader.read(database, await readClock(database), table, [
        ...new Set(found.map(({ id }) => id)),
      ]);
      for (const { id, sessionId, change } of found) {
        const own = sessionOf(states.get(id)) ?? sessionId;
        const hasLeft = (state: Change | undefined, other: string): boolean =>
          !!state?.stamps?.formerSessionIds?.includes(other);
        if (change.id === id && hasLeft(change, own)) moved.add(id);
        if (moved.has(id) || hasLeft(states.get(id), sessionId)) continue;
        if (own > sessionId && !isPreview) ours.set(id, own);
        else if (own !== sessionId) theirs.set(id, sessionId);
      }
    }
    // Renaming reads the whole library, so it waits until all the namesakes are known.
    if (ours.size > 0) held.push(batch);
    else yield batch.map((change) => renamed(change, theirs));
  }
  if (ours.size > 0) yield* renamingOwn(ours);
  for (const batch of held) yield batch.map((change) => renamed(change, theirs));
}
