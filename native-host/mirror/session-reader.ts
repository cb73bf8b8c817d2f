import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  activePlace,
  type Filing,
  inOrder,
  type Place,
  POSITION_ID,
  type Position,
  type Session,
} from '@/lib/model/filing';
import type { SessionContents } from '@/lib/model/session-contents';
import type { Rows, TableName } from '@/lib/model/tables';
import type { LibraryLog } from './library-log';
import type { Entry } from './row-index';

/** Reading this many rows takes a millisecond or two. */
const ROWS_PER_TURN = 100;

export function readPosition(log: LibraryLog): Position | undefined {
  const entry = log.index.get('position', POSITION_ID);
  return entry?.state === 'live' ? (log.read(entry).row as Position) : undefined;
}

export function sessionsOf(log: LibraryLog): Session[] {
  return log.index.live('sessions').map((entry) => log.read(entry).row as Session);
}

export const sessionPath = (folder: string, sessionId: string): string => join(folder, `${sessionId}.json`);

/** A session's file as it was last written, and what its captures were made from. */
export interface WrittenFile {
  checksum: number;
  captureCount: number;
  /** Of the checksums of their lines. */
  sumOfRows: number;
  latestAt: string;
}

/** The live rows of one session, always the latest. A row that it has read stays in memory while the reader does. */
export class SessionReader {
  private readonly cache = new WeakMap<Entry, unknown>();

  constructor(
    readonly log: LibraryLog,
    readonly sessionId: string,
    public written?: WrittenFile,
  ) {}

  get path(): string {
    return sessionPath(this.log.folder, this.sessionId);
  }

  get exists(): boolean {
    return this.log.index.get('sessions', this.sessionId)?.state === 'live';
  }

  row<T extends TableName>(table: T, id: string): Rows[T] | undefined {
    const entry = this.log.index.get(table, id);
    return entry?.state === 'live' ? (this.read(entry) as Rows[T]) : undefined;
  }

  /** The session's rows of a table, or those that refer to `id`. */
  rows<T extends TableName>(table: T, id?: string): Rows[T][] {
    const { index } = this.log;
    const entries = id === undefined ? index.inSession(table, this.sessionId) : index.referringTo(table, id);
    return entries.map((entry) => this.read(entry) as Rows[T]);
  }

  filing(): Filing {
    const session = this.row('sessions', this.sessionId);
    if (!session) throw new Error(`The session ${this.sessionId} is not in the mirror`);
    return { session, themes: inOrder(this.rows('themes')), subtopics: inOrder(this.rows('subtopics')) };
  }

  place(): Place | undefined {
    const position = readPosition(this.log);
    return position && activePlace(this.filing(), position);
  }

  /** Given some captures, it reads no others, and still has the sources of all. */
  contents(captures = this.rows('captures')): SessionContents {
    const users = (['captures', 'claims'] as const).flatMap((table) => this.log.index.inSession(table, this.sessionId));
    const referents = new Set<string>();
    for (const { refersTo } of users) for (const id of refersTo) referents.add(id);
    return {
      ...this.filing(),
      captures,
      connections: this.rows('connections'),
      claims: this.rows('claims'),
      bearings: this.rows('bearings'),
      board: { nodes: this.rows('boardNodes'), connectors: this.rows('boardConnectors') },
      sources: [...referents].flatMap((id) => this.row('sources', id) ?? []),
    };
  }

  /** Reads the bulk of the session a little at a time, after which `contents` is quick. */
  async preload(): Promise<void> {
    const unread = this.log.index.inSession('captures', this.sessionId).filter((entry) => !this.cache.has(entry));
    for (const [count, { id }] of unread.entries()) {
      const sourceId = this.row('captures', id)?.sourceId;
      if (sourceId) this.row('sources', sourceId);
      if ((count + 1) % ROWS_PER_TURN === 0) await nextTurn();
    }
  }

  private read(entry: Entry): unknown {
    const row = this.cache.get(entry) ?? this.log.read(entry).row;
    this.cache.set(entry, row);
    return row;
  }
}
