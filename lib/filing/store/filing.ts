import type { Capture } from '@/lib/model/capture';
import type { Subtopic, Theme } from '@/lib/model/filing';
import { BATCH_ROWS, inBatches } from '@/lib/store/batches';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import type { Tables } from '@/lib/store/database';
import { moveTo } from '@/lib/store/position';
import { requireActiveFiling } from '@/lib/store/queries/filing';
import { deletingContents } from '@/lib/store/trash';
import { Refusal } from '@/lib/text/refusal';
import { ensureSubtopic, named, subtopicsIn, themesIn } from './places';

export type Level = 'themes' | 'subtopics';

const NOUNS = { themes: 'theme', subtopics: 'subtopic' };

/** A theme's fellows in its session, or a subtopic's in its theme, itself included. */
async function siblingsOf(changes: Changes, level: Level, id: string): Promise<(Theme | Subtopic)[]> {
  return level === 'themes'
    ? themesIn(changes, (await changes.require('themes', id)).sessionId)
    : subtopicsIn(changes, (await changes.require('subtopics', id)).themeId);
}

export function renamePlace(level: Level, id: string, name: string): Command {
  return {
    label: `Rename ${NOUNS[level]}`,
    async run(changes) {
      const holder = named(await siblingsOf(changes, level, id), name);
      if (holder && holder.id !== id) {
        throw new Refusal(
          `There is a ${NOUNS[level]} “${holder.name}” already. Merge the two, or choose another name.`,
        );
      }
      await changes.update(level, [id], { name });
    },
  };
}

export function reorderPlace(level: Level, id: string, step: 1 | -1): Command {
  return {
    label: `Move ${NOUNS[level]}`,
    async run(changes) {
      const ids = (await siblingsOf(changes, level, id)).map((sibling) => sibling.id);
      const index = ids.indexOf(id);
      const reordered = ids.toSpliced(index, 1).toSpliced(Math.max(0, index + step), 0, id);
      for (const [order, siblingId] of reordered.entries()) await changes.update(level, [siblingId], { order });
    },
  };
}

/** Where the captures of a subtopic go in a merge. In another theme they keep their subtopic's name. */
async function destinationOf(changes: Changes, level: Level, subtopicId: string, intoId: string): Promise<Subtopic> {
  const from = await changes.require('subtopics', subtopicId);
  const into = await changes.require(level, intoId);
  if (from.sessionId !== into.sessionId || [from.id, from.themeId].includes(intoId))
    throw new Refusal(`Choose another ${NOUNS[level]}.`);
  return 'themeId' in into ? into : ensureSubtopic(changes, into, from.name);
}

async function contentsOf(tables: Tables, level: Level, id: string): Promise<[string, string[]][]> {
  const subtopicIds = level === 'themes' ? await tables.subtopics.where({ themeId: id }).primaryKeys() : [id];
  return Promise.all(
    subtopicIds.map(async (subtopicId) => [subtopicId, await tables.captures.where({ subtopicId }).primaryKeys()]),
  );
}

/** Moves every capture to another theme or subtopic of the session, then deletes the emptied one. */
export function mergePlace(level: Level, id: string, intoId: string): Command {
  const moving = (subtopicId: string, ids: string[]): Command => ({
    async run(changes) {
      const subtopic = await destinationOf(changes, level, subtopicId, intoId);
      const captures = await changes.tables.captures.bulkGet(ids);
      const staying = captures.filter((capture) => capture?.subtopicId === subtopicId) as Capture[];
      await changes.putAll(
        'captures',
        staying.map((capture) => ({ ...capture, subtopicId: subtopic.id })),
      );
    },
  });
  return {
    label: `Merge ${NOUNS[level]}`,
    async bulk(tables) {
      const contents = await contentsOf(tables, level, id);
      if (contents.flatMap(([, ids]) => ids).length <= BATCH_ROWS) return [];
      return contents.flatMap(([subtopicId, ids]) => inBatches(ids, (batch) => moving(subtopicId, batch)));
    },
    async run(changes) {
      const { tables } = changes;
      for (const [subtopicId, ids] of await contentsOf(tables, level, id)) await moving(subtopicId, ids).run(changes);
      for (const table of level === 'themes' ? (['exchanges', 'filedSources'] as const) : []) {
        await changes.update(table, await tables[table].where({ themeId: id }).primaryKeys(), { themeId: intoId });
      }
      await requireSibling(changes, level, id);
      await changes.remove(level, [id], { listed: true, emptiedInto: intoId });
    },
  };
}

async function requireSibling(changes: Changes, level: Level, id: string): Promise<Theme | Subtopic> {
  const other = (await siblingsOf(changes, level, id)).find((sibling) => sibling.id !== id);
  if (other) return other;
  throw new Refusal(`This is the only ${NOUNS[level]} here, and captures need one. Add another first.`);
}

/** What is captured during a long deletion must not go to the trash with it. */
async function leavePlace(changes: Changes, level: Level, id: string): Promise<void> {
  const other = await requireSibling(changes, level, id);
  const { theme, subtopic } = await requireActiveFiling(changes.tables);
  if (theme.id === id) await moveTo(changes, { sessionId: other.sessionId, themeId: other.id });
  if (subtopic.id === id)
    await moveTo(changes, { sessionId: other.sessionId, themeId: theme.id, subtopicId: other.id });
}

/** Its captures go to the trash with it, and come back with it. */
export function deletePlace(level: Level, id: string): Command {
  return {
    label: `Delete ${NOUNS[level]}`,
    bulk: async (tables) => [
      { run: (changes) => leavePlace(changes, level, id) },
      ...(await deletingContents(tables, level, [id])),
    ],
    async run(changes) {
      await requireSibling(changes, level, id);
      await changes.remove(level, [id]);
    },
  };
}
