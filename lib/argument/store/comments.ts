import { groupBy } from '@/lib/model/group-by';
import { MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { Refusal } from '@/lib/text/refusal';
import { reconcile } from '../board/reconcile';
import { keepPlaces, storedBoard } from './board';

/** A capture has no card until someone opens the board. */
async function ensureCards(changes: Changes, captureIds: string[]): Promise<void> {
  const sessionIds = new Set<string>();
  for (const id of captureIds) {
    const { sessionId } = await changes.require('captures', id);
    if ((await changes.tables.boardNodes.get(id))?.sessionId !== sessionId) sessionIds.add(sessionId);
  }
  for (const sessionId of sessionIds) {
    const placements = reconcile(await storedBoard(changes, sessionId));
    await changes.outsideUndo(async () => keepPlaces(placements).run(changes));
  }
}

/** Moves the private notes on some captures to the end of their comments, which go out in exports. Gives their number. */
export function notesToComments(captureIds: string[]): Command<number> {
  return {
    label: captureIds.length === 1 ? 'Turn note into a comment' : 'Turn notes into comments',
    async run(changes) {
      const notes = await changes.tables.privateNotes.where('captureId').anyOf(captureIds).sortBy('updatedAt');
      const byCapture = groupBy(notes, ({ captureId }) => captureId as string);
      await ensureCards(changes, [...byCapture.keys()]);
      for (const [id, own] of byCapture) {
        const node = await changes.require('boardNodes', id);
        const texts = [node.fields.comment ?? '', ...own.map(({ text }) => text)].map((text) => text.trim());
        const comment = [...new Set(texts)].filter(Boolean).join('\n\n');
        if (comment.length > MAX_QUOTE_LENGTH) throw new Refusal('A note is too long for a comment. Shorten it first.');
        await changes.put('boardNodes', { ...node, fields: { ...node.fields, comment } });
      }
      await changes.remove(
        'privateNotes',
        notes.map(({ id }) => id),
      );
      return notes.length;
    },
  };
}
