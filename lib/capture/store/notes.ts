import type { NoteSubject } from '@/lib/model/note';
import { now } from '@/lib/model/time';
import type { Command } from '@/lib/store/commit';
import { mergeText } from '@/lib/text/merge-text';

/**
 * Adds or rewrites a private note, and gives its text afterwards. Empty text deletes it. With `base`, the text that the
 * edit began from, what another window has written since is kept too.
 */
export function setPrivateNote(id: string, subject: NoteSubject, typed: string, base?: string): Command<string> {
  return {
    label: 'Edit note',
    async run(changes) {
      const stored = (await changes.tables.privateNotes.get(id))?.text;
      const text = stored === undefined || base === undefined ? typed : mergeText({ base, text: typed }, stored);
      if (!text.trim()) await changes.remove('privateNotes', [id]);
      else if (text !== stored) await changes.put('privateNotes', { ...subject, id, text, updatedAt: now() });
      return text;
    },
  };
}
