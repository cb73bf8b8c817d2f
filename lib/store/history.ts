import { type Rows, referentsOf, referrersOf, type TableName } from '@/lib/model/tables';
import type { Changes } from './changes';
import { commit } from './commit';
import { database, type Edit, type Step, tableOf } from './database';
import { leaveClosedSession } from './position';
import { absentReferents, isWhole, revive } from './revive';

type Stack = Step['stack'];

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

async function holdsAnything({ tables }: Changes, table: TableName, id: string): Promise<boolean> {
  for (const referrer of referrersOf(table).filter(({ tie }) => tie === 'within')) {
    if (await tableOf(tables, referrer.table).where(referrer.field).equals(id).first()) return true;
  }
  return false;
}

async function takeBackAdded(changes: Changes, table: TableName, edits: Edit[], addedIds: Set<string>): Promise<void> {
  const rows = await tableOf(changes.tables, table).bulkGet(edits.map(({ id }) => id));
  const [listed, unlisted]: [string[], string[]] = [[], []];
  for (const [index, edit] of edits.entries()) {
    const row = rows[index];
    // A theme that has since been given a capture from elsewhere stays, and so does that capture.
    if (!row || edit.did !== 'add' || (await holdsAnything(changes, table, edit.id))) continue;
    const cameWithAnother = table !== 'captures' && referentsOf(table, row).some(({ id }) => addedIds.has(id));
    // A source comes back with any capture of it, and is nothing to restore alone.
    ((edit.wasListed ?? (!cameWithAnother && table !== 'sources')) ? listed : unlisted).push(edit.id);
  }
  await changes.remove(table, listed);
  await changes.remove(table, unlisted, { listed: false });
}

async function takeBackUpdates(changes: Changes, table: TableName, edits: Edit[]): Promise<void> {
  const live = await tableOf(changes.tables, table).bulkGet(edits.map(({ id }) => id));
  const reverted = new Map<string, Rows[TableName]>();
  for (const [index, edit] of edits.entries()) {
    const row = reverted.get(edit.id) ?? live[index];
    if (row && edit.did === 'update') reverted.set(edit.id, { ...row, ...edit.before });
  }
  const rows = [...reverted.values()];
  const absent = await absentReferents(changes, table, rows);
  await changes.putAll(
    table,
    rows.filter((row) => isWhole(table, row, absent)),
  );
}

/** A session is never without a theme, nor a theme without a subtopic, so the last one stays although it was undone. */
async function keepLastPlaces(changes: Changes): Promise<void> {
  const { tables } = changes;
  for (const [parents, table, field] of [
    ['sessions', 'themes', 'sessionId'],
    ['themes', 'subtopics', 'themeId'],
  ] as const) {
    const filled = new Set((await tables[table].toArray()).map((place) => Reflect.get(place, field)));
    for (const id of await tables[parents].toCollection().primaryKeys()) {
      if (filled.has(id)) continue;
      const gone = await tables.removed.where('refersTo').equals(id).sortBy('rev');
      const latest = gone.findLast((entry) => entry.table === table);
      if (latest) await revive(changes, [[table, latest.id]]);
    }
  }
}

/** What the reversal itself does is noted like any other change, and is the step that reverses it again. */
async function reverse(changes: Changes, { sequence, ...step }: Step, endsGroup: boolean): Promise<void> {
  const addedIds = new Set(step.edits.filter(({ did }) => did === 'add').map(({ id }) => id));
  for (const run of runsOf(step.edits.toReversed())) {
    const { table, did } = run[0];
    if (did === 'add') await takeBackAdded(changes, table, run, addedIds);
    else if (did === 'update') await takeBackUpdates(changes, table, run);
    else
      await revive(
        changes,
        run.map(({ id }) => [table, id]),
      );
  }
  if (endsGroup) await keepLastPlaces(changes);
  await leaveClosedSession(changes);
  await changes.tables.history.delete(sequence);
  if (changes.edits.length === 0) return;
  await changes.tables.history.add({ ...step, stack: step.stack === 'undo' ? 'redo' : 'undo', edits: changes.edits });
}

function topOf(stack: Stack): Promise<Step | undefined> {
  return database.history.where('stack').equals(stack).last();
}

async function reverseGroup(stack: Stack, chosenGroupId?: string): Promise<string | undefined> {
  const groupId = chosenGroupId ?? (await topOf(stack))?.groupId;
  if (!groupId) return undefined;
  let label: string | undefined;
  const sequences = await database.history.where('groupId').equals(groupId).primaryKeys();
  // One commit a step, so that a key press never waits for the whole of an import to be undone.
  for (const sequence of sequences.toReversed()) {
    await commit({
      async run(changes) {
        const step = await changes.tables.history.get(sequence);
        if (step?.stack !== stack) return;
        label = step.label;
        await reverse(changes, step, sequence === sequences[0]);
      },
    });
  }
  return label;
}

/** Undoes the latest step, or the one named. Gives its label, or nothing if there was nothing to undo. */
export function undo(groupId?: string): Promise<string | undefined> {
  return reverseGroup('undo', groupId);
}

export function redo(): Promise<string | undefined> {
  return reverseGroup('redo');
}

/** The labels of the steps that Undo and Redo would take. */
export async function nextSteps(): Promise<Partial<Record<Stack, string>>> {
  const [undoStep, redoStep] = await Promise.all([topOf('undo'), topOf('redo')]);
  return { undo: undoStep?.label, redo: redoStep?.label };
}
