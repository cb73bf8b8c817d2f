import { refile } from '@/lib/filing/store/passages';
import { ensureSubtopic } from '@/lib/filing/store/places';
import type { Capture } from '@/lib/model/capture';
import { filedUnder } from '@/lib/model/filing';
import { groupBy } from '@/lib/model/group-by';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { Refusal } from '@/lib/text/refusal';

const idsOf = (rows: { id: string }[]): string[] => rows.map(({ id }) => id);

async function heldBy(
  { tables }: Changes,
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
  return {
    label: 'Move source',
    async run(changes) {
      const theme = await changes.require('themes', toThemeId);
      const { filedIds, captures } = await heldBy(changes, themeId, sourceId);
      if (captures.some(({ sessionId }) => sessionId !== theme.sessionId))
        throw new Refusal('A source moves within its own session.');
      for (const id of filedIds) await refile(changes, id, toThemeId);
      for (const [subtopicId, moving] of groupBy(captures, (capture) => capture.subtopicId)) {
        const subtopic = await ensureSubtopic(changes, theme, (await changes.require('subtopics', subtopicId)).name);
        await changes.update('captures', idsOf(moving), filedUnder({ subtopic }));
      }
    },
  };
}

/** Other themes keep what they have of it. */
export function deleteThemeSource(sourceId: string, themeId: string): Command {
  return {
    label: 'Delete source',
    async run(changes) {
      const { filedIds, captures } = await heldBy(changes, themeId, sourceId);
      await changes.remove('filedSources', filedIds);
      await changes.remove('captures', idsOf(captures));
    },
  };
}
