// The screens' search, which wants every word. An assistant often sends a whole question, so where nothing has all the
// words, what has the most of the rare ones is given, as Ask does.

import type { Session } from '@/lib/model/filing';
import type { Source } from '@/lib/model/source';
import type { FoundWords } from '@/lib/search/found-words';
import { passagesFor } from '@/lib/search/rank-passages';
import type { Search } from '@/lib/search/search-index';
import { textsMatching, wordsMatching } from '@/lib/search/search-texts';
import type { ListedText } from '@/lib/search/text-library';
import { bestPart } from '@/lib/text/search/best-part';
import { STOP_WORDS } from '@/lib/text/search/keyword-index';
import { parseQuery } from '@/lib/text/search/query';
import { keysOf } from '@/lib/text/search/words';
import {
  type CursorPlace,
  captureJsonFor,
  citedJson,
  cursorAt,
  firstThatFit,
  kindOfKept,
  pageOfWords,
} from './results';
import type { SharedLibrary } from './shared-library';

/** A longer one is cut to its best part. `read_source` has all of it. */
const RESULT_LENGTH = 420;

/** With no limit given, a page has so many results, and no more than fit into about 1,000 tokens. */
const USUAL_LIMIT = 8;
const USUAL_LENGTH = 3400;

/** How far a search by some of the words goes, and by how many of them. */
const LOOSE_DEPTH = 100;
const LOOSE_WORDS = 12;

export interface AssistantSearch {
  query: string;
  session?: Session;
  source?: Source;
  limit?: number;
  offsets: CursorPlace;
  withTexts: boolean;
}

interface Matches {
  captureIds: string[];
  totals: CursorPlace;
  passages(start: number, end: number): Promise<FoundWords[]>;
}

type IsWanted = (text: ListedText) => boolean;

/** A source's best passage stands for it, unless the search is of that source alone. */
function withAllWords({ index, texts }: SharedLibrary, search: Search, isWanted: IsWanted): Matches {
  const clauses = parseQuery(search.text);
  const { ids, total } = index.search(search);
  const ranked = textsMatching(texts, clauses, isWanted);
  const only = search.filter.sourceId ? ranked[0] : undefined;
  return {
    captureIds: ids,
    totals: [total, only?.count ?? ranked.length],
    async passages(start, end) {
      if (only) return (await wordsMatching(texts, only, clauses, end)).slice(start);
      return (await Promise.all(ranked.slice(start, end).map((text) => wordsMatching(texts, text, clauses, 1)))).flat();
    },
  };
}

async function withSomeWords(
  library: SharedLibrary,
  search: Search,
  isWanted: IsWanted,
  count: number,
): Promise<Matches> {
  const words = [...new Set(keysOf(search.text))].filter((key) => !STOP_WORDS.has(key)).slice(0, LOOSE_WORDS);
  const scores = new Map<string, number>();
  for (const text of words) {
    const { ids, total } = library.index.search({ ...search, text, limit: LOOSE_DEPTH * 10 });
    for (const id of ids) scores.set(id, (scores.get(id) ?? 0) + 1 / Math.log2(1 + total));
  }
  const captureIds = [...scores]
    .sort((a, b) => b[1] - a[1])
    .slice(0, LOOSE_DEPTH)
    .map(([id]) => id);
  const limit = Math.min(LOOSE_DEPTH, count);
  const passages = await passagesFor(library.texts, search.text, {
    isWanted,
    limit,
    perSource: search.filter.sourceId ? limit : 1,
  });
  return {
    captureIds,
    totals: [captureIds.length, passages.length],
    passages: async (start, end) => passages.slice(start, end),
  };
}

export async function searchForAssistant(library: SharedLibrary, asked: AssistantSearch): Promise<object> {
  const { query, session, source, offsets, withTexts, limit = USUAL_LIMIT } = asked;
  const isStrict = /["“„«]|(^|\s)#\D/.test(query);
  // The small words of a question would have to be in a passage too.
  const telling = query.split(/\s+/).filter((word) => !keysOf(word).every((key) => STOP_WORDS.has(key)));
  const text = isStrict || telling.length === 0 ? query : telling.join(' ');
  const search = { text, sessionId: session?.id, filter: { sourceId: source?.id }, limit: offsets[0] + limit };
  const isWanted: IsWanted = (listed) =>
    withTexts && library.sharesText(listed, session?.id) && (!source || listed.sourceId === source.id);
  const strict = withAllWords(library, search, isWanted);
  const isLoose = strict.totals.every((total) => total === 0) && !isStrict;
  const found = isLoose ? await withSomeWords(library, search, isWanted, offsets[1] + limit + 1) : strict;

  // Captures come first, and have at most half of a page while there are texts to show.
  const cited = (id: string | undefined): ReturnType<typeof citedJson> =>
    citedJson(library, library.row('sources', id));
  const captures = found.captureIds
    .slice(offsets[0], offsets[0] + limit)
    .flatMap((id) => library.row('captures', id) ?? []);
  const textsLeft = Math.max(0, found.totals[1] - offsets[1]);
  const captureCount = Math.min(captures.length, Math.max(Math.ceil(limit / 2), limit - textsLeft));
  const textCount = Math.min(textsLeft, limit - captureCount);
  const passages = textCount > 0 ? await found.passages(offsets[1], offsets[1] + textCount) : [];
  const all = [
    ...captures.slice(0, captureCount).map((capture) => ({
      ...captureJsonFor(capture, bestPart(capture.text, query, RESULT_LENGTH)),
      ...cited(capture.sourceId),
    })),
    ...passages.map((words) => ({
      kind: kindOfKept(words, words.passage, library.row('sources', words.sourceId)),
      text: bestPart(words.text, query, RESULT_LENGTH),
      page: pageOfWords(words),
      earlier_version: words.earlierAt?.slice(0, 10),
      ...cited(words.sourceId),
    })),
  ];
  const results = asked.limit ? all : firstThatFit(all, USUAL_LENGTH);
  const next: CursorPlace = [
    offsets[0] + Math.min(results.length, captureCount),
    offsets[1] + (results.length === all.length ? textCount : Math.max(0, results.length - captureCount)),
  ];
  return {
    matched: isLoose ? 'some of the words' : 'all of the words',
    results,
    next_cursor: next.some((offset, list) => offset < (found.totals[list] ?? 0)) ? cursorAt(next) : undefined,
  };
}
