import { type BoardDocument, changesOf, drop, put } from '@/lib/argument/board/document';
import type { Change } from '@/lib/model/change';
import { relationFromWord } from '@/lib/model/connection';
import { idSchema } from '@/lib/model/fields';
import { MAX_ID_LENGTH } from '@/lib/model/limits';
import type { SessionContents } from '@/lib/model/session-contents';
import { fromClaimJson } from '@/lib/protocol/session/claims-json';
import { toSourceJson, toThemesJson } from '@/lib/protocol/session/session-json';
import { writtenClaimSchema, writtenConnectionSchema } from '@/lib/protocol/session/session-json-schema';
import { readSessionJson } from '../read/read-session-json';

/** Session JSON names a subtopic and gives it no id, so it gets one that no later event can shift. */
export function researchOf(contents: SessionContents): Change[] {
  const ids = new Map(
    contents.subtopics.map(({ id, themeId, name }) => [id, `${themeId}/${name}`.slice(0, MAX_ID_LENGTH)]),
  );
  return changesOf({
    ...contents,
    subtopics: contents.subtopics.map((subtopic) => ({ ...subtopic, id: ids.get(subtopic.id) as string })),
    captures: contents.captures.map((capture) => ({ ...capture, subtopicId: ids.get(capture.subtopicId) as string })),
    board: undefined,
  });
}

/** A deleted capture keeps its words, for its stale node. */
function deletion(told: BoardDocument, table: Change['table'], id: string): Change {
  const row = table === 'captures' ? told.captures.get(id) : undefined;
  return row ? { table: 'captures', id, row, trash: { at: row.createdAt, listed: false } } : { table, id };
}

/** What takes a board from all that it was told so far to a whole session. */
export function hydration(told: BoardDocument, contents: SessionContents): Change[] {
  const rows = researchOf(contents);
  const present = new Set(rows.map(({ table, id }) => `${table}/${id}`));
  const gone = (['captures', 'connections', 'claims', 'bearings'] as const).flatMap((table) =>
    [...told[table].keys()].flatMap((id) => (present.has(`${table}/${id}`) ? [] : deletion(told, table, id))),
  );
  return [...gone, ...rows];
}

/** Reads a part of a session as a whole one is read. */
function readPart({ session, themes }: BoardDocument, part: object): SessionContents {
  const known = toThemesJson({
    session,
    themes: [...themes.values()].sort((a, b) => a.order - b.order),
    subtopics: [],
  });
  return readSessionJson({ session_id: session.id, themes: known, captures: [], ...part }, session.createdAt).contents;
}

function capturePush(told: BoardDocument, data: object): Change[] {
  const source = told.sources.get(String(Reflect.get(data, 'source_id')));
  const rows = researchOf(readPart(told, { captures: [data], sources: source ? [toSourceJson(source)] : [] }));
  return rows.filter(
    ({ table, id }) => table === 'captures' || ((table === 'themes' || table === 'subtopics') && !told[table].has(id)),
  );
}

function claimPush(told: BoardDocument, data: object): Change[] {
  const { data: written } = writtenClaimSchema.safeParse(data);
  if (!written?.id) return [];
  const { claim, bearings } = fromClaimJson({ ...written, id: written.id }, told.session);
  const kept = new Set(bearings.map(({ id }) => id));
  const gone = [...told.bearings.values()].filter(({ id, claimId }) => claimId === claim.id && !kept.has(id));
  return [
    put('claims', claim),
    ...gone.map(({ id }) => drop('bearings', id)),
    ...bearings.map((row) => put('bearings', row)),
  ];
}

function connectionPush({ session }: BoardDocument, data: object): Change[] {
  const { data: written } = writtenConnectionSchema.safeParse(data);
  if (!written || written.from_id === written.to_id) return [];
  const { from_id: fromId, to_id: toId, created_at: createdAt = session.createdAt } = written;
  const relation = relationFromWord(written.relationship, written.label);
  const id = written.id ?? `${relation.relationship}/${fromId}/${toId}`.slice(0, MAX_ID_LENGTH);
  return [put('connections', { id, sessionId: session.id, fromId, toId, createdAt, ...relation })];
}

/**
 * What one push changes. One that is unknown or malformed changes nothing, and a row that names an unknown id
 * waits unseen until that arrives.
 */
export function pushed(told: BoardDocument, event: string, data: unknown): Change[] {
  if (typeof data !== 'object' || data === null) return [];
  const { data: id } = idSchema.safeParse(Reflect.get(data, 'id'));
  if (event === 'THEME_PUSH') return Array.isArray(data) ? researchOf(readPart(told, { themes: data })) : [];
  if (event === 'CONNECTION_PUSH') return connectionPush(told, data);
  if (!id) return [];
  switch (event) {
    case 'CAPTURE_PUSH':
      return capturePush(told, data);
    case 'CLAIM_PUSH':
      return claimPush(told, data);
    case 'SOURCE_PUSH':
      // A session keeps only the sources that it uses.
      return readPart(told, { sources: [data], claims: [{ text: '', source_id: id }] }).sources.map((row) =>
        put('sources', row),
      );
    case 'CAPTURE_DELETED':
      return told.captures.has(id) ? [deletion(told, 'captures', id)] : [];
    case 'CLAIM_DELETED':
      return [drop('claims', id)];
    case 'CONNECTION_DELETED':
      return [drop('connections', id)];
    default:
      return [];
  }
}
