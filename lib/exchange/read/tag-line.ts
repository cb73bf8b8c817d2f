// ARGUS once had no tags, and an import listed them in the last paragraph of a private note. Such a note stays as it is.
// So a later import must know it for the one that it brings, which now ends before that paragraph.

import type { PrivateNote } from '@/lib/model/note';

/** `withTagLine` is what its text would have been then, where it came with tags. */
export type ImportedNote = PrivateNote & { withTagLine?: string };

export function withTagLineOf(text: string, listed: string[] = []): Pick<ImportedNote, 'withTagLine'> {
  return listed.length > 0 ? { withTagLine: `${text}\n\nTags: ${listed.join(', ')}` } : {};
}

export function withoutTagLine(text: string): string {
  const start = `\n\n${text}`.lastIndexOf('\n\nTags: ');
  return start < 0 || text.includes('\n\n', start) ? text : text.slice(0, Math.max(0, start - 2));
}
