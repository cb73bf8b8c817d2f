import { withEarlierParts } from '@/lib/model/merge/parts';
import { reopenConflicts } from '@/lib/model/merge/stamp-edit';
import type { Stamps } from '@/lib/model/stamps';
import { type Changes, digestOfStamps } from './changes';
import { anyTable, database, type Edit, type Step, type Stored, tableOf } from './database';
import { repair, takeRuledSuspects } from './repair';
import { statesOf } from './states';
// Undo and Redo. A step lists what a commit did to each row, and is undone by a new commit that reverses those edits
// from last to first: an added row goes to the trash, a removed one comes back, a changed part gets its earlier value.
// That commit's own edits become the step that redoes it. So after "weigh red, flag", undoing the first keeps the flag.

import { groupBy } from '@/lib/model/group-by';
import { referentsOf, rulesOf, usersOf } from '@/lib/model/rules';
import type { Rows, TableName } from '@/lib/model/tables';
import { commit } from './commit';
import { isOnlyOpenSession } from './position';
import { followersOf, keyText, listContents, type RowKey, revive } from './revive';
import { keepUndoneWords, typedWordsOf } from './undone-words';
import { standBack } from './urgent-work';

const SUSPECTS_AT_ONCE = 200;

type Stack = Step['stack'];
type Addition = Edit & { did: 'add' };

/** What all the commits of one step did, since a row's fate depends on rows of the others. */
interface Group {
  /** But for those that have turned out to stay. */
  added: Set<string>;
  /** Those that no commit has tried to bring back yet. */
  removed: Set<string>;
  addedCaptures: number;
  /** By row, the typed words that undoing it has taken away so far. */
  takenWords: Map<string, string>;
  /** Of a merge: the rows whose repair waits for its last commit. */
  suspects: Changes['suspects'];
}

/** Neighbouring edits of one kind to one table, which can be reversed in bulk. */
function runsOf(edits: Edit[]): [Edit, ...Edit[]][] {
  const runs: [Edit, ...Edit[]][] = [];
  for (const edit of edits) {
    const run = runs.at(-1);
    if (run?.[0].table === edit.table && run[0].did === edit.did) run.push(edit);
    else runs.push([edit]);
  }
  return runs;
}

/** A theme that has since been given a capture from elsewhere stays, as do a source with a note and the last open session. */
async function mustStay({ tables }: Changes, table: TableName, id: string): Promise<boolean> {
  for (const referrer of usersOf(table).filter(({ tie }) => tie === 'within' || table === 'sources')) {
    if (await anyTable(tables, referrer.table).where(referrer.field).equals(id).first()) return true;
  }
  if (table === 'copies') {
    // A later capture of the work got no copy of its own, since there was this one.
    const { sourceId = '', createdAt = '' } = (await tables.copies.get(id)) ?? {};
    return (await tables.captures.where({ sourceId }).toArray()).some((capture) => capture.createdAt > createdAt);
  }
  return table === 'sessions' && isOnlyOpenSession(tables, id);
}

/** The trash lists what the user would look for, and the rest comes back with that. */
function isListed({ table, wasListed }: Addition, row: Rows[TableName], { added, addedCaptures }: Group): boolean {
  // A source comes back with any capture of it, and is nothing to restore alone.
  if (table === 'sources') return false;
  const referents = referentsOf(table, row).filter(({ table, tie }) => table !== 'sources' || tie === 'about');
  if (wasListed || referents.length === 0) return wasListed ?? true;
  // A single capture is what the user made, also where a theme was made for it.
  const isAlone = table === 'captures' && addedCaptures === 1 && wasListed === undefined;
  if (isAlone && !added.has(keyText(['sessions', (row as Rows['captures']).sessionId]))) return true;
  return !referents.some((referent) => added.has(keyText([referent.table, referent.id])));
}

async function takeBackAdded(changes: Changes, table: TableName, edits: Addition[], group: Group): Promise<void> {
  const rows = await tableOf(changes.tables, table).bulkGet(edits.map(({ id }) => id));
  const staying = await Promise.all(edits.map(({ id }) => mustStay(changes, table, id)));
  const leaving: { id: string; listed: boolean; wasDeleted: boolean }[] = [];
  for (const [index, edit] of edits.entries()) {
    const { id, wasMergedInto, wasEmptiedInto } = edit;
    const row = rows[index];
    if (!row) continue;
    if (wasMergedInto && (await changes.tables[table].get(wasMergedInto)))
      await changes.merge(table, id, wasMergedInto);
    else if (wasEmptiedInto && !staying[index])
      await changes.remove(table, [id], { listed: true, emptiedInto: wasEmptiedInto });
    else if (!staying[index])
      leaving.push({ id, listed: isListed(edit, row, group), wasDeleted: edit.wasListed !== undefined });
    else {
      group.added.delete(keyText([table, id]));
      if (table !== 'sources') await listContents(changes, id);
    }
  }
  for (const found of groupBy(leaving, ({ listed, wasDeleted }) => `${listed} ${wasDeleted}`).values()) {
    const { listed = true, wasDeleted } = found[0] ?? {};
    // Undoing a restore takes the rows out of this library, and not out of the one that they came from.
    const setsAside = !wasDeleted && !changes.clock.isShared;
    await changes.as({ setsAside }, () =>
      changes.remove(
        table,
        found.map(({ id }) => id),
        { listed },
      ),
    );
  }
}

/** A library that no other computer follows gets its very stamps back. Any other gets its conflicts back by an edit. */
async function takeBackStamps(
  changes: Changes,
  table: TableName,
  live: Stored<Rows[TableName]>[],
  edits: Edit[],
): Promise<void> {
  const held = new Map(live.map(({ id, stamps }) => [id, digestOfStamps(stamps)]));
  const earlier = new Map<string, Stamps | undefined>();
  for (const edit of edits) {
    if (edit.did !== 'update' || !edit.stamps || held.get(edit.id) !== edit.stamps.after) continue;
    earlier.set(edit.id, edit.stamps.before);
    held.set(edit.id, digestOfStamps(edit.stamps.before));
  }
  if (earlier.size === 0) return;
  const states = [...(await statesOf(changes.tables, table, [...earlier.keys()])).values()];
  const steps = states.map((before) => {
    const then = { ...before, stamps: earlier.get(before.id) };
    return { before, after: changes.clock.isShared ? reopenConflicts(then, before, changes.author) : then };
  });
  await changes.write(steps.filter(({ before, after }) => before !== after));
}

async function takeBackUpdates(
  changes: Changes,
  table: TableName,
  edits: Edit[],
  step: Omit<Step, 'sequence'>,
  group: Group,
): Promise<void> {
  const live = await tableOf(changes.tables, table).bulkGet(edits.map(({ id }) => id));
  const { undone } = rulesOf(table);
  const reverted = new Map<string, Rows[TableName]>();
  for (const [index, edit] of edits.entries()) {
    const row = reverted.get(edit.id) ?? live[index];
    if (!row || edit.did !== 'update') continue;
    const earlier = { ...row, ...edit.before };
    reverted.set(
      edit.id,
      (edit.parts ? withEarlierParts(table, row, earlier, edit.parts) : earlier) as Rows[TableName],
    );
  }
  for (const row of live) {
    const next = row && reverted.get(row.id);
    if (next && undone) reverted.set(row.id, undone({ ...row }, { ...next }) as Rows[TableName]);
    if (!next || !typedWordsOf(table, row)) continue;
    const taken = await keepUndoneWords(changes, step, table, { live: row, reverted: next });
    if (taken) group.takenWords.set(row.id, taken);
  }
  await changes.as({ remembersStamps: edits.some((edit) => 'stamps' in edit) }, async () => {
    await changes.putWhole(table, [...reverted.values()]);
    await takeBackStamps(
      changes,
      table,
      live.filter((row) => row !== undefined),
      edits,
    );
  });
}

/** Gives the number of the step that reverses it again. */
async function reverse(changes: Changes, { sequence, ...step }: Step, group: Group): Promise<number | undefined> {
  const revived: RowKey[][] = [];
  for (const run of runsOf(step.edits.toReversed())) {
    const { table, did } = run[0];
    if (did === 'add') await takeBackAdded(changes, table, run as Addition[], group);
    else if (did === 'update') await takeBackUpdates(changes, table, run, step, group);
    else
      revived.push(
        await revive(
          changes,
          run.map(({ id }) => [table, id]),
        ),
      );
  }
  // A connection that went with its other end may have waited for this one. Rows of later commits come with those.
  for (const { table, id } of step.edits) group.removed.delete(keyText([table, id]));
  const followers = await followersOf(changes.tables, revived.flat(), (key) => group.removed.has(keyText(key)));
  await revive(changes, followers);
  if (step.isMerge) for (const suspect of takeRuledSuspects(changes)) group.suspects.push(suspect);
  await repair(changes);
  await changes.tables.history.delete(sequence);
  if (changes.edits.length === 0) return undefined;
  return changes.tables.history.add({ ...step, stack: step.stack === 'undo' ? 'redo' : 'undo', edits: changes.edits });
}

export async function topOf(stack: Stack): Promise<Step | undefined> {
  const top = await database.history.where('stack').equals(stack).last();
  return top?.isPartial ? undefined : top;
}

/** Its steps stay, since they tell an import which ids it may use again. */
export async function forbidRedo(groupId: string): Promise<void> {
  await database.history
    .where({ groupId })
    .and(({ stack }) => stack === 'redo')
    .modify({ isPartial: true });
}

/** Once two libraries meet, undoing a restore would also delete its rows from the one that they came from. */
export async function forgetRestores(): Promise<void> {
  await database.history.filter(({ isMerge }) => !!isMerge).delete();
}

function groupOf(steps: Step[]): Group {
  const edits = steps.flatMap((step) => step.edits);
  const keysOf = (did: Edit['did']): Set<string> =>
    new Set(edits.flatMap((edit) => (edit.did === did ? keyText([edit.table, edit.id]) : [])));
  const addedCaptures = edits.filter(({ table, did }) => table === 'captures' && did === 'add').length;
  return { added: keysOf('add'), removed: keysOf('remove'), addedCaptures, takenWords: new Map(), suspects: [] };
}

async function reverseGroup(
  stack: Stack,
  chosenGroupId?: string,
  onWordsTaken?: (words: string) => void,
): Promise<string | undefined> {
  const groupId = chosenGroupId ?? (await topOf(stack))?.groupId;
  if (!groupId) return undefined;
  let label: string | undefined;
  const steps = (await database.history.where({ groupId }).toArray()).filter((step) => step.stack === stack);
  const group = groupOf(steps);
  let firstReversed: number | undefined;
  // One commit a step, so that a key press never waits for the whole of an import to be undone.
  for (const known of steps.toReversed()) {
    if (steps.length > 1) await standBack();
    await commit({
      isPart: steps.length > 1,
      async run(changes) {
        // A key press clears what is left to redo, but a redo that has begun must end.
        const step =
          (await changes.tables.history.get(known.sequence)) ?? (stack === 'redo' && label ? known : undefined);
        if (!step) return;
        label = step.label;
        const sequence = await changes.as({ isAutomatic: false }, () => reverse(changes, step, group));
        firstReversed ??= sequence;
      },
    });
  }
  for (let start = 0; start < group.suspects.length; start += SUSPECTS_AT_ONCE) {
    await standBack();
    await commit({
      run: async (changes) => void changes.suspects.push(...group.suspects.slice(start, start + SUSPECTS_AT_ONCE)),
    });
  }
  // A key press in the middle has cleared the part that was undone before it.
  if (steps.length > 1 && firstReversed && !(await database.history.get(firstReversed))) await forbidRedo(groupId);
  if (group.takenWords.size > 0) onWordsTaken?.([...group.takenWords.values()].join(' … '));
  return label;
}

/**
 * Undoes the latest step, or the one named. Gives its label, or nothing if there was nothing to undo.
 * `onWordsTaken` hears of typed words that went to the trash with it.
 */
export function undo(groupId?: string, onWordsTaken?: (words: string) => void): Promise<string | undefined> {
  return reverseGroup('undo', groupId, onWordsTaken);
}

export function redo(groupId?: string): Promise<string | undefined> {
  return reverseGroup('redo', groupId);
}

/** The labels of the steps that Undo and Redo would take. */
export async function nextSteps(): Promise<Partial<Record<Stack, string>>> {
  const [undoStep, redoStep] = await Promise.all([topOf('undo'), topOf('redo')]);
  return { undo: undoStep?.label, redo: redoStep?.label };
}
