// Other rows repeat a row's words: the context of a quote from beside it, an excerpt in a chat, a comment on its card.
// This takes those out when the row is erased. If "Naps help. Dr Ames lied. Sleep more." gave three quotes and the
// second is erased, the first loses the context after it and the third that before it. No quote's own words change.

import type { Exchange } from './answer';
import type { Capture, Wording } from './capture';
import type { Change } from './change';
import type { Rows, TableName } from './tables';

/** Two texts of one work that share this many letters in a row are the same passage. */
const SHARED_LETTERS = 40;
/** Fewer will do where one text ends as the other begins, or is all within it. */
const EDGE_LETTERS = 12;

/** A context and a quote can differ in white space, hyphens and quotation marks. */
const lettersOf = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

function runsInto(first: string, second: string): boolean {
  for (let length = EDGE_LETTERS; length < SHARED_LETTERS && length <= second.length; length += 1) {
    if (first.endsWith(second.slice(0, length))) return true;
  }
  return false;
}

function overlaps(context: string, quote: string): boolean {
  if (context.includes(quote) || runsInto(context, quote) || runsInto(quote, context)) return true;
  const length = Math.min(SHARED_LETTERS, context.length);
  for (let start = 0; length >= EDGE_LETTERS && start + length <= context.length; start += 1) {
    if (quote.includes(context.slice(start, start + length))) return true;
  }
  return false;
}

function* runsOf(letters: string): Generator<string> {
  for (let start = 0; start + EDGE_LETTERS <= letters.length; start += 1)
    yield letters.slice(start, start + EDGE_LETTERS);
}

/** The erased quotes of one source or page, which can be hundreds. */
class Quotes {
  readonly all = new Set<string>();
  private byRun: Map<string, Set<string>> | undefined;

  /** Those that a text may overlap: the ones that share a run of letters with it, or are shorter than one. */
  near(letters: string): string[] {
    if (!this.byRun) {
      this.byRun = new Map();
      for (const quote of this.all) {
        for (const run of quote.length < EDGE_LETTERS ? [''] : runsOf(quote)) {
          this.byRun.set(run, (this.byRun.get(run) ?? new Set<string>()).add(quote));
        }
      }
    }
    return [...new Set(['', ...runsOf(letters)].flatMap((run) => [...(this.byRun?.get(run) ?? [])]))];
  }
}

function withoutQuotes<Row extends Wording>(wording: Row, erased: Quotes[]): Row {
  const repeats = (text = '', test = overlaps): boolean => {
    const letters = lettersOf(text);
    return erased.some((quotes) => quotes.near(letters).some((quote) => test(letters, quote)));
  };
  const kept = { ...wording };
  if (wording.context) {
    const { before, after, heading } = wording.context;
    kept.context = { before: repeats(before) ? '' : before, after: repeats(after) ? '' : after };
    // A quote often has the words of its heading, so only a heading that was quoted goes.
    if (heading !== undefined && !repeats(heading, (letters, quote) => letters.includes(quote))) {
      kept.context.heading = heading;
    }
  }
  if (wording.anchor) {
    kept.anchor = { ...wording.anchor };
    for (const side of ['prefix', 'suffix'] as const) if (repeats(kept.anchor[side])) delete kept.anchor[side];
  }
  return kept;
}

function quotesIn({ table, row }: Change): string[] {
  if (table === 'claims') return row?.origin ? [row.origin.text] : [];
  if (table !== 'captures' || !row) return [];
  return [row, row.correction?.original].flatMap((wording) => [wording?.text ?? '', wording?.anchor?.exact ?? '']);
}

const turnOf = ({ question, text }: Exchange['earlier'][number]): string => JSON.stringify([question, text]);

/** Some erased rows, in the state that they last had. */
export class Erasure {
  readonly ids: Set<string>;
  /** Of the rows that may repeat the erased words: their sources and pages, and the themes of their chats. */
  readonly near = { sourceIds: new Set<string>(), pageKeys: new Set<string>(), themeIds: new Set<string>() };
  private readonly quotesByPlace = new Map<string, Quotes>();
  private readonly turns = new Set<string>();

  constructor(erased: Change[]) {
    // A card that is erased has the id of its capture, which may well stay.
    this.ids = new Set(erased.flatMap(({ table, id }) => (table === 'boardNodes' ? [] : id)));
    for (const change of erased) {
      if (change.table === 'exchanges' && change.row) {
        this.near.themeIds.add(change.row.themeId);
        this.turns.add(turnOf(change.row));
      }
      const quotes = quotesIn(change).map(lettersOf).filter(Boolean);
      if (quotes.length === 0) continue;
      const { sourceId, pageKey } = change.row as Partial<Capture>;
      if (sourceId) this.near.sourceIds.add(sourceId);
      if (pageKey) this.near.pageKeys.add(pageKey);
      for (const place of [sourceId, pageKey]) {
        if (!place) continue;
        const known = this.quotesByPlace.get(place) ?? new Quotes();
        for (const quote of quotes) known.all.add(quote);
        this.quotesByPlace.set(place, known);
      }
    }
  }

  /** Nothing, where the row has no trace of what was erased. */
  clean<T extends TableName>(table: T, row: Rows[T]): Rows[T] | undefined {
    const cleaned = this.withoutTraces({ table, id: row.id, row } as Change) as Rows[T] | undefined;
    return cleaned && JSON.stringify(cleaned) !== JSON.stringify(row) ? cleaned : undefined;
  }

  private withoutTraces({ table, row }: Change): Rows[TableName] | undefined {
    if (!row) return undefined;
    if (table === 'boardNodes') return this.ids.has(row.id) ? { ...row, fields: {} } : undefined;
    if (table === 'exchanges') {
      return {
        ...row,
        excerpts: row.excerpts.map((sent) =>
          this.ids.has(sent.id ?? '') ? { ...sent, text: '', label: 'Deleted' } : sent,
        ),
        earlier: row.earlier.filter((turn) => !this.turns.has(turnOf(turn))),
      };
    }
    if (table !== 'captures') return undefined;
    const quotes = [row.sourceId, row.pageKey].flatMap((place = '') => this.quotesByPlace.get(place) ?? []);
    if (quotes.length === 0) return undefined;
    const { correction } = row;
    return {
      ...withoutQuotes(row, quotes),
      ...(correction && { correction: { ...correction, original: withoutQuotes(correction.original, quotes) } }),
    };
  }
}

/** The tables whose rows can repeat another's words. */
export const TRACED_TABLES = ['captures', 'boardNodes', 'exchanges'] as const;
