import { FILING_TABLES } from '@/lib/model/rules';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import { commitInBatches, inBatches } from '@/lib/store/batches';
import { type Command, commit } from '@/lib/store/commit';
import { tableOf } from '@/lib/store/database';
import { moveTo } from '@/lib/store/position';
import { Refusal } from '@/lib/text/refusal';
import { IMPORT_LABEL } from './free-ids';
import type { ImportPlan } from './plan-import';
import { withMatch } from './plan-sources';

/** Writes a plan as one step of Undo, in commits short enough that a key press never waits. */
export async function writeImport(
  plan: ImportPlan,
  groupId: string,
  onProgress: (share: number) => void,
): Promise<void> {
  const adding = (table: TableName, rows: { id: string }[]): Command => ({
    async run(changes) {
      const holders = await tableOf(changes.tables, table).bulkGet(rows.map(({ id }) => id));
      if (holders.some(Boolean)) throw new Refusal('The library has changed since the preview. Import the file again.');
      await changes.putAll(table, rows as never[]);
    },
  });
  const filing: Command = {
    async run(changes) {
      for (const table of FILING_TABLES) await adding(table, plan.rows[table] ?? []).run(changes);
    },
  };
  const contents = TABLE_NAMES.filter((table) => !FILING_TABLES.includes(table)).flatMap((table) =>
    inBatches<{ id: string }, void>(plan.rows[table] ?? [], (rows) => adding(table, rows)),
  );
  const enrichments = inBatches(plan.matches, (matches) => ({
    async run(changes) {
      const sources = matches.map(async (match) => withMatch(await changes.require('sources', match.id), match));
      await changes.putAll('sources', await Promise.all(sources));
    },
  }));
  await commitInBatches([filing, ...contents, ...enrichments], {
    label: IMPORT_LABEL,
    groupId,
    onProgress,
    allOrNothing: true,
  });
  await commit({ run: (changes) => moveTo(changes, { sessionId: plan.session.id }) });
}
