import type { Answer } from '@/lib/model/answer';
import { newId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import type { Changes } from '../changes';
import type { Command } from '../commit';
import { blankCapture } from './blank-capture';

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

/** A chat keeps what was sent, but not past the emptying of the trash. */
export async function eraseExcerpts(changes: Changes, ids: string[]): Promise<void> {
  const exchanges = await changes.tables.exchanges.where('excerptIds').anyOf(ids).distinct().toArray();
  for (const { id, excerpts } of exchanges) {
    const kept = excerpts.map((sent) => (ids.includes(sent.id ?? '') ? { ...sent, text: '', label: 'Deleted' } : sent));
    await changes.update('exchanges', [id], { excerpts: kept });
  }
}

export function saveModelNote(themeId: string, note: { title: string; text: string }): Command {
  return {
    label: 'Save as note',
    run: async (changes) =>
      changes.put('captures', { ...(await blankCapture(changes, themeId)), ...note, kind: 'note', modelWritten: true }),
  };
}
