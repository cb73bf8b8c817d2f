import { partOfSession } from '@/lib/argument/board/exports/part';
import type { CaptureFilter } from '@/lib/model/capture-filter';
import type { PrivateNote } from '@/lib/model/note';
import type { SessionContents } from '@/lib/model/session-contents';
import { findCaptures } from '@/lib/store/queries/captures';
import { everyRow } from '@/lib/store/queries/every-row';
import { readSessionContents } from '@/lib/store/queries/session-contents';

/** A session, or the part of it that one of the other fields names. */
export interface Part {
  sessionId: string;
  filter?: CaptureFilter;
  captureIds?: string[];
  claimId?: string;
}

export async function readPart({ sessionId, filter, captureIds, claimId }: Part): Promise<SessionContents> {
  const whole = await readSessionContents(sessionId);
  if (claimId) return partOfSession(whole, { claimId });
  const ids = captureIds ?? (filter && (await findCaptures(sessionId, filter)).map(({ id }) => id));
  return ids ? partOfSession(whole, { captureIds: ids }) : whole;
}

export async function privateNotesIn({ captures, sources }: SessionContents): Promise<PrivateNote[]> {
  const ids = new Set([...captures, ...sources].map(({ id }) => id));
  const notes = (await everyRow('privateNotes')).filter(({ captureId, sourceId }) =>
    ids.has(captureId ?? sourceId ?? ''),
  );
  return notes.sort((a, b) => a.updatedAt.localeCompare(b.updatedAt));
}
