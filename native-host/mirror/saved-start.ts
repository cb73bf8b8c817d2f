// A host that read its whole log before it answered would start ever more slowly as the library grew. So it saves
// where the active session's lines are. The next host reads that and the lines after it, and the rest a moment later.
// Nothing here is trusted: each line is held against its checksum as it is read.

import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Change } from '@/lib/model/change';
import { POSITION_ID } from '@/lib/model/filing';
import type { TableName } from '@/lib/model/tables';
import { SCHEMA_VERSION } from '@/lib/model/upgrades';
import { DRAFT_SUFFIX, moveFileSync, PRIVATE_FILE } from '../system/files';
import { type Commit, LOG_NAME, provenChecksum, toCheckedLine } from './log-format';
import { emptyState, type LogState } from './replay';
import { type Entry, type RowIndex, toEntry } from './row-index';
import type { SessionReader, WrittenFile } from './session-reader';

const START_NAME = 'library.start';

/** What `SessionReader` reads of a session, beside its own row and its sources. */
const SESSION_TABLES: TableName[] = [
  'themes',
  'subtopics',
  'captures',
  'connections',
  'claims',
  'bearings',
  'boardNodes',
  'boardConnectors',
];

type SavedEntry = [table: TableName, id: string, offset: number, length: number, checksum: number, refersTo: number[]];

interface Saved {
  version: number;
  file: { ino: number; size: number; mtimeMs: number };
  last: Commit;
  count: number;
  sessionId: string;
  written: WrittenFile | undefined;
  /** The ids that entries refer to, each once. */
  referents: string[];
  entries: SavedEntry[];
}

function entriesOf(index: RowIndex, sessionId: string): Entry[] {
  const own = SESSION_TABLES.flatMap((table) => index.inSession(table, sessionId));
  const sources = [...new Set(own.flatMap(({ refersTo }) => refersTo))].map((id) => index.get('sources', id));
  const all = [index.get('position', POSITION_ID), index.get('sessions', sessionId), ...sources, ...own];
  return all.filter((entry): entry is Entry => entry?.state === 'live');
}

/** The file must have all that the index has. */
export function saveStart({ log, sessionId, written }: SessionReader): void {
  const { folder, path, index, state } = log;
  const { ino, size, mtimeMs } = statSync(path);
  if (!state.last || state.damage || size !== state.size) return;
  const numbers = new Map<string, number>();
  const numberOf = (id: string): number => numbers.get(id) ?? numbers.set(id, numbers.size).size - 1;
  const entries = entriesOf(index, sessionId).map(
    ({ table, id, offset, length, checksum, refersTo }): SavedEntry => [
      table,
      id,
      offset,
      length,
      checksum,
      refersTo.map(numberOf),
    ],
  );
  const { version, last, count } = state;
  const referents = [...numbers.keys()];
  const saved: Saved = { version, file: { ino, size, mtimeMs }, last, count, sessionId, written, referents, entries };
  const startPath = join(folder, START_NAME);
  writeFileSync(startPath + DRAFT_SUFFIX, toCheckedLine(saved), { mode: PRIVATE_FILE });
  moveFileSync(startPath + DRAFT_SUFFIX, startPath);
}

/** Nothing, unless the log is the file that it was saved for: as it was, or longer, as after a host was killed. */
export function readStart(folder: string): (Pick<Saved, 'sessionId' | 'written'> & { state: LogState }) | undefined {
  let saved: Saved;
  try {
    const line = readFileSync(join(folder, START_NAME));
    if (provenChecksum(line) === undefined) return undefined;
    saved = JSON.parse(line.toString());
    const { ino, size, mtimeMs } = statSync(join(folder, LOG_NAME));
    const isSame = size === saved.file.size ? Math.abs(mtimeMs - saved.file.mtimeMs) < 1 : size > saved.file.size;
    if (saved.version !== SCHEMA_VERSION || ino !== saved.file.ino || !isSame) return undefined;
  } catch {
    return undefined;
  }
  const { version, file, last, count, sessionId, referents } = saved;
  const state = { ...emptyState(), version, size: file.size, last, count };
  for (const [table, id, offset, length, checksum, numbers] of saved.entries) {
    state.index.put({
      table,
      id,
      state: 'live',
      sessionId: table === 'sources' ? undefined : sessionId,
      refersTo: numbers.map((number) => referents[number] as string),
      offset,
      length,
      checksum,
      line: undefined,
    });
  }
  return { state, sessionId, written: saved.written };
}

/** Whether a partial index has all that these changes bear on, as it has for a capture or a change of theme. */
export function staysInSession(index: RowIndex, sessionId: string, changes: Change[]): boolean {
  const sourceIds = changes.flatMap(({ row }) => (row && 'sourceId' in row && row.sourceId) || []);
  const arriving = new Set(changes.flatMap(({ table, id }) => (table === 'sources' ? id : [])));
  if (sourceIds.some((id) => !arriving.has(id) && !index.get('sources', id))) return false;
  return changes.every((change) => {
    const entry = toEntry(change, { offset: 0, length: 0, checksum: 0, line: undefined });
    if (entry.state !== 'live') return entry.state === 'trashed' && !!index.get(entry.table, entry.id);
    if (entry.table === 'sources') return sourceIds.includes(entry.id);
    return (entry.sessionId ?? sessionId) === sessionId;
  });
}
