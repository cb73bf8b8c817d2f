import { newId } from '@/lib/model/ids';
import { type Command, type Committed, commit } from './commit';
import { database, type RunningJob, type Step } from './database';
import { forbidRedo, redo, topOf, undo } from './history';
import { standBack } from './urgent-work';
import { watch } from './watch';

/** As many rows as one commit can write while a key press waits unnoticed. */
export const BATCH_ROWS = 200;

/** Takes the share that is done, from 0 to 1. It may throw, to cancel. */
export type Progress = (done: number) => void;

/** A stream yields this where what it has written is whole, such as after each of many files. */
export const CHECKPOINT = 'checkpoint';

export interface BatchOptions {
  /** What Undo calls the whole, in place of each command's own label. Work without one is no step of Undo. */
  label?: string;
  /** Names the step, for a caller that needs it even if the work stops halfway. */
  groupId?: string;
  /** Hears of each commit of a list. A stream has no length, and reports for itself. */
  onProgress?: Progress;
  /** Stops the work between two commits, and its reason is thrown. */
  signal?: AbortSignal;
  /** If the work fails or is cancelled, takes back what it wrote since its last checkpoint. If its page dies, all goes. */
  allOrNothing?: boolean;
}

export interface Batched<Result> {
  results: Result[];
  /** Names the step for `undo`. Absent where there is nothing to undo. */
  groupId?: string;
}

const lockOf = (groupId: string): string => `job ${groupId}`;

export function slicesOf<Row>(rows: readonly Row[]): Row[][] {
  return Array.from({ length: Math.ceil(rows.length / BATCH_ROWS) }, (_, index) =>
    rows.slice(index * BATCH_ROWS, (index + 1) * BATCH_ROWS),
  );
}

export function inBatches<Row, Result>(
  rows: readonly Row[],
  command: (batch: Row[]) => Command<Result>,
): Command<Result>[] {
  return slicesOf(rows).map((batch) => command(batch));
}

async function lastCommitOf(groupId: string): Promise<number> {
  const [sequence = 0] = await database.history.where({ groupId }).reverse().limit(1).primaryKeys();
  return sequence;
}

/** Undoes those commits of a step that came after the one numbered `kept`. */
async function takeBack(groupId: string, kept: number): Promise<void> {
  const undone = kept > 0 ? newId('step') : groupId;
  const later = database.history
    .where('sequence')
    .above(kept)
    .and((step) => step.groupId === groupId);
  if (kept > 0) await later.modify({ groupId: undone });
  await undo(undone);
  await forbidRedo(undone);
}

/** A stream is asked for its next command only once the one before is on disk, so it can read what that wrote. */
export async function commitInBatches<Result>(
  commands: Command<Result>[] | AsyncIterable<Command<Result> | typeof CHECKPOINT>,
  { label, groupId = newId('step'), onProgress, signal, allOrNothing }: BatchOptions = {},
): Promise<Batched<Result>> {
  const batched: Batched<Result> = { results: [] };
  const count = Array.isArray(commands) ? commands.length : undefined;

  async function commitAll(): Promise<Batched<Result>> {
    // A caller that names the step may have written some of it already.
    let kept = allOrNothing ? await lastCommitOf(groupId) : 0;
    try {
      for await (const command of commands) {
        if (command === CHECKPOINT) {
          kept = await lastCommitOf(groupId);
          continue;
        }
        if (count !== 1) await standBack();
        signal?.throwIfAborted();
        const committed = await commit({ ...command, label, isPart: count !== 1 }, groupId);
        batched.results.push(committed.result);
        batched.groupId ??= committed.groupId;
        if (count) onProgress?.(batched.results.length / count);
      }
      return batched;
    } catch (error) {
      if (allOrNothing) await takeBack(groupId, kept);
      throw error;
    }
  }

  // A single commit cannot be cut in two.
  if (!label || (count !== undefined && count <= 1)) return commitAll();
  return asJob({ groupId, label }, commitAll);
}

async function asJob<Result>(job: RunningJob, work: () => Promise<Result>): Promise<Result> {
  return await navigator.locks.request(lockOf(job.groupId), async () => {
    await database.runningJobs.put(job);
    return work().finally(() => database.runningJobs.delete(job.groupId));
  });
}

/** Whether some page is between two commits of one step. */
export async function isJobRunning(): Promise<boolean> {
  return (await database.runningJobs.filter(({ isTakenBack }) => !isTakenBack).count()) > 0;
}

/**
 * Undo or Redo for a page, which can die halfway through a long step: the step then ends up undone. It waits for a step
 * that is still being written.
 */
export async function reverseLong(
  stack: Step['stack'],
  chosenId?: string,
  onWordsTaken?: (words: string) => void,
): ReturnType<typeof undo> {
  const step = await (chosenId ? database.history.where({ groupId: chosenId }).first() : topOf(stack));
  if (!step) return undefined;
  const { groupId, label } = step;
  return asJob({ groupId, label }, () => (stack === 'undo' ? undo(groupId, onWordsTaken) : redo(groupId)));
}

/** Commits any command so that a key press never waits for it: with its bulk in batches, where it has any. */
export async function commitLong<Result>(
  command: Command<Result>,
  watching: Pick<BatchOptions, 'onProgress' | 'signal'> = {},
): Promise<Omit<Committed<Result>, 'revision'>> {
  const bulk = (await command.bulk?.(database)) ?? [];
  if (bulk.length <= 1) return commit(command);
  const options = { ...watching, label: command.label, allOrNothing: true };
  const { results, groupId } = await commitInBatches<unknown>([...bulk, command], options);
  return { result: results.at(-1) as Result, groupId };
}

/** Waits until each job that is running has ended, and takes back those that ended because their page died. */
export async function takeBackAbandoned(): Promise<void> {
  const jobs = await database.runningJobs.filter(({ isTakenBack }) => !isTakenBack).toArray();
  const settle = async ({ groupId }: RunningJob): Promise<void> => {
    const job = await database.runningJobs.get(groupId);
    if (!job || job.isTakenBack) return;
    await takeBack(groupId, 0);
    await database.runningJobs.put({ ...job, isTakenBack: true });
  };
  await Promise.all(jobs.map((job) => navigator.locks.request(lockOf(job.groupId), () => settle(job))));
}

/** Takes back abandoned work from now on. Each label goes to one `onTakenBack` only, however many screens listen. */
export function watchForAbandoned(
  onFailure: (error: unknown) => void,
  onTakenBack?: (label: string) => void,
): () => void {
  async function settle(): Promise<void> {
    if (onTakenBack) {
      const untold = database.runningJobs.filter(({ isTakenBack }) => !!isTakenBack);
      const claimed = await database.transaction('rw', database.runningJobs, async () => {
        const jobs = await untold.toArray();
        await database.runningJobs.bulkDelete(jobs.map(({ groupId }) => groupId));
        return jobs;
      });
      for (const { label } of claimed) onTakenBack(label);
    }
    await takeBackAbandoned();
  }
  return watch(
    () => database.runningJobs.toArray(),
    (jobs) => jobs.length > 0 && settle().catch(onFailure),
    onFailure,
  );
}
