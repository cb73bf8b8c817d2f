import type { CaptureFilter } from '@/lib/model/capture-filter';
import type { PrivateNote } from '@/lib/model/note';
import { type SessionContents, usedSourceIds } from '@/lib/model/session-contents';
import { everyRow } from '@/lib/store/queries/every-row';
import { readSessionContents } from '@/lib/store/queries/session-contents';

/** A session, or the part of it that one of the other fields names. */
export interface Part {
  sessionId: string;
  filter?: CaptureFilter;
  captureIds?: string[];
  claimId?: string;
}

function narrowed(contents: SessionContents, { captureIds, claimId }: Part): SessionContents {
  const evidence = contents.bearings.filter((bearing) => !claimId || bearing.claimId === claimId);
  const ids = new Set(captureIds ?? evidence.map(({ captureId }) => captureId));
  const captures = contents.captures.filter(({ id }) => ids.has(id));
  const bearings = evidence.filter(({ captureId }) => ids.has(captureId));
  const claimIds = new Set([claimId, ...bearings.map((bearing) => bearing.claimId)]);
  const claims = contents.claims.filter(({ id }) => claimIds.has(id));
  const sourceIds = usedSourceIds({ captures, claims });
  return {
    ...contents,
    captures,
    claims,
    bearings,
    connections: contents.connections.filter(({ fromId, toId }) => ids.has(fromId) && ids.has(toId)),
    sources: contents.sources.filter(({ id }) => sourceIds.has(id)),
    board: undefined,
  };
}

export async function readPart(part: Part): Promise<SessionContents> {
  const whole = await readSessionContents(part.sessionId, part.filter);
  const contents = part.captureIds || part.claimId ? narrowed(whole, part) : whole;
  if (!part.filter && contents === whole) return whole;
  // A part does not give away the names of the themes that it leaves out.
  const usedIds = new Set(contents.captures.flatMap(({ themeId, subtopicId }) => [themeId, subtopicId]));
  const isUsed = ({ id }: { id: string }): boolean => usedIds.has(id);
  return { ...contents, themes: contents.themes.filter(isUsed), subtopics: contents.subtopics.filter(isUsed) };
}

export async function privateNotesIn({ captures, sources }: SessionContents): Promise<PrivateNote[]> {
  const ids = new Set([...captures, ...sources].map(({ id }) => id));
  const notes = (await everyRow('privateNotes')).filter(({ captureId, sourceId }) =>
    ids.has(captureId ?? sourceId ?? ''),
  );
  return notes.sort((a, b) => a.updatedAt.localeCompare(b.updatedAt));
}
