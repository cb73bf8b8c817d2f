// A Kindle's "My Clippings.txt". It is a log: the device only ever adds to it, so a highlight that the reader extended is
// there in each of its lengths, and a note is a block of its own that has only a location to say what it is about.
//
//   Marsh Soils (Lind, Ada)
//   - Your Highlight on page 12 | Location 170-172 | Added on Monday, 9 March 2020 21:30:00
//
//   Salt rises in spring.
//   ==========

import { groupBy } from '@/lib/model/group-by';
import { parseByline } from '@/lib/sources/byline';
import { Refusal } from '@/lib/text/refusal';
import { ImportBuilder } from './import-builder';
import type { FileFacts, Imported } from './imported';
import { refuseIfTooMany } from './limits';
import { readTime } from './written-time';

const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'ru'];

/** In those languages, and in Japanese and Chinese. */
const KINDS = [
  ['bookmark', /bookmark|lesezeichen|signet|marcador|segnalibro|bladwijzer|закладка|ブックマーク|书签|書籤/i],
  ['note', /\b(not[ae]|notiz|notitie)\b|заметка|メモ|笔记|筆記/i],
  [
    'highlight',
    /highlight|\bclip|markierung|surlignement|subrayado|resaltado|evidenziazione|destaque|markering|выделен|ハイライト|标注|標註/i,
  ],
] as const;
const PAGE = /(?:page|seite|p[aá]gina|странице) (\d+|[ivxlc]+\b)(?:[-–](\d+))?|(\d+)(?:-(\d+))? ?(?:ページ|页|頁)/i;
const LOCATION =
  /(?:location|loc\.|pos\.|position|emplacement|posici[oó]n|ubicaci[oó]n|posizione|posição|locatie|positie|мест[ое]|позици[яи]|位置)\D{0,6}(\d+)(?:\D{1,3}?(?<=[-–] ?| t\/m )(\d+))?/i;

/** The device writes this in place of the words, once the publisher's share of a book has been copied. */
const LIMIT_NOTICE = /^<[^<>="/]{10,200}>$|<[^<>]{0,100}(limit|límite|maxim|上限|限制|предел|лимит)[^<>]{0,100}>$/i;

/** How many earlier highlights at one place a clipping is held against. */
const NEIGHBOURS = 20;

interface Clipping {
  row: string;
  book: string;
  kind?: (typeof KINDS)[number][0];
  text: string;
  page?: string;
  location?: string;
  /** Its locations or, in a PDF, its pages. */
  start: number;
  end: number;
  timestamp?: string;
  notes: string[];
  /** The later highlight that took its place. */
  successor?: Clipping;
}

function monthsByName(): Map<string, number> {
  const formats = LANGUAGES.map((language) => new Intl.DateTimeFormat(language, { day: 'numeric', month: 'long' }));
  const nameOf = (format: Intl.DateTimeFormat, month: number): string =>
    format.formatToParts(new Date(2020, month, 15)).find(({ type }) => type === 'month')?.value ?? '';
  return new Map(
    formats.flatMap((format) =>
      Array.from({ length: 12 }, (_, month) => [nameOf(format, month).toLowerCase(), month + 1]),
    ),
  );
}

function timeIn(added: string, months: Map<string, number>): string | undefined {
  const month = added
    .toLowerCase()
    .match(/\p{L}+/gu)
    ?.map((word) => months.get(word))
    .find(Boolean);
  const [year, day] = [/\d{4}/.exec(added)?.[0], /(?<![\d:])\d\d?(?![\d:])/.exec(added)?.[0]];
  const date = /\d{4}年\d\d?月\d\d?/.exec(added)?.[0] ?? (month && `${year}-${month}-${day}`);
  const half = /\bPM\b|下午|午後/.test(added) ? 'pm' : /\bAM\b|上午|午前/.test(added) ? 'am' : '';
  return date ? readTime(`${date} ${/\d\d?:\d\d(:\d\d)?/.exec(added)?.[0] ?? ''}${half}`) : undefined;
}

function readClipping(block: string, index: number, months: Map<string, number>): Clipping {
  const lines = block.replaceAll('\uFEFF', '').trim().split('\n');
  const [book = '', details = '', ...body] = /^[-–]\s/.test(lines[1] ?? '- ') ? lines : ['', ...lines];
  const parts = details.slice(0, 500).replace(/\s/g, ' ').split('|');
  const place = parts.slice(0, Math.max(1, parts.length - 1)).join('|');
  const [first, last = first] = PAGE.exec(place)?.slice(1).filter(Boolean) ?? [];
  const [, from, to = from] = LOCATION.exec(place) ?? [];
  // Early Kindles write 1170-72.
  const end = from && to && from.slice(0, Math.max(0, from.length - to.length)) + to;
  const range = (start?: string, stop?: string): string | undefined => (start === stop ? start : `${start}–${stop}`);
  return {
    row: `Clipping ${index + 1}, in “${book.trim().slice(0, 60)}”`,
    book: book.trim().slice(0, 2000),
    kind: KINDS.find(([, words]) => words.test(place))?.[0],
    text: body.join('\n').trim(),
    page: range(first, last),
    location: range(from, end),
    start: Number(from ?? first),
    end: Number(end ?? last),
    timestamp: timeIn(parts.at(-1) ?? '', months),
    notes: [],
  };
}

/**
 * A word or two may well be marked twice in one place. So they give way only to a highlight that starts or ends with them,
 * and never take the place of a longer one.
 */
function isRedrawn(earlier: Clipping, later: Clipping): boolean {
  const [short = '', long = ''] = [earlier.text, later.text].sort((a, b) => a.length - b.length);
  if (!(earlier.start <= later.end && later.start <= earlier.end)) return false;
  if (short.length > 20) return long.includes(short);
  return long === later.text && (long.startsWith(short) || long.endsWith(short));
}

/** Gives the highlights of one book that stand, each with its notes, and the notes that are on none. */
function settle(clippings: Clipping[]): Clipping[] {
  const highlights = clippings.filter(({ kind }) => kind === 'highlight');
  const byPlace = new Map<number, Clipping[]>();
  const near = (place: number): Clipping[] => byPlace.get(place)?.slice(-NEIGHBOURS) ?? [];
  for (const highlight of highlights) {
    const { start, end } = highlight;
    const inner = Array.from({ length: Math.min(Math.max(end - start, 0), NEIGHBOURS) }, (_, step) => start + step);
    for (const place of [...inner, end]) {
      for (const earlier of near(place))
        if (!earlier.successor && isRedrawn(earlier, highlight)) earlier.successor = highlight;
      if (!byPlace.get(place)?.push(highlight)) byPlace.set(place, [highlight]);
    }
  }
  // An edited note is written again.
  const notes = clippings.filter(({ kind }) => kind === 'note');
  const isEdited = ({ start, text }: Clipping, index: number): boolean =>
    notes[index + 1]?.start === start && !!notes[index + 1]?.text.startsWith(text);
  const loose: Clipping[] = [];
  for (const note of notes.filter((each, index) => !isEdited(each, index))) {
    const standing = near(note.start).filter(({ successor }) => !successor);
    // A note has the location at which its highlight ends. A page alone can hold several, and then its time tells.
    const noted =
      standing.findLast(({ timestamp }) => timestamp === note.timestamp) ??
      standing.findLast(({ end }) => note.location && end === note.start) ??
      (standing.length === 1 ? standing[0] : undefined);
    if (noted && !Number.isNaN(note.start)) noted.notes.push(note.text);
    else loose.push(note);
  }
  return [...highlights.filter(({ successor }) => !successor), ...loose];
}

function faultOf({ kind, text }: Clipping): string | undefined {
  if (!kind) return 'its second line does not say, in a language that ARGUS knows, whether it is a highlight or a note';
  if (!text) return 'it has no words, as a marked picture has none';
  if (kind === 'highlight' && LIMIT_NOTICE.test(text.slice(-210)))
    return 'the Kindle did not save its words, because the book’s clipping limit was reached';
}

function addBook(builder: ImportBuilder, book: string, clippings: Clipping[]): void {
  const [, title = book, byline = ''] = /^(.+?) ?\(((?:[^()]|\([^()]*\))*)\)$/.exec(book) ?? [];
  const author = parseByline(byline.replace(/^(Unbekannt|Inconnu|Desconocido|Sconosciuto|Desconhecido|Onbekend)$/, ''));
  const metadata = {
    kind: 'file',
    url: '',
    title,
    csl: { type: 'book', title, ...(author[0] && { author }) },
  } as const;
  for (const { row, kind, text, page, location, timestamp, notes } of settle(clippings)) {
    // A location is no page, and a citation would print it as one.
    const place = page ? `Page ${page}` : location && `Kindle location ${location}`;
    if (kind === 'note') {
      builder.addNote(row, { sourceId: builder.sources.ensure(metadata).id }, place ? `${place}: ${text}` : text);
      continue;
    }
    const note = [...notes, !page && place].filter(Boolean).join('\n\n');
    builder.addCapture(row, { text, source_title: title, page_label: page, timestamp }, { note, metadata });
  }
}

export function readKindle(text: string, file: FileFacts): Imported {
  const blocks = text.split(/^={10}[ \t]*$/m);
  refuseIfTooMany(blocks.length);
  if (blocks.pop()?.trim()) throw new Refusal('It is cut short: its last clipping has no line of ==========');
  const builder = new ImportBuilder(file);
  const months = monthsByName();
  const clippings = blocks
    .filter((block) => block.trim())
    .map((block, index) => readClipping(block, index, months))
    .filter(({ kind }) => kind !== 'bookmark');
  for (const clipping of clippings.filter(faultOf)) builder.skip(clipping.row, faultOf(clipping) ?? '');
  const readable = clippings.filter((clipping) => !faultOf(clipping));
  for (const [book, own] of groupBy(readable, ({ book }) => book)) addBook(builder, book, own);
  return builder.build('Kindle clippings');
}
