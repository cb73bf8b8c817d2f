import { type Change, liveRow } from '@/lib/model/change';
import { type NoteSubject, type PrivateNote, privateNoteSchema } from '@/lib/model/note';
import { now } from '@/lib/model/time';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { statesOf } from '@/lib/store/states';
import { mergeText } from '@/lib/text/merge-text';

/** Words that are typed as their capture is deleted, as by another computer, go to the trash with it and come back with it. */
async function keepTyped(changes: Changes, note: PrivateNote): Promise<void> {
  const { id, captureId = '' } = note;
  if (!(await changes.tables.removed.get(['captures', captureId]))?.row) return changes.put('privateNotes', note);
  const row = privateNoteSchema.parse(note);
  await changes.putRemoved([{ table: 'privateNotes', id, row, trash: { at: now(), listed: false } }]);
}

/**
 * Adds or rewrites a private note, and gives its text afterwards. Empty text deletes it. With `base`, the text that the
 * edit began from, what another window has written since is kept too.
 */
export function setPrivateNote(id: string, subject: NoteSubject, typed: string, base?: string): Command<string> {
  return {
    label: 'Edit note',
    async run(changes) {
      const state = (await statesOf(changes.tables, 'privateNotes', [id])).get(id) as
        | Change<'privateNotes'>
        | undefined;
      const isWithItsSubject = state?.trash && !state.trash.listed;
      const stored = (isWithItsSubject ? state.row : liveRow(state))?.text;
      const text = stored === undefined || base === undefined ? typed : mergeText({ base, text: typed }, stored);
      if (!text.trim()) await changes.remove('privateNotes', [id]);
      else if (text !== stored) await keepTyped(changes, { ...subject, id, text, updatedAt: now() });
      return text;
    },
  };
}
