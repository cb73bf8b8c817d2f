import { filedUnder, type Subtopic, type Theme } from '@/lib/model/filing';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { Refusal } from '@/lib/text/refusal';
import { refile } from './passages';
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

async function moveContents(changes: Changes, fromId: string, subtopic: Subtopic): Promise<void> {
  const ids = await changes.tables.captures.where('subtopicId').equals(fromId).primaryKeys();
  await changes.update('captures', ids, filedUnder({ subtopic }));
}

/** Moves every capture to another theme or subtopic of the session, then deletes the emptied one. */
export function mergePlace(level: Level, id: string, intoId: string): Command {
  return {
    label: `Merge ${NOUNS[level]}`,
    async run(changes) {
      const [from, into] = [await changes.require(level, id), await changes.require(level, intoId)];
      if (id === intoId || from.sessionId !== into.sessionId) throw new Refusal(`Choose another ${NOUNS[level]}.`);
      if (level === 'subtopics') await moveContents(changes, id, into as Subtopic);
      else {
        for (const { id: subtopicId, name } of await subtopicsIn(changes, id)) {
          await moveContents(changes, subtopicId, await ensureSubtopic(changes, into, name));
        }
        const chat = await changes.tables.exchanges.where({ themeId: id }).primaryKeys();
        await changes.update('exchanges', chat, { themeId: intoId });
        for (const filedId of await changes.tables.filedSources.where({ themeId: id }).primaryKeys()) {
          await refile(changes, filedId, intoId);
        }
      }
      await removePlace(changes, level, id);
    },
  };
}

async function removePlace(changes: Changes, level: Level, id: string): Promise<void> {
  if ((await siblingsOf(changes, level, id)).length === 1) {
    throw new Refusal(`This is the only ${NOUNS[level]} here, and captures need one. Add another first.`);
  }
  await changes.remove(level, [id]);
}

/** Its captures go to the trash with it, and come back with it. */
export function deletePlace(level: Level, id: string): Command {
  return { label: `Delete ${NOUNS[level]}`, run: (changes) => removePlace(changes, level, id) };
}
