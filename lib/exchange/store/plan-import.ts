import type { Session } from '@/lib/model/filing';
import { groupBy } from '@/lib/model/group-by';
import type { PrivateNote } from '@/lib/model/note';
import type { SessionContents } from '@/lib/model/session-contents';
import { database } from '@/lib/store/database';
import { currentFiling } from '@/lib/store/queries/filing';
import type { Imported } from '../read/imported';
import { lastingNameOf } from '../read/lasting-notes';
import type { ImportedNote } from '../read/tag-line';
import { findDuplicates } from './duplicates';
import type { FreeIds } from './free-ids';
import { planArgument } from './plan-argument';
import { fileHolders, type Merge, planMerges, withoutOthersFiles } from './plan-files';
import { planFiling } from './plan-filing';
import { type FoundPlace, planLastingNotes, planRepeat } from './plan-repeat';
import { planSources, type SourceMatch } from './plan-sources';
import { planTaggings, type Tagging } from './plan-tags';
import { importedNoteId, type PlannedLibrary, type PlannedRows } from './planned-library';

/** All that an import will write. The preview is read from it, so it shows what then happens. */
export interface ImportPlan {
  session: Session;
  rows: PlannedRows;
  matches: SourceMatch[];
  merges: Merge[];
  placings: FoundPlace[];
  taggings: Tagging[];
  /** They go to the trash, since later words take their place. */
  outdatedNotes: PrivateNote[];
  /** What an undone import left in the trash under these, and this one does not bring, is listed there. */
  reusedIds: string[];
  /** How much of the file the library has already. */
  known: { captures: number; sources: number; trashedCaptures: number };
  remarks: string[];
}

async function emptySession(session: Session, freeIds: FreeIds): Promise<SessionContents> {
  const id = (await freeIds.assign('sessions', [session], '')).get(session.id) ?? session.id;
  const rows = { themes: [], subtopics: [], captures: [], connections: [], claims: [], bearings: [], sources: [] };
  return { ...rows, session: id === session.id ? session : { ...session, id, importedId: session.id } };
}

/** Each on its subject in the library. One whose capture stays out does so too. */
function movedNotes(notes: ImportedNote[], ids: Map<string, string>): ImportedNote[] {
  return notes.flatMap(({ captureId, sourceId = '', ...note }) => {
    const id = ids.get(captureId ?? sourceId);
    return id ? { ...note, ...(captureId ? { captureId: id } : { sourceId: id }) } : [];
  });
}

async function absentNotes(notes: ImportedNote[], library: PlannedLibrary): Promise<PrivateNote[]> {
  if (notes.length === 0) return [];
  const present = await library.notes();
  const byId = new Map(notes.map((note) => [importedNoteId(note), { ...note, id: importedNoteId(note) }]));
  return [...byId.values()].filter(
    (note) => !present.has(note.id) && !present.has(importedNoteId({ ...note, text: note.withTagLine ?? note.text })),
  );
}

/** The session that a file came from or was imported into before. Importing it as "new" then continues that one. */
async function earlierSession(
  { session, captures }: SessionContents,
  library: PlannedLibrary,
  hasLastingIds = false,
): Promise<SessionContents | undefined> {
  const namesakes = library.sessions.filter(({ id, importedId }) => [id, importedId].includes(session.id));
  for (const { id, createdAt } of namesakes) {
    const contents = await library.session(id);
    const isSame = hasLastingIds || createdAt === session.createdAt || captures.length === 0;
    if (isSame || findDuplicates(captures, contents.captures).size > 0) return contents;
  }

  if (!captures[0]) return undefined;
  const holder = await database.captures.get(captures[0].id);
  for (const id of new Set([holder?.sessionId, (await currentFiling())?.session.id])) {
    const contents = id ? await library.session(id) : undefined;
    if (contents && findDuplicates(captures, contents.captures).size === captures.length) return contents;
  }
  return undefined;
}

/** Works out what a file adds to a session, or without one, to a new session. It writes nothing but `library`. */
export async function planImport(
  imported: Imported,
  library: PlannedLibrary,
  intoSessionId?: string,
): Promise<ImportPlan> {
  const { hasLastingIds } = imported;
  const { freeIds } = library;
  const holders = fileHolders(imported, library.sources);
  const entries = withoutOthersFiles(imported, holders);
  const sources = await planSources(entries, library);
  const merges = planMerges(entries.contents.sources, sources.ids, holders, library.sources);
  const repeat = hasLastingIds ? await planRepeat(imported.contents.captures, sources.ids, freeIds) : undefined;
  const contents = { ...imported.contents, ...(repeat && { captures: repeat.fresh }) };

  // A repeat that has nothing to file makes no session.
  const into = intoSessionId ?? (repeat?.fresh.length === 0 ? (await currentFiling())?.session.id : undefined);
  const existing = await (into ? library.session(into) : earlierSession(contents, library, hasLastingIds));
  const target = existing ?? (await emptySession(contents.session, freeIds));
  const sessionId = target.session.id;

  const duplicates = findDuplicates(contents.captures, target.captures);
  const fresh = contents.captures.filter(({ id }) => !duplicates.has(id));
  // A repeated import does not bring back a theme that the user has since renamed or emptied.
  const usedIds = new Set(fresh.flatMap(({ themeId, subtopicId }) => [themeId, subtopicId]));
  const isWanted = ({ id }: { id: string }): boolean => (duplicates.size === 0 && !repeat) || usedIds.has(id);
  const [themes, subtopics] = [contents.themes.filter(isWanted), contents.subtopics.filter(isWanted)];
  if (!existing && !themes[0]) themes.push({ id: 'theme_1', sessionId, name: 'Uncategorized', order: 0 });

  const filing = await planFiling({ ...contents, themes, subtopics }, target, freeIds);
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

  const ids = new Map([...filing.ids, ...sources.ids, ...(repeat?.ids ?? []), ...captureIds]);
  const notes = groupBy(movedNotes(imported.privateNotes, ids), (note) => !!lastingNameOf(note));
  const lastingNotes = await planLastingNotes(notes.get(true) ?? [], freeIds);
  const rows = {
    sessions: existing ? [] : [target.session],
    themes: filing.themes,
    subtopics: filing.subtopics,
    sources: sources.added,
    captures,
    privateNotes: [...lastingNotes.added, ...(await absentNotes(notes.get(false) ?? [], library))],
    ...(await planArgument(contents, target, ids, freeIds)),
  };
  const taggings = await planTaggings(imported.contents, ids, rows);
  library.add(target, rows, sources.matches);
  const known = {
    captures: duplicates.size + (repeat?.ids.size ?? 0),
    sources: contents.sources.length - sources.added.length,
    trashedCaptures: repeat?.trashed ?? 0,
  };
  const reusedIds = Object.entries(rows).flatMap(([table, added]) => freeIds.reused(table, added));
  const changes = {
    matches: sources.matches,
    merges,
    placings: repeat?.placings ?? [],
    taggings,
    outdatedNotes: lastingNotes.outdated,
  };
  return { session: target.session, rows, ...changes, reusedIds, known, remarks: sources.remarks };
}
