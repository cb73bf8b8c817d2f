import { newId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import { Refusal } from '@/lib/text/refusal';
import { Changes } from './changes';
import { COMMIT_SCOPE, database, readClock, type Step, type Tables } from './database';
import { repair } from './repair';
import { listStranded } from './revive';

export interface Command<Result = void> {
  /** What Undo calls it, such as "Delete 3 captures". A command without one is ARGUS's own doing, and no step of the user's history. */
  label?: string;
  /**
   * Runs inside the transaction, so it may await nothing but `changes`. That rules out a query on `database`, which joins
   * the transaction only while Dexie keeps track of it across awaits, and otherwise ends it halfway.
   */
  run(changes: Changes): Promise<Result>;
  /**
   * Of a command that can touch thousands of rows: most of its work, in parts that `commitLong` commits ahead of `run`.
   * It only reads. `run` does whatever is left, and alone it does everything.
   */
  bulk?(tables: Tables): Promise<Command[]>;
  /** It is one of several commits, so rows that it leaves unlisted in the trash may be waiting for a later one. */
  isPart?: boolean;
  /** The capture that the command saved, which the pad can then review and undo. */
  captureIdOf?(result: Result): string;
}

export interface Committed<Result> {
  result: Result;
  revision: number;
  /** Names the step for `undo`. Absent where there is nothing to undo. */
  groupId?: string;
}

const HISTORY_LENGTH = 200;

const listeners = new Set<() => void>();

/** Hears of each commit made in this page or worker, once it is on disk. */
export function onCommit(listener: () => void): void {
  listeners.add(listener);
}

async function remember({ history }: Tables, step: Omit<Step, 'sequence' | 'stack' | 'depth'>): Promise<void> {
  const [top, oldest] = await Promise.all([
    history.where('stack').equals('undo').last(),
    history.toCollection().first(),
    history.where('stack').equals('redo').delete(),
  ]);
  const depth = (top?.depth ?? 0) + (top?.groupId === step.groupId ? 0 : 1);
  // A group goes whole, since half an import cannot be undone.
  const isDue = oldest && oldest.depth <= depth - HISTORY_LENGTH;
  await Promise.all([
    history.add({ ...step, stack: 'undo', depth }),
    isDue && history.where({ groupId: oldest.groupId }).delete(),
  ]);
}

async function stampSessions(changes: Changes): Promise<void> {
  // Taking work in is not working on it, so each session keeps its own time.
  if (changes.isMerging) return;
  const sessions = await changes.tables.sessions.bulkGet([...changes.touchedSessionIds]);
  const stamped = sessions.flatMap((session) => (session ? [{ ...session, updatedAt: now() }] : []));
  await changes.as({ isUndoable: false, isAutomatic: false }, () => changes.putAll('sessions', stamped));
}

function explain(error: unknown): unknown {
  const { name, inner } = error as { name?: string; inner?: { name?: string } };
  if (name !== 'QuotaExceededError' && inner?.name !== 'QuotaExceededError') return error;
  return new Refusal('The browser has no room left. Your earlier work is safe. Free some disk space, then try again.');
}

/** The one way to change research: all of a command is on disk when this resolves, or none of it is. */
export async function commit<Result>(command: Command<Result>, groupId = newId('step')): Promise<Committed<Result>> {
  const committed = await database
    .transaction('rw', COMMIT_SCOPE, async (transaction) => {
      const tables = transaction as unknown as Tables;
      const changes = new Changes(tables, await readClock(tables), { isAutomatic: !command.label });
      const startedAt = changes.clock.revision;
      const result = await command.run(changes);
      await repair(changes);
      if (!command.isPart) await changes.as({ isAutomatic: true }, () => listStranded(changes));
      if (changes.clock.revision === startedAt) return { result, revision: startedAt };

      const { label } = command;
      const { edits, clock } = changes;
      const isStep = label && edits.length > 0;
      await Promise.all([
        stampSessions(changes).then(() => tables.clock.put(clock)),
        isStep &&
          remember(tables, {
            groupId,
            label,
            edits,
            captureId: command.captureIdOf?.(result),
            ...(changes.isMerging && { isMerge: true }),
          }),
      ]);
      return { result, revision: clock.revision, ...(isStep && { groupId }) };
    })
    .catch((error: unknown) => {
      throw explain(error);
    });
  for (const listener of listeners) listener();
  return committed;
}
