import { groupBy } from '@/lib/model/group-by';
import type { PrivateNote } from '@/lib/model/note';

export interface WriteOptions {
  exportedAt: string;
  /** Only a screen gives these, and only when the user ticked them. */
  privateNotes?: PrivateNote[];
  /** By capture: where its image lies beside the exported file. */
  imagePaths?: Map<string, string>;
}

/** Gives the private notes on a capture or a source, as one text. */
export function noteLookup({ privateNotes = [] }: WriteOptions): (subjectId: string) => string {
  const bySubject = groupBy(privateNotes, ({ captureId, sourceId }) => captureId ?? sourceId);
  return (subjectId) => (bySubject.get(subjectId) ?? []).map(({ text }) => text).join('\n\n');
}
