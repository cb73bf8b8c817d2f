import { narrowsAnything } from '@/lib/model/capture-filter';
import { database } from '@/lib/store/database';
import { parseQuery } from '@/lib/text/search/query';
import type { FoundWords } from '../found-words';
import { evidenceFor } from '../rank-passages';
import type { Found, FoundRow, Search } from '../search-index';
import { type RankedText, textsMatching, wordsMatching } from '../search-texts';
import type { ListedText } from '../text-library';
import { SearchFollower } from './search-follower';
import { StoredTexts } from './stored-texts';

/** In the order in which they are listed. */
export type ResultKind = 'captures' | 'argument' | 'sources' | 'texts';

export interface FoundText {
  sourceId: string;
  /** Of the passages that match, of which `words` are the best. */
  count: number;
  words: FoundWords[];
}

/** The first `limit` results of all kinds together, and how many there are of each. */
export interface FoundAll extends Found {
  rows: FoundRow[];
  texts: FoundText[];
  totals: Record<ResultKind, number>;
  hasMore: boolean;
}

export interface SearchOfAll extends Search {
  only?: ResultKind;
  /** The sources whose further passages are wanted too. */
  unfolded?: string[];
}

/** A text has to be read to be shown, so it takes the room of so many results. */
const TEXT_COST = 6;
const MOST_PASSAGES = 50;

/** The one search. It answers at once, from as much as `rows` and `texts` have taken in. */
export class LibrarySearch {
  readonly rows = new SearchFollower();
  readonly texts = new StoredTexts();

  async search({ only, unfolded = [], ...search }: SearchOfAll): Promise<FoundAll> {
    const { index } = this.rows;
    const limitOf = (kind: ResultKind, left: number): number => (only && only !== kind ? 0 : Math.max(0, left));
    const captures = index.search({ ...search, limit: limitOf('captures', search.limit) });
    // The other filters are of what only a capture has.
    const { sourceId, ...ofCaptures } = search.filter;
    const rows = narrowsAnything(search.filter) ? [] : index.findRows(search);
    const ranked = narrowsAnything(ofCaptures) ? [] : this.textsFor(search, sourceId);
    const [argument, sources] = [false, true].map((isSource) =>
      rows.filter(({ table }) => (table === 'sources') === isSource),
    ) as [FoundRow[], FoundRow[]];

    let left = search.limit - captures.ids.length;
    const shownRows = argument.slice(0, limitOf('argument', left));
    shownRows.push(...sources.slice(0, limitOf('sources', left - shownRows.length)));
    left -= shownRows.length;
    const clauses = parseQuery(search.text);
    const texts = ranked.slice(0, limitOf('texts', Math.ceil(left / TEXT_COST))).map(async (text) => {
      const { sourceId: id } = text.listed;
      const limit = sourceId || unfolded.includes(id) ? MOST_PASSAGES : 1;
      return { sourceId: id, count: text.count, words: await wordsMatching(this.texts.library, text, clauses, limit) };
    });
    const totals = {
      captures: captures.total,
      argument: argument.length,
      sources: sources.length,
      texts: ranked.length,
    };
    const wanted = only ? totals[only] : captures.total + rows.length + ranked.length;
    const hasMore = captures.ids.length + shownRows.length + texts.length < wanted;
    return { ...captures, rows: shownRows, texts: await Promise.all(texts), totals, hasMore };
  }

  /** Of every session. Those whose record matches come before those whose text does. */
  sourcesFor(text: string): string[] {
    const records = this.rows.index.findRows({ text }).flatMap(({ table, id }) => (table === 'sources' ? id : []));
    return [...new Set([...records, ...this.textsFor({ text }).map(({ listed }) => listed.sourceId)])];
  }

  /** From any source. What the claim's session has captured is left out, and so are the claim's own words. */
  async evidenceFor(claimId: string, limit: number): Promise<FoundWords[]> {
    const claim = await database.claims.get(claimId);
    if (!claim) return [];
    const inUse = this.sourcesInUse();
    const isWanted = ({ sourceId }: ListedText): boolean => inUse.has(sourceId);
    return evidenceFor(this.texts.library, claim.text, { limit, isWanted }, async (sourceId) => {
      const captures = await database.captures
        .where('[sessionId+sourceId]')
        .equals([claim.sessionId, sourceId])
        .toArray();
      return [...captures.map(({ text }) => text), claim.sourceId === sourceId ? (claim.origin?.text ?? '') : ''];
    });
  }

  /** The copy of a page whose captures are all in the trash is as good as there too. */
  private sourcesInUse(): Set<string | undefined> {
    const inUse = this.rows.index.sourcesInUse();
    for (const { copy, sourceId } of this.texts.library.listed.values()) if (!copy) inUse.add(sourceId);
    return inUse;
  }

  private textsFor({ text, sessionId }: Pick<Search, 'text' | 'sessionId'>, sourceId?: string): RankedText[] {
    const inUse = this.sourcesInUse();
    return textsMatching(this.texts.library, parseQuery(text), (listed) => {
      if (sourceId) return listed.sourceId === sourceId;
      if (listed.sessionId) return !sessionId || listed.sessionId === sessionId;
      return inUse.has(listed.sourceId) && !this.rows.index.isOfOtherSessions(listed.sourceId, sessionId);
    });
  }
}
