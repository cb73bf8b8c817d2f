import { digest } from '@/lib/formats/read/digest';
import type { Imported } from '@/lib/formats/read/imported';
import type { Session } from '@/lib/model/filing';
import type { PrivateNote } from '@/lib/model/note';
import type { SessionContents } from '@/lib/model/session-contents';
import type { Rows, TableName } from '@/lib/model/tables';
import { everyRow } from '../queries/every-row';
import { readSessionContents } from '../queries/session-contents';
import { earlierSession } from './earlier-session';
import { FreeIds } from './free-ids';
import { planArgument } from './plan-argument';
import { planFiling } from './plan-filing';
import { planSources, type SourceMatch } from './plan-sources';
import { findTwins } from './twins';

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

/** Works out what a file adds to a session, or without one, to a new session. It writes nothing. */
export async function planImport(imported: Imported, intoSessionId?: string): Promise<ImportPlan> {
  const { contents } = imported;
  const freeIds = await FreeIds.open();
  const existing = await (intoSessionId ? readSessionContents(intoSessionId) : earlierSession(contents));
  const target = existing ?? (await emptySession(contents.session, freeIds));
  const sessionId = target.session.id;

  const twins = findTwins(contents.captures, target.captures);
  const fresh = contents.captures.filter(({ id }) => !twins.has(id));
  // A repeated import does not bring back a theme that the user has since renamed or emptied.
  const usedIds = new Set(fresh.flatMap(({ themeId, subtopicId }) => [themeId, subtopicId]));
  const isWanted = ({ id }: { id: string }): boolean => twins.size === 0 || usedIds.has(id);
  const [themes, subtopics] = [contents.themes.filter(isWanted), contents.subtopics.filter(isWanted)];
  if (!existing && !themes[0]) themes.push({ id: 'theme_1', sessionId, name: 'Uncategorized', order: 0 });

  const filing = await planFiling({ ...contents, themes, subtopics }, target, freeIds);
  const sources = await planSources(imported, freeIds);
  const captureIds = new Map([...twins, ...(await freeIds.assign('captures', fresh, sessionId))]);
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
  const known = { captures: twins.size, sources: contents.sources.length - sources.added.length };
  return { session: target.session, rows, matches: sources.matches, known, remarks: sources.remarks };
}
