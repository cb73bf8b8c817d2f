import type { NoteSubject, PrivateNote } from '@/lib/model/note';
import { database } from '../database';

/** One as a rule. Merging sources, or restoring a deleted note, can leave more, and none of them is hidden. */
export function privateNotesOn(subject: NoteSubject): Promise<PrivateNote[]> {
  return database.privateNotes.where(subject).sortBy('updatedAt');
}
