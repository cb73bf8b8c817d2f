import type { Capture } from '@/lib/model/capture';
import type { Locator } from '@/lib/model/locator';
import { locatorFields } from '@/lib/model/locator-fields';
import type { Source } from '@/lib/model/source';
import { oldestFirst } from '@/lib/model/time';
import { APART, type WholeText } from '@/lib/model/whole-text';
import type { ListedText } from '@/lib/search/text-library';
import { titleOf, whereOf } from '@/lib/sources/citation';
import { yearOf } from '@/lib/sources/dates';
import { writeName } from '@/lib/sources/names';
import { excerpt } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import {
  type CursorPlace,
  captureJsonFor,
  citedJson,
  cursorAt,
  firstThatFit,
  kindOfKept,
  pageOfWords,
  tagsJson,
  type WordsJson,
  withoutQueries,
} from './results';
import type { SharedLibrary } from './shared-library';

/** Characters of captures, and of kept text, in one result. */
const PART_LENGTH = 6000;
/** What a stretch of text costs beside its words, so that a text of many headings is bounded too. */
const STRETCH_COST = 80;
const MAX_AUTHORS = 20;

/** Its fields are picked one by one. An address with a query can hold a secret, and the record's `note` is the user's. */
function recordJson(source: Source): object {
  const { type, author = [], DOI: doi, URL: url = source.urls[0], volume, issue, page } = source.csl;
  const address = URL.parse(url ?? '');
  const isPlain = address && /^https?:$/.test(address.protocol) && !address.search && !address.username;
  return {
    title: excerpt(withoutQueries(source.csl.title ?? (isPlain ? titleOf(source) : 'Untitled')), 1000),
    authors: author.slice(0, MAX_AUTHORS).map(writeName),
    year: yearOf(source.csl),
    ...{ type, published_in: whereOf(source.csl), volume, issue, pages: page, doi },
    url: isPlain ? address.origin + address.pathname : undefined,
    tags: tagsJson(source),
  };
}

/** The best first: the latest copy of each address, then an imported file, then earlier copies. */
export function textsOfSource(library: SharedLibrary, source: Source): ListedText[] {
  const rank = ({ copy, isEarlier }: ListedText): number =>
    isEarlier ? 3 : copy ? Number(copy.type !== 'application/pdf') : 2;
  const own = [...library.texts.listed.values()].filter(
    (text) => text.sourceId === source.id && library.sharesText(text),
  );
  return oldestFirst(own)
    .reverse()
    .sort((a, b) => rank(a) - rank(b));
}

function isOnPage(words: { locator: Locator }, page: string | undefined): boolean {
  const [first = '', last = first] = String(pageOfWords(words) ?? '')
    .toLowerCase()
    .split('–');
  return (
    page === undefined || [first, last].includes(page) || (Number(first) < Number(page) && Number(page) < Number(last))
  );
}

/** A word that is divided at the foot of a page is given whole, with that page. */
function wordEnd(text: string, at: number): number {
  const [rest = ''] = /\p{Ll}/u.test(text.charAt(at - 1))
    ? (/^\p{Ll}\S{0,40}/u.exec(text.slice(at, at + 41)) ?? [])
    : [];
  return at + rest.length;
}

/** A stretch for each page or heading, from `offset` on, and where the next result would begin. */
function stretchesFrom(
  { text, places }: WholeText,
  { offset, page }: { offset: number; page?: string },
  kindOf: (place: WholeText['places'][number]) => WordsJson['kind'],
): { stretches: (WordsJson & { heading?: string })[]; next?: number } {
  const stretches: (WordsJson & { heading?: string })[] = [];
  let room = PART_LENGTH;
  for (const [index, place] of places.entries()) {
    const [start, end] = [
      Math.max(offset, wordEnd(text, place.start)),
      wordEnd(text, places[index + 1]?.start ?? text.length),
    ];
    if (start >= end || !isOnPage(place, page)) continue;
    if (room <= STRETCH_COST) return { stretches, next: start };
    const head = text.slice(start, Math.min(end, start + room));
    const cut = start + head.length < end ? head.replace(/(?<=\S)\s+\S{0,60}$|[\ud800-\udbff]$/, '') : head;
    const words = cut.replaceAll(APART, '\n\n').trim();
    if (words)
      stretches.push({
        kind: kindOf(place),
        page: pageOfWords(place),
        heading: place.heading?.slice(0, 200),
        text: words,
      });
    if (start + cut.length < end) return { stretches, next: start + cut.length };
    room -= cut.length + STRETCH_COST;
  }
  return { stretches };
}

export async function readSource(
  library: SharedLibrary,
  source: Source,
  { page: asked, offsets, withTexts }: { page?: string | number; offsets: CursorPlace; withTexts: boolean },
): Promise<object> {
  const page =
    asked === undefined
      ? undefined
      : String(asked)
          .toLowerCase()
          .replace(/^pp?\.\s*/, '')
          .trim();
  const pageOf = ({ locator }: Pick<Capture, 'locator'>): number => locatorFields(locator).page ?? 0;
  const all = oldestFirst(library.rows('captures', source.id))
    .filter((capture) => isOnPage(capture, page))
    .sort((a, b) => pageOf(a) - pageOf(b));
  const rest = all.slice(offsets[0]).map((capture) => captureJsonFor(capture, excerpt(capture.text, PART_LENGTH)));
  const captures = firstThatFit(rest, PART_LENGTH);

  const [listed] = withTexts ? textsOfSource(library, source) : [];
  const whole = listed && (await library.texts.read(listed));
  if (whole && all.length === 0 && !whole.places.some((place) => isOnPage(place, page))) {
    const pages = whole.places.toSorted((a, b) => pageOf(a) - pageOf(b)).flatMap((place) => pageOfWords(place) ?? []);
    const range =
      pages.length > 0 ? `Its pages run from ${pages[0]} to ${pages.at(-1)}` : 'It has no page numbers: leave page out';
    throw new Refusal(`${source.citeKey} has no page ${page}. ${range}`);
  }
  const kept =
    listed &&
    whole &&
    stretchesFrom(whole, { offset: offsets[1], page }, ({ passage }) => kindOfKept(listed, passage, source));
  const next: CursorPlace = [offsets[0] + captures.length, kept?.next ?? whole?.text.length ?? 0];
  return {
    source: { ...citedJson(library, source), ...recordJson(source) },
    captures,
    kept_text: kept?.stretches ?? [],
    notice: kept
      ? undefined
      : withTexts
        ? 'No whole text of this source is kept.'
        : 'The user shares only their captures.',
    next_cursor: next[0] < all.length || kept?.next !== undefined ? cursorAt(next) : undefined,
  };
}
