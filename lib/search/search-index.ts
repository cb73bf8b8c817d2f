import { type Clause, Fit, parseQuery } from '@/lib/text/search/query';
import { bestRows, type ClauseFits, type Columns, matchingRows } from '@/lib/text/search/ranking';
import { type SavedWords, WordIndex } from '@/lib/text/search/word-index';
import { tagWordsOf } from '@/lib/text/search/words';
import type { Capture } from '../model/capture';
import { type CaptureFilter, type Filterable, matchesFilter, narrowsAnything } from '../model/capture-filter';
import { type Change, liveRow } from '../model/change';
import { type Tagged, tagMatcher } from '../model/tag';
import { recordFields, sourceFields } from './source-fields';

export const SEARCHED_TABLES = ['sources', 'captures', 'privateNotes', 'claims', 'boardNodes'] as const;

/** Raise it when the words of a text or the shape of `SavedIndex` change. An index of another version is rebuilt. */
export const INDEX_VERSION = 7;

export interface Search {
  text: string;
  /** Left out, every session is searched. */
  sessionId?: string;
  filter: CaptureFilter;
  limit: number;
}

export interface Found {
  /** The best first, and among equals the newest. */
  ids: string[];
  total: number;
}

/** `quote` and `title` are numbers of texts in the word index. Its tags are in the latter. */
type Entry = Filterable & Pick<Capture, 'id' | 'sessionId'> & { quote: number; title: number; source: number };

/** A source's title, authors and tags, or a private note, with the capture or source that it describes. */
interface SearchedField extends Tagged {
  text: number;
  about: string;
}

/** A row that is found by itself, and not through a capture. */
export interface FoundRow {
  table: 'claims' | 'boardNodes' | 'sources';
  id: string;
}

/** `keeps` is a source that the row is a reason to keep: a claim's, or a record that the user imported or corrected. */
type RowEntry = FoundRow & { text: number; sessionId?: string; createdAt: string; keeps?: string };

export interface SavedIndex {
  version: number;
  tape: SavedWords;
  entries: Entry[];
  otherFields: Map<string, SearchedField>;
  rows: Map<string, RowEntry>;
  sourceNumbers: Map<string, number>;
}

/** Tags are found by their words, and whole by the sign. */
const tagFields = (tags?: string[]): (string | string[])[] => (tags ? [...tags, tags.flatMap(tagWordsOf)] : []);

/** Finds captures, claims, cards and records for the user alone: it holds private notes, so nothing that it returns may be chosen for a model. */
export class SearchIndex {
  private words: WordIndex;
  private readonly entryById: Map<string, Entry>;
  private readonly otherFields: Map<string, SearchedField>;
  private readonly rows: Map<string, RowEntry>;
  /** A number is looked up many times faster than an id. */
  private readonly sourceNumbers: Map<string, number>;
  private entries: Entry[];
  /** Absent while the entries have changed since they were last put in order. */
  private columns?: Columns;
  private sessionsBySource?: Map<string | undefined, Set<string>>;

  constructor(saved?: SavedIndex) {
    this.words = new WordIndex(saved?.tape);
    this.entries = saved?.entries ?? [];
    this.entryById = new Map(this.entries.map((entry) => [entry.id, entry]));
    this.otherFields = saved?.otherFields ?? new Map();
    this.rows = saved?.rows ?? new Map();
    this.sourceNumbers = saved?.sourceNumbers ?? new Map();
  }

  apply(change: Change): void {
    if (change.table === 'captures') {
      const capture = liveRow<'captures'>(change);
      if (capture) this.addCapture(capture);
      else this.entryById.delete(change.id);
      this.columns = this.sessionsBySource = undefined;
    } else if (change.table === 'claims') {
      const claim = liveRow<'claims'>(change);
      this.setRow('claims', change.id, claim && { ...claim, keeps: claim.sourceId }, [claim?.text ?? '']);
    } else if (change.table === 'boardNodes') {
      const node = liveRow<'boardNodes'>(change);
      this.setRow('boardNodes', change.id, node, node && !node.removed ? Object.values(node.fields) : []);
    } else if (change.table === 'sources') {
      const row = liveRow<'sources'>(change);
      // A damaged record must not stop every search.
      const source = row?.csl ? row : undefined;
      this.setAside(change, source?.id, source ? Object.values(sourceFields(source)) : [], source?.tags);
      const record = source && { ...source, keeps: source.curated ? source.id : undefined };
      this.setRow(
        'sources',
        change.id,
        record,
        source ? [...recordFields(source), source.tags?.flatMap(tagWordsOf) ?? ''] : [],
      );
    } else if (change.table === 'privateNotes') {
      const note = liveRow<'privateNotes'>(change);
      this.setAside(change, note?.captureId ?? note?.sourceId, [note?.text ?? '']);
    }
  }

  search({ text, sessionId, filter, limit }: Search): Found {
    const clauses = parseQuery(text);
    const columns = this.tidy();
    const entryAt = (row: number): Entry => this.entries[row] as Entry;
    const fits = clauses.map((clause) => this.fitsOf(clause));
    let rows = matchingRows(columns, fits);
    if (sessionId) rows = rows.filter((row) => entryAt(row).sessionId === sessionId);
    const described = filter.tag === undefined ? [] : [...this.otherFields.values()].filter(tagMatcher(filter.tag));
    const tagged = new Set(described.map(({ about }) => about));
    if (narrowsAnything(filter)) rows = rows.filter((row) => matchesFilter(entryAt(row), filter, tagged));
    const inSequence = clauses.length > 1 ? this.words.reader(clauses.flat()) : undefined;
    const best = bestRows(rows, columns, fits, (quote) => inSequence?.(quote) !== Fit.none, limit);
    return { ids: best.map((row) => entryAt(row).id), total: rows.length };
  }

  /** Whole words first, and among equals the newest. A record is also found by the notes on it. */
  findRows({ text, sessionId }: Pick<Search, 'text' | 'sessionId'>): FoundRow[] {
    const fits = parseQuery(text).map((clause) => {
      const texts = this.words.fits(clause);
      for (const { text, about } of this.otherFields.values()) {
        const record = texts[text] ? this.rows.get(`sources/${about}`) : undefined;
        if (record) texts[record.text] ||= Fit.start;
      }
      return texts;
    });
    const isWanted = (row: RowEntry): boolean =>
      row.table === 'sources' ? !this.isOfOtherSessions(row.id, sessionId) : !sessionId || row.sessionId === sessionId;
    return [...this.rows.values()]
      .filter((row) => fits.length > 0 && fits.every((texts) => texts[row.text]) && isWanted(row))
      .map((row) => ({ row, fit: Math.min(...fits.map((texts) => texts[row.text] as number)) }))
      .sort((a, b) => b.fit - a.fit || (a.row.createdAt < b.row.createdAt ? 1 : -1))
      .map(({ row: { table, id } }) => ({ table, id }));
  }

  /** Whether other sessions quote a source, and this one does not. One that none quotes is found from all. */
  isOfOtherSessions(sourceId: string, sessionId: string | undefined): boolean {
    return !!sessionId && this.quotingSessions().get(sourceId)?.has(sessionId) === false;
  }

  /** The sources that are quoted, or that the user made. Any other has had its last capture deleted. */
  sourcesInUse(): Set<string | undefined> {
    return new Set([...this.quotingSessions().keys(), ...[...this.rows.values()].map(({ keeps }) => keeps)]);
  }

  /** It holds no word of a row that has gone, and shares its parts with this index: store it before the next change. */
  save(): SavedIndex {
    this.tidy();
    this.columns = undefined;
    const { entries, otherFields, rows, sourceNumbers } = this;
    const texts: number[] = [];
    const keep = (text: number): number => texts.push(text) - 1;
    for (const entry of entries) [entry.quote, entry.title] = [keep(entry.quote), keep(entry.title)];
    for (const other of [...otherFields.values(), ...rows.values()]) other.text = keep(other.text);
    const tape = this.words.keepOnly(texts);
    this.words = new WordIndex(tape);
    return { version: INDEX_VERSION, tape, entries, otherFields, rows, sourceNumbers };
  }

  /** A match in a capture's note counts as one in its title. */
  private fitsOf(clause: Clause): ClauseFits {
    const fits = this.words.fits(clause);
    const sourceFits = new Uint8Array(this.sourceNumbers.size);
    for (const { text, about } of this.otherFields.values()) {
      if (!fits[text]) continue;
      const source = this.sourceNumbers.get(about);
      const entry = source === undefined ? this.entryById.get(about) : undefined;
      if (source !== undefined) sourceFits[source] = Fit.start;
      else if (entry) fits[entry.title] = Fit.start;
    }
    return { texts: fits, sources: sourceFits };
  }

  private addCapture(capture: Capture): void {
    const { id, sessionId, themeId, subtopicId, sourceId, pageKey, weight, flagged, tags, createdAt } = capture;
    const quote = this.words.append(capture.text);
    const title = this.words.append(capture.title, ...tagFields(tags));
    const source = this.sourceNumbers.get(sourceId ?? '') ?? this.sourceNumbers.size;
    this.sourceNumbers.set(sourceId ?? '', source);
    const entry = {
      id,
      sessionId,
      themeId,
      subtopicId,
      sourceId,
      pageKey,
      weight,
      flagged,
      tags,
      createdAt,
      quote,
      title,
      source,
    };
    this.entryById.set(id, entry);
    this.entries.push(entry);
  }

  private setAside({ table, id }: Change, about: string | undefined, fields: string[], tags?: string[]): void {
    const key = `${table}/${id}`;
    if (about) this.otherFields.set(key, { text: this.words.append(...fields, ...tagFields(tags)), about, tags });
    else this.otherFields.delete(key);
  }

  private quotingSessions(): Map<string | undefined, Set<string>> {
    if (this.sessionsBySource) return this.sessionsBySource;
    const sessions = new Map<string | undefined, Set<string>>();
    for (const { sourceId, sessionId } of this.entryById.values())
      sessions.set(sourceId, (sessions.get(sourceId) ?? new Set<string>()).add(sessionId));
    this.sessionsBySource = sessions;
    return sessions;
  }

  private setRow(
    table: FoundRow['table'],
    id: string,
    row: Pick<RowEntry, 'sessionId' | 'createdAt' | 'keeps'> | undefined,
    fields: (string | string[])[],
  ): void {
    const key = `${table}/${id}`;
    if (!row || !fields.some(Boolean)) return void this.rows.delete(key);
    const { sessionId, createdAt, keeps } = row;
    this.rows.set(key, { table, id, sessionId, createdAt, keeps, text: this.words.append(...fields) });
  }

  /** Puts the entries newest first. All but the latest are in order already, so the sort takes one pass. */
  private tidy(): Columns {
    if (this.columns) return this.columns;
    this.entries = this.entries
      .filter((entry) => this.entryById.get(entry.id) === entry)
      .sort((a, b) => (a.createdAt < b.createdAt ? 1 : -1));
    const column = (field: 'quote' | 'title' | 'source'): Uint32Array =>
      new Uint32Array(this.entries.map((entry) => entry[field]));
    this.columns = { quotes: column('quote'), titles: column('title'), sources: column('source') };
    return this.columns;
  }
}
