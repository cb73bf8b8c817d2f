import type { Capture } from '../model/capture';
import { type CaptureFilter, type Filterable, matchesFilter, narrowsAnything } from '../model/capture-filter';
import { type Change, liveRow } from '../model/change';
import { type Clause, Fit, parseQuery } from './query';
import { sourceFields } from './source-fields';
import { type SavedTape, WordTape } from './word-tape';
import type { Span } from './words';

export const SEARCHED_TABLES = ['sources', 'captures', 'privateNotes'] as const;

/** Raise it when the words of a text or the shape of `SavedIndex` change. An index of another version is rebuilt. */
export const INDEX_VERSION = 1;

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

type Entry = Filterable & Pick<Capture, 'id' | 'sessionId'> & { quote: Span; title: Span };

/** A source's title and authors, or a private note, with the capture or source that it describes. */
type Aside = Span & { about: string };

export interface SavedIndex {
  version: number;
  tape: SavedTape;
  entries: Entry[];
  asides: Map<string, Aside>;
}

/** Finds captures for the user alone: it holds private notes, so nothing that it returns may be chosen for a model. */
export class SearchIndex {
  private tape: WordTape;
  private readonly entryById: Map<string, Entry>;
  private readonly asides: Map<string, Aside>;
  private entries: Entry[];
  private isTidy = true;

  constructor(saved?: SavedIndex) {
    this.tape = new WordTape(saved?.tape);
    this.entries = saved?.entries ?? [];
    this.entryById = new Map(this.entries.map((entry) => [entry.id, entry]));
    this.asides = saved?.asides ?? new Map();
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
    const finders = clauses.map((clause) => this.finder(clause));
    const inSequence = clauses.length > 1 ? this.tape.finder(clauses.flat()) : undefined;
    const isFiltered = narrowsAnything(filter);
    const ranks: [string[], ...string[][]] = [[], [], [], []];
    let total = 0;
    for (const entry of this.newestFirst()) {
      if ((sessionId && entry.sessionId !== sessionId) || (isFiltered && !matchesFilter(entry, filter))) continue;
      let worst: number = Fit.whole;
      for (let at = 0; worst && at < finders.length; at++) worst = Math.min(worst, finders[at]?.(entry) as number);
      if (!worst) continue;
      total += 1;
      if (ranks[0].length >= limit) continue;
      const isTogether = !inSequence || inSequence(entry.quote);
      const rank = ranks[(worst === Fit.whole ? 0 : 2) + (isTogether ? 0 : 1)] as string[];
      if (rank.length < limit) rank.push(entry.id);
    }
    return { ids: ranks.flat().slice(0, limit), total };
  }

  /** It holds no word of a row that has gone, and shares its parts with this index: store it before the next change. */
  save(): SavedIndex {
    const entries = this.newestFirst();
    const tape = this.tape.keepOnly([
      ...entries.flatMap(({ quote, title }) => [quote, title]),
      ...this.asides.values(),
    ]);
    this.tape = new WordTape(tape);
    return { version: INDEX_VERSION, tape, entries, asides: this.asides };
  }

  /** A match outside the quote never counts as whole. */
  private finder(clause: Clause): (entry: Entry) => number {
    const find = this.tape.finder(clause);
    const described = new Set<string | undefined>();
    for (const aside of this.asides.values()) if (find(aside)) described.add(aside.about);
    const isDescribed = ({ id, sourceId }: Entry): boolean =>
      described.size > 0 && (described.has(sourceId) || described.has(id));
    return (entry) => find(entry.quote) || (find(entry.title) || isDescribed(entry) ? Fit.start : Fit.none);
  }

  private addCapture(capture: Capture): void {
    const { id, sessionId, themeId, subtopicId, sourceId, pageKey, weight, flagged, createdAt } = capture;
    const [quote, title] = [this.tape.append(capture.text), this.tape.append(capture.title)];
    const entry = { id, sessionId, themeId, subtopicId, sourceId, pageKey, weight, flagged, createdAt, quote, title };
    this.entryById.set(id, entry);
    this.entries.push(entry);
  }

  private setAside({ table, id }: Change, about: string | undefined, fields: string[]): void {
    if (about) this.asides.set(`${table}/${id}`, { ...this.tape.append(...fields), about });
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
