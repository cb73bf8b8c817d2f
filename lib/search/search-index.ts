import type { Capture } from '../model/capture';
import { type CaptureFilter, type Filterable, matchesFilter, narrowsAnything } from '../model/capture-filter';
import { type Change, liveRow } from '../model/change';
import { type Clause, Fit, parseQuery } from './query';
import { sourceFields } from './source-fields';
import { type SavedTape, WordTape } from './word-tape';

export const SEARCHED_TABLES = ['sources', 'captures', 'privateNotes'] as const;

/** Raise it when the words of a text or the shape of `SavedIndex` change. An index of another version is rebuilt. */
export const INDEX_VERSION = 2;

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

/** `quote` and `title` are numbers of texts on the tape. */
type Entry = Filterable & Pick<Capture, 'id' | 'sessionId'> & { quote: number; title: number; source: number };

/** A source's title and authors, or a private note, with the capture or source that it describes. */
interface Aside {
  text: number;
  about: string;
}

export interface SavedIndex {
  version: number;
  tape: SavedTape;
  entries: Entry[];
  asides: Map<string, Aside>;
  sourceNumbers: Map<string, number>;
}

function having(entries: Entry[], fits: Uint8Array, sourceFits: Uint8Array): Entry[] {
  const found: Entry[] = [];
  for (const entry of entries)
    if (fits[entry.quote] || fits[entry.title] || sourceFits[entry.source]) found.push(entry);
  return found;
}

/** Finds captures for the user alone: it holds private notes, so nothing that it returns may be chosen for a model. */
export class SearchIndex {
  private tape: WordTape;
  private readonly entryById: Map<string, Entry>;
  private readonly asides: Map<string, Aside>;
  /** A number is looked up many times faster than an id. */
  private readonly sourceNumbers: Map<string, number>;
  private entries: Entry[];
  private isTidy = true;

  constructor(saved?: SavedIndex) {
    this.tape = new WordTape(saved?.tape);
    this.entries = saved?.entries ?? [];
    this.entryById = new Map(this.entries.map((entry) => [entry.id, entry]));
    this.asides = saved?.asides ?? new Map();
    this.sourceNumbers = saved?.sourceNumbers ?? new Map();
  }

  apply(change: Change): void {
    if (change.table === 'captures') {
      const capture = liveRow<'captures'>(change);
      if (capture) this.addCapture(capture);
      else this.entryById.delete(change.id);
      this.isTidy = false;
    } else if (change.table === 'sources') {
      const source = liveRow<'sources'>(change);
      this.setAside(change, source?.id, source ? Object.values(sourceFields(source)) : []);
    } else if (change.table === 'privateNotes') {
      const note = liveRow<'privateNotes'>(change);
      this.setAside(change, note?.captureId ?? note?.sourceId, [note?.text ?? '']);
    }
  }

  /** Quotes that have each word whole come first. Among those, and among the rest, words side by side lead. */
  search({ text, sessionId, filter, limit }: Search): Found {
    const clauses = parseQuery(text);
    let entries = this.newestFirst();
    if (sessionId) entries = entries.filter((entry) => entry.sessionId === sessionId);
    if (narrowsAnything(filter)) entries = entries.filter((entry) => matchesFilter(entry, filter));
    const quoteFits = clauses.map((clause) => {
      const [fits, sourceFits] = this.fitsOf(clause);
      entries = having(entries, fits, sourceFits);
      return fits;
    });

    const inSequence = clauses.length > 1 ? this.tape.reader(clauses.flat()) : undefined;
    const ranks: [string[], string[], string[], string[]] = [[], [], [], []];
    for (const { id, quote } of entries) {
      if (ranks[0].length >= limit) break;
      let first: 0 | 2 = 0;
      for (const fits of quoteFits) if (fits[quote] !== Fit.whole) first = 2;
      if (ranks[first].length < limit) ranks[inSequence?.(quote) === Fit.none ? first + 1 : first]?.push(id);
    }
    return { ids: ranks.flatMap((rank) => rank.slice(0, limit)).slice(0, limit), total: entries.length };
  }

  /** It holds no word of a row that has gone, and shares its parts with this index: store it before the next change. */
  save(): SavedIndex {
    const { asides, sourceNumbers } = this;
    const entries = this.newestFirst();
    const texts: number[] = [];
    const keep = (text: number): number => texts.push(text) - 1;
    for (const entry of entries) [entry.quote, entry.title] = [keep(entry.quote), keep(entry.title)];
    for (const aside of asides.values()) aside.text = keep(aside.text);
    const tape = this.tape.keepOnly(texts);
    this.tape = new WordTape(tape);
    return { version: INDEX_VERSION, tape, entries, asides, sourceNumbers };
  }

  /** By the number of a text, and by that of a source. A match in a capture's note counts as one in its title. */
  private fitsOf(clause: Clause): [Uint8Array, Uint8Array] {
    const fits = this.tape.fits(clause);
    const sourceFits = new Uint8Array(this.sourceNumbers.size);
    for (const { text, about } of this.asides.values()) {
      if (!fits[text]) continue;
      const source = this.sourceNumbers.get(about);
      if (source !== undefined) sourceFits[source] = Fit.start;
      const entry = this.entryById.get(about);
      if (entry) fits[entry.title] = Fit.start;
    }
    return [fits, sourceFits];
  }

  private addCapture(capture: Capture): void {
    const { id, sessionId, themeId, subtopicId, sourceId, pageKey, weight, flagged, createdAt } = capture;
    const [quote, title] = [this.tape.append(capture.text), this.tape.append(capture.title)];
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
      createdAt,
      quote,
      title,
      source,
    };
    this.entryById.set(id, entry);
    this.entries.push(entry);
  }

  private setAside({ table, id }: Change, about: string | undefined, fields: string[]): void {
    if (about) this.asides.set(`${table}/${id}`, { text: this.tape.append(...fields), about });
    else this.asides.delete(`${table}/${id}`);
  }

  /** All but the latest entries are in order already, so this sort takes one pass. */
  private newestFirst(): Entry[] {
    if (!this.isTidy) {
      this.entries = this.entries
        .filter((entry) => this.entryById.get(entry.id) === entry)
        .sort((a, b) => (a.createdAt < b.createdAt ? 1 : -1));
    }
    this.isTidy = true;
    return this.entries;
  }
}
