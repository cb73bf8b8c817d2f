// All that an assistant's tools may read of the mirror. They never touch the log themselves, so what is not given here
// cannot reach them: any other table, the trash, and a hidden session with the sources that only it uses.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { lastWorkedOnFirst, type Session } from '@/lib/model/filing';
import type { SessionContents } from '@/lib/model/session-contents';
import type { Source } from '@/lib/model/source';
import type { Rows } from '@/lib/model/tables';
import { SearchIndex } from '@/lib/search/search-index';
import type { ListedText, TextLibrary } from '@/lib/search/text-library';
import { isListed } from '@/lib/sources/standing';
import { noteExportedKeys } from '../mirror/exported-keys';
import type { LibraryLog } from '../mirror/library-log';
import { MirroredTexts } from '../mirror/mirrored-texts';
import { damagedRowCount } from '../mirror/replay';
import type { Entry } from '../mirror/row-index';
import { readPosition, SessionReader, sessionsOf } from '../mirror/session-reader';

/** The tables whose rows a tool can ask for. `contents` adds a session's filing and board, and `texts` the whole texts. */
type SharedTable = 'captures' | 'claims' | 'bearings' | 'filedSources' | 'sources';

/** A source is shared for as long as a row of these uses it. */
const USERS = ['captures', 'claims', 'filedSources'] as const;
const TEXT_TABLES = ['texts', 'copies', 'filedSources', 'passages'];

/** Reading this many rows takes about ten milliseconds, which is the longest that a message waits for it. */
const ROWS_PER_TURN = 300;

export class SharedLibrary {
  /** The one worked on last comes first. */
  sessions = new Map<string, Session>();
  /** Of captures and records. It is given no private note. */
  index = new SearchIndex();
  /** From 0 to 1, while whole texts are being indexed. */
  indexed: number | undefined;
  /** Tells whether it got to the end. */
  indexing = Promise.resolve(false);
  private readonly mirrored: MirroredTexts;
  private readonly closing = new AbortController();
  /** By session, and under no id for all of them. */
  private sourceIds = new Map<string | undefined, Set<string>>();
  private readonly cited = new Map<string, Source>();
  private readonly notedKeys = new Set<string>();
  private isOpen = false;

  constructor(
    readonly libraryId: string,
    private readonly log: LibraryLog,
  ) {
    this.mirrored = new MirroredTexts(log, this.closing.signal);
  }

  /** It has the texts of hidden sessions too, since their index is one. Ask `sharesText` of each. */
  get texts(): TextLibrary {
    return this.mirrored.library;
  }

  /** What damage has taken may be the very line that hid a session, or moved a row to the trash. */
  get isDamaged(): boolean {
    return damagedRowCount(this.log.state.damage) > 0;
  }

  /** The active one, unless that is hidden. */
  get defaultSession(): Session | undefined {
    return this.sessions.get(readPosition(this.log)?.sessionId ?? '') ?? [...this.sessions.values()][0];
  }

  /** Takes in what the mirror has gained. Calls must not overlap. */
  async catchUp(): Promise<void> {
    const changed: Entry[] = [];
    await this.log.readAppended({ onStep: ({ after }) => changed.push(after) });
    if (!this.isOpen || changed.length > 0) await this.follow(changed);
    // A text's file can arrive after its row, so this is tried at each call.
    if (this.indexed === undefined) this.indexing = this.indexTexts();
  }

  row<T extends SharedTable>(table: T, id: string | undefined): Rows[T] | undefined {
    const entry = this.log.index.get(table, id ?? '');
    return entry && this.isShared(entry) ? (this.log.read(entry).row as Rows[T]) : undefined;
  }

  /** One at a time, so that each can be let go. With `referringTo`, only those that hold this id. */
  *rows<T extends SharedTable>(table: T, referringTo?: string): Generator<Rows[T]> {
    const { index } = this.log;
    for (const entry of referringTo ? index.referringTo(table, referringTo) : index.live(table))
      if (this.isShared(entry)) yield this.log.read(entry).row as Rows[T];
  }

  count(table: 'captures' | 'claims' | 'sources', { id }: Session): number {
    return table === 'sources' ? (this.sourceIds.get(id)?.size ?? 0) : this.log.index.inSession(table, id).length;
  }

  /** By its id or its cite key. */
  source(name: string): Source | undefined {
    return (
      this.row('sources', name) ?? [...this.rows('sources')].find(({ citeKey }) => citeKey === name.replace(/^@/, ''))
    );
  }

  /** A cite key that an assistant is given may end in a draft, so it goes on naming its work, as an exported one does. */
  noteCited(source: Source): void {
    if (!source.keyExported && !this.notedKeys.has(source.citeKey)) this.cited.set(source.citeKey, source);
  }

  contents({ id }: Session): SessionContents {
    return new SessionReader(this.log, id).contents();
  }

  /** A page is kept only for a capture's sake. Once none is left, nothing tells that it was not a hidden session's. */
  sharesText({ sessionId: own, sourceId, copy }: ListedText, sessionId?: string): boolean {
    if (own) return this.sessions.has(own) && (sessionId ?? own) === own;
    if (sessionId || copy?.type === 'application/pdf') return !!this.sourceIds.get(sessionId)?.has(sourceId);
    return [...this.sessions.keys()].some((id) => this.sourceIds.get(id)?.has(sourceId));
  }

  /** Between calls the log is not held open, so that the host can replace it, and erased words do not live on in it. */
  rest(): void {
    noteExportedKeys(this.libraryId, [...this.cited.values()]);
    for (const key of this.cited.keys()) this.notedKeys.add(key);
    this.cited.clear();
    this.log.close();
  }

  close(): void {
    this.closing.abort();
    this.rest();
  }

  private isShared({ table, id, state, sessionId = '' }: Entry): boolean {
    return (
      state === 'live' &&
      (table === 'sources' ? !!this.sourceIds.get(undefined)?.has(id) : this.sessions.has(sessionId))
    );
  }

  private async follow(changed: Entry[]): Promise<void> {
    const { log } = this;
    const open = lastWorkedOnFirst(sessionsOf(log)).filter(({ hiddenFromAssistants }) => !hiddenFromAssistants);
    const isSame = this.isOpen && open.length === this.sessions.size && open.every(({ id }) => this.sessions.has(id));
    this.sessions = new Map(open.map((session) => [session.id, session]));
    this.sourceIds = this.sourcesInUse();

    if (!isSame) this.index = new SearchIndex();
    const entries = isSame ? changed : [...log.index.live('sources'), ...log.index.live('captures')];
    for (const [count, entry] of entries.entries()) {
      const { table, id } = entry;
      // A record in the index only helps to find the captures of its source, so an unshared one shows nothing.
      const isWanted = table === 'sources' ? entry.state === 'live' : this.isShared(entry);
      if (table === 'sources' || table === 'captures') this.index.apply(isWanted ? log.read(entry) : { table, id });
      if (count % ROWS_PER_TURN === 0) await nextTurn();
    }

    if (!this.isOpen) await this.texts.open(this.mirrored.list());
    else if (changed.some(({ table }) => TEXT_TABLES.includes(table)))
      this.texts.listed = new Map(this.mirrored.list().map((text) => [text.name, text]));
    this.isOpen = true;
  }

  /** A record from the user's bibliography belongs to no session. It is shared unless only hidden ones use it. */
  private sourcesInUse(): SharedLibrary['sourceIds'] {
    const { index } = this.log;
    const [all, used] = [new Set<string>(), new Set<string>()];
    const bySession = new Map([...this.sessions.keys()].map((id) => [id, new Set<string>()]));
    for (const { refersTo, sessionId = '' } of USERS.flatMap((table) => index.live(table))) {
      const id = refersTo.find((each) => index.get('sources', each)?.state === 'live');
      if (id) used.add(id);
      if (id && bySession.get(sessionId)?.add(id)) all.add(id);
    }
    for (const entry of index.live('sources'))
      if (!used.has(entry.id) && isListed(this.log.read(entry).row as Source, ['bibliography'])) all.add(entry.id);
    return new Map([...bySession, [undefined, all]]);
  }

  private async indexTexts(): Promise<boolean> {
    this.indexed = 0;
    try {
      // Texts may arrive meanwhile.
      for (let listed: unknown; listed !== this.texts.listed; ) {
        ({ listed } = this.texts);
        await this.mirrored.complete((done) => (this.indexed = done));
      }
      return true;
    } catch {
      // The log has been replaced or closed. The next call opens it again, and goes on from the segments that are saved.
      return false;
    } finally {
      this.indexed = undefined;
    }
  }
}
