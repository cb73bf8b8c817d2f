import { blankCapture } from '@/lib/filing/store/blank-capture';
import type { Answer, Exchange } from '@/lib/model/answer';
import { newId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import type { Command } from '@/lib/store/commit';
import { database } from '@/lib/store/database';

/** Adds an answer to a theme's chat. It is no step of Undo, which the pad would take for the last capture's. */
export function keepAnswer(themeId: string, answer: Answer): Command {
  return {
    async run(changes) {
      const { sessionId } = await changes.require('themes', themeId);
      const excerptIds = answer.excerpts.flatMap(({ id }) => id ?? []);
      await changes.put('exchanges', { ...answer, id: newId('ask'), sessionId, themeId, excerptIds, createdAt: now() });
    },
  };
}

export function deleteExchange(id: string): Command {
  return { label: 'Delete question', run: (changes) => changes.remove('exchanges', [id]) };
}

export function clearChat(themeId: string): Command {
  return {
    label: 'Clear chat',
    run: async (changes) =>
      changes.remove('exchanges', await changes.tables.exchanges.where({ themeId }).primaryKeys()),
  };
}

export function saveModelNote(themeId: string, note: { title: string; text: string }): Command {
  return {
    label: 'Save as note',
    run: async (changes) =>
      changes.put('captures', { ...(await blankCapture(changes, themeId)), ...note, kind: 'note', modelWritten: true }),
  };
}

/** The end of a theme's chat, oldest first. */
export async function chatOf(themeId: string, limit: number): Promise<Exchange[]> {
  const all = database.exchanges.where('[themeId+createdAt]').between([themeId, ''], [themeId, '\uffff']);
  return (await all.reverse().limit(limit).toArray()).reverse();
}
