// A note that another program knows for good has an id of two parts: its name there, and a digest of the words that it
// came with. So a later import can tell a note that was changed there from one that the user has changed here.

import type { PrivateNote } from '@/lib/model/note';
import { digest } from '@/lib/text/digest';

export const lastingNoteId = (name: string, text: string): string => `note_${name}_as_${digest(text)}`;

/** Nothing for any other note. An id that was taken has gained an ending, which `ownId` is without. */
export function lastingNameOf({
  id,
  text,
}: PrivateNote): { name: string; ownId: string; isEdited: boolean } | undefined {
  const [ownId, name] = /^note_(\w+?)_as_[a-z\d]+/.exec(id) ?? [];
  return ownId && name ? { name, ownId, isEdited: ownId !== lastingNoteId(name, text) } : undefined;
}
