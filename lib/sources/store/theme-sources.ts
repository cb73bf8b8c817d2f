import { ensureSubtopic } from '@/lib/filing/store/places';
import type { Capture } from '@/lib/model/capture';
import { groupBy } from '@/lib/model/group-by';
import { inBatches } from '@/lib/store/batches';
import type { Command } from '@/lib/store/commit';
import type { Tables } from '@/lib/store/database';
import { deletingContents } from '@/lib/store/trash';
import { Refusal } from '@/lib/text/refusal';

const idsOf = (rows: { id: string }[]): string[] => rows.map(({ id }) => id);

async function heldBy(
  tables: Tables,
  themeId: string,
  sourceId: string,
): Promise<{ filedIds: string[]; captures: Capture[] }> {
  const isHere = (row: { themeId: string }): boolean => row.themeId === themeId;
  return {
    filedIds: idsOf((await tables.filedSources.where({ sourceId }).toArray()).filter(isHere)),
    captures: (await tables.captures.where('sourceId').equals(sourceId).toArray()).filter(isHere),
  };
}

/** Moves all that a theme has of a source to another theme of its session. Captures keep their subtopic by name. */
export function moveThemeSource(sourceId: string, themeId: string, toThemeId: string): Command {
  const moving = (ids: string[]): Command => ({
    async run(changes) {
      const theme = await changes.require('themes', toThemeId);
      const captures = (await changes.tables.captures.bulkGet(ids)).filter((capture) => capture !== undefined);
      if (captures.some(({ sessionId }) => sessionId !== theme.sessionId))
        throw new Refusal('A source moves within its own session.');
      for (const [subtopicId, filed] of groupBy(captures, (capture) => capture.subtopicId)) {
        const subtopic = await ensureSubtopic(changes, theme, (await changes.require('subtopics', subtopicId)).name);
        await changes.update('captures', idsOf(filed), { subtopicId: subtopic.id });
      }
    },
  });
  return {
    label: 'Move source',
    bulk: async (tables) => inBatches(idsOf((await heldBy(tables, themeId, sourceId)).captures), moving),
    async run(changes) {
      const { filedIds, captures } = await heldBy(changes.tables, themeId, sourceId);
      await moving(idsOf(captures)).run(changes);
      await changes.update('filedSources', filedIds, { themeId: toThemeId });
    },
  };
}

/** Other themes keep what they have of it. */
export function deleteThemeSource(sourceId: string, themeId: string): Command {
  return {
    label: 'Delete source',
    async bulk(tables) {
      const { filedIds, captures } = await heldBy(tables, themeId, sourceId);
      const deleting = (ids: string[]): Command => ({ run: (changes) => changes.remove('captures', ids) });
      return [...(await deletingContents(tables, 'filedSources', filedIds)), ...inBatches(idsOf(captures), deleting)];
    },
    async run(changes) {
      const { filedIds, captures } = await heldBy(changes.tables, themeId, sourceId);
      await changes.remove('filedSources', filedIds);
      await changes.remove('captures', idsOf(captures));
    },
  };
}
