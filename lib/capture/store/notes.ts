import type { NoteSubject } from '@/lib/model/note';
import { now } from '@/lib/model/time';
import type { Command } from '@/lib/store/commit';

/** Adds or rewrites a private note. Empty text deletes it. */
export function setPrivateNote(id: string, subject: NoteSubject, text: string): Command {
  return {
    label: 'Edit note',
    async run(changes) {
      if (!text.trim()) await changes.remove('privateNotes', [id]);
      else if (text !== (await changes.tables.privateNotes.get(id))?.text) {
        await changes.put('privateNotes', { ...subject, id, text, updatedAt: now() });
      }
    },
  };
}
