import { TABLE_NAMES } from '@/lib/model/tables';
import type { Changes } from '@/lib/store/changes';
import { BATCH_ROWS, commit } from '@/lib/store/commit';
import { tableOf } from '@/lib/store/database';
import { moveTo } from '@/lib/store/position';
import { Refusal } from '@/lib/text/refusal';
import { IMPORT_LABEL } from './free-ids';
import type { ImportPlan } from './plan-import';
import { withMatch } from './plan-sources';

type Write = (changes: Changes) => Promise<void>;

function inBatches<Row>(rows: Row[], write: (changes: Changes, batch: Row[]) => Promise<void>): Write[] {
  return Array.from(
    { length: Math.ceil(rows.length / BATCH_ROWS) },
    (_, index) => (changes) => write(changes, rows.slice(index * BATCH_ROWS, (index + 1) * BATCH_ROWS)),
  );
}

/** Writes a plan as one step of Undo, in commits short enough that a key press never waits. */
export async function writeImport(
  plan: ImportPlan,
  groupId: string,
  onProgress: (share: number) => void,
): Promise<void> {
  const additions = TABLE_NAMES.flatMap((table) =>
    inBatches<{ id: string }>(plan.rows[table] ?? [], async (changes, rows) => {
      const holders = await tableOf(changes.tables, table).bulkGet(rows.map(({ id }) => id));
      if (holders.some(Boolean)) throw new Refusal('The library has changed since the preview. Import the file again.');
      await changes.putAll(table, rows as never[]);
    }),
  );
  const enrichments = inBatches(plan.matches, async (changes, matches) => {
    const sources = matches.map(async (match) => withMatch(await changes.require('sources', match.id), match));
    await changes.putAll('sources', await Promise.all(sources));
  });
  const writes = [...additions, ...enrichments];
  for (const [index, run] of writes.entries()) {
    await commit({ label: IMPORT_LABEL, run }, groupId);
    onProgress((index + 1) / writes.length);
  }
  await commit({ run: (changes) => moveTo(changes, { sessionId: plan.session.id }) });
}
