import { FILING_TABLES } from '@/lib/model/rules';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import { TAGGED_TABLES, withImportedTags } from '@/lib/model/tag';
import { mergeSources } from '@/lib/sources/store/edit-sources';
import { inBatches } from '@/lib/store/batches';
import type { Command } from '@/lib/store/commit';
import { tableOf } from '@/lib/store/database';
import { listContents } from '@/lib/store/revive';
import { Refusal } from '@/lib/text/refusal';
import type { ImportPlan } from './plan-import';
import { awaitsPlace } from './plan-repeat';
import { withMatch } from './plan-sources';

/** The commands that write a plan, each short enough that a key press never waits. */
export function importCommands(plan: ImportPlan): Command[] {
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
  const taggings = TAGGED_TABLES.flatMap((table) =>
    inBatches(
      plan.taggings.filter((each) => each.table === table),
      (batch) => ({
        async run(changes) {
          const held = await tableOf(changes.tables, table).bulkGet(batch.map(({ id }) => id));
          await changes.putAll(
            table,
            held.flatMap((row, index) => (row ? withImportedTags(row, batch[index]?.tags) : [])),
          );
        },
      }),
    ),
  );
  const merges = plan.merges.map(({ keptId, other }) => mergeSources(keptId, [other.id]));
  // The user may have corrected a quote, or rewritten a note, since the preview.
  const placings = inBatches(plan.placings, (batch) => ({
    async run(changes) {
      const held = await changes.tables.captures.bulkGet(batch.map(({ id }) => id));
      await changes.putAll(
        'captures',
        held.flatMap((capture, index) => (capture && awaitsPlace(capture) ? { ...capture, ...batch[index] } : [])),
      );
    },
  }));
  const replacements = inBatches(plan.outdatedNotes, (batch) => ({
    async run(changes) {
      const held = await changes.tables.privateNotes.bulkGet(batch.map(({ id }) => id));
      await changes.remove(
        'privateNotes',
        batch.flatMap(({ id, text }, index) => (held[index]?.text === text ? id : [])),
      );
    },
  }));
  const leftovers = inBatches(plan.reusedIds, (ids) => ({
    run: async (changes) => void (await Promise.all(ids.map((id) => listContents(changes, id)))),
  }));
  return [filing, ...contents, ...enrichments, ...taggings, ...merges, ...placings, ...replacements, ...leftovers];
}
