import type { Session } from '@/lib/model/filing';
import type { PrivateNote } from '@/lib/model/note';
import type { SessionContents } from '@/lib/model/session-contents';
import type { Rows, TableName } from '@/lib/model/tables';
import { database } from '@/lib/store/database';
import { everyRow } from '@/lib/store/queries/every-row';
import { currentFiling } from '@/lib/store/queries/filing';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { digest } from '@/lib/text/digest';
import type { Imported } from '../read/imported';
import { findDuplicates } from './duplicates';
import { FreeIds } from './free-ids';
import { planArgument } from './plan-argument';
import { planFiling } from './plan-filing';
import { planSources, type SourceMatch } from './plan-sources';

/** All that an import will write. The preview is read from it, so it shows what then happens. */
export interface ImportPlan {
  session: Session;
  rows: { [T in TableName]?: Rows[T][] };
  matches: SourceMatch[];
  /** How much of the file the library has already. */
  known: { captures: number; sources: number };
  remarks: string[];
}

async function emptySession(session: Session, freeIds: FreeIds): Promise<SessionContents> {
  const id = (await freeIds.assign('sessions', [session], '')).get(session.id) ?? session.id;
  const rows = { themes: [], subtopics: [], captures: [], connections: [], claims: [], bearings: [], sources: [] };
  return { ...rows, session: id === session.id ? session : { ...session, id, importedId: session.id } };
}

/** A note that was imported before keeps its id however the user rewrites it, and so is never added twice. */
async function absentNotes(notes: PrivateNote[], ids: Map<string, string>): Promise<PrivateNote[]> {
  const idOf = ({ captureId, sourceId, text }: PrivateNote): string => `note_${digest(captureId, sourceId, text)}`;
  const present = new Set(notes[0] && (await everyRow('privateNotes')).flatMap((note) => [note.id, idOf(note)]));
  const moved = notes.map(({ captureId, sourceId = '', ...note }) => ({
    ...note,
    ...(captureId ? { captureId: ids.get(captureId) } : { sourceId: ids.get(sourceId) }),
  }));
  const byId = new Map(moved.map((note) => [idOf(note), { ...note, id: idOf(note) }]));
  return [...byId.values()].filter(({ id }) => !present.has(id));
}

/** The session that a file came from or was imported into before. Importing it as "new" then continues that one. */
async function earlierSession({ session, captures }: SessionContents): Promise<SessionContents | undefined> {
  const namesakes = (await database.sessions.toArray()).filter(({ id, importedId }) =>
    [id, importedId].includes(session.id),
  );
  for (const { id, createdAt } of namesakes) {
    const contents = await readSessionContents(id);
    const isSame = createdAt === session.createdAt || captures.length === 0;
    if (isSame || findDuplicates(captures, contents.captures).size > 0) return contents;
  }

  if (!captures[0]) return undefined;
  const holder = await database.captures.get(captures[0].id);
  for (const id of new Set([holder?.sessionId, (await currentFiling())?.session.id])) {
    const contents = id ? await readSessionContents(id) : undefined;
    if (contents && findDuplicates(captures, contents.captures).size === captures.length) return contents;
  }
  return undefined;
}

/** Works out what a file adds to a session, or without one, to a new session. It writes nothing. */
export async function planImport(imported: Imported, intoSessionId?: string): Promise<ImportPlan> {
  const { contents } = imported;
  const freeIds = await FreeIds.open();
  const existing = await (intoSessionId ? readSessionContents(intoSessionId) : earlierSession(contents));
  const target = existing ?? (await emptySession(contents.session, freeIds));
  const sessionId = target.session.id;

  const duplicates = findDuplicates(contents.captures, target.captures);
  const fresh = contents.captures.filter(({ id }) => !duplicates.has(id));
  // A repeated import does not bring back a theme that the user has since renamed or emptied.
  const usedIds = new Set(fresh.flatMap(({ themeId, subtopicId }) => [themeId, subtopicId]));
  const isWanted = ({ id }: { id: string }): boolean => duplicates.size === 0 || usedIds.has(id);
  const [themes, subtopics] = [contents.themes.filter(isWanted), contents.subtopics.filter(isWanted)];
  if (!existing && !themes[0]) themes.push({ id: 'theme_1', sessionId, name: 'Uncategorized', order: 0 });

  const filing = await planFiling({ ...contents, themes, subtopics }, target, freeIds);
  const sources = await planSources(imported, freeIds);
  const captureIds = new Map([...duplicates, ...(await freeIds.assign('captures', fresh, sessionId))]);
  const captures = fresh.map((capture) => {
    const id = captureIds.get(capture.id) ?? capture.id;
    return {
      ...capture,
      id,
      sessionId,
      themeId: filing.ids.get(capture.themeId) ?? '',
      subtopicId: filing.ids.get(capture.subtopicId) ?? '',
      ...(capture.sourceId && { sourceId: sources.ids.get(capture.sourceId) }),
      ...(id !== capture.id && { importedId: capture.id }),
    };
  });

  const ids = new Map([...filing.ids, ...sources.ids, ...captureIds]);
  const rows = {
    sessions: existing ? [] : [target.session],
    themes: filing.themes,
    subtopics: filing.subtopics,
    sources: sources.added,
    captures,
    privateNotes: await absentNotes(imported.privateNotes, ids),
    ...(await planArgument(contents, target, ids, freeIds)),
  };
  const known = { captures: duplicates.size, sources: contents.sources.length - sources.added.length };
  return { session: target.session, rows, matches: sources.matches, known, remarks: sources.remarks };
}
