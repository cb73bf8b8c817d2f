import Papa from 'papaparse';
import { Refusal } from '@/lib/text/refusal';
import { MAX_IMPORT_ROWS, refuseIfTooMany } from './limits';

/** What spreadsheets call each column, in letters alone and the likeliest first. */
const COLUMN_NAMES = {
  text: 'highlight highlights highlighttext highlightedtext quote quotes quotedescription quotetext quotation quotations excerpt excerpts passage passages text',
  id: 'id',
  weight: 'weight',
  theme: 'theme',
  subtopic: 'subtopic',
  title: 'sourcetitle booktitle documenttitle articletitle title book',
  url: 'sourceurl url link address',
  source: 'source',
  author: 'bookauthor author authors',
  year: 'year',
  doi: 'doi',
  citeKey: 'citekey citationkey',
  note: 'privatenote note notes comment comments',
  tags: 'tags tag',
  sourceTags: 'sourcetags documenttags',
  page: 'page pages pagenumber',
  lastPage: 'lastpage',
  pageLabel: 'pagelabel',
  location: 'location',
  locationType: 'locationtype',
  time: 'timestamp highlightedat date created createdat',
  group: 'group',
  type: 'type',
  kind: 'kind',
  flagged: 'flagged',
  modelWritten: 'modelwritten',
};
export type Column = keyof typeof COLUMN_NAMES;

const SEPARATORS = [',', ';', '\t', '|'];
/** For a table of one column, where every comma is part of a quote. */
const NO_SEPARATOR = '\u001f';
/** How far down the header can be, below a title and the like. */
const HEADER_ROWS = 30;
const HEADER_LENGTH = 100_000;

export interface Table {
  columns: Map<Column, number>;
  /** `number` is the one that a spreadsheet shows. */
  rows: { number: number; cells: string[]; fault?: string }[];
}

const nameKey = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function columnsOf(header: string[]): Table['columns'] {
  const keys = header.map(nameKey);
  const found = Object.entries(COLUMN_NAMES).flatMap(([column, names]) => {
    const name = names.split(' ').find((each) => keys.includes(each));
    return name ? [[column as Column, keys.indexOf(name)] as const] : [];
  });
  return new Map(found);
}

/** Splitting at line feeds takes CRLF too, also in a file that mixes the two. */
function parse(text: string, delimiter: string, preview: number): Papa.ParseResult<string[]> {
  const { linebreak } = Papa.parse(text.slice(0, HEADER_LENGTH), { delimiter, preview: 1 }).meta;
  return Papa.parse<string[]>(text, { delimiter, preview, newline: linebreak === '\r' ? '\r' : '\n' });
}

/** The separator and the row under which most columns are known. */
function findHeader(text: string): { separator: string; index: number; header: string[] } | undefined {
  const candidates = SEPARATORS.flatMap((separator) =>
    parse(text.slice(0, HEADER_LENGTH), separator, HEADER_ROWS).data.map((header, index) => {
      const columns = columnsOf(header);
      return { separator, index, header, known: columns.size, hasQuotes: columns.has('text') };
    }),
  );
  // Under a header without quotes, a cell that reads "quote" is no second header.
  const [best] = candidates.sort(
    (a, b) => b.known - a.known || Number(b.hasQuotes) - Number(a.hasQuotes) || b.header.length - a.header.length,
  );
  return best?.hasQuotes ? best : undefined;
}

export const hasHeader = (text: string): boolean => findHeader(text) !== undefined;

/** Without a "p." before it or the ".0" of a spreadsheet. A formula's error, such as #N/A, is no page. */
export const printedPage = (cell: string): string | undefined =>
  /^#[A-Z]/.test(cell) ? undefined : cell.normalize('NFKC').replace(/^pp?\.\s*|^(\d+)[.,]0+$/i, '$1');

const TOTAL = /^\s*(grand )?(total|sum):?\s*$/i;

const isFilled = (cell: string): boolean => cell.trim() !== '';

/** Gives nothing for a text that has no column of quotes. */
export function readTable(text: string): Table | undefined {
  const found = findHeader(text);
  if (!found) return undefined;
  const { index, header, separator } = found;
  const columns = columnsOf(header);
  const quoteName = header[columns.get('text') ?? 0] ?? '';
  if (header.filter((name) => nameKey(name) === nameKey(quoteName)).length > 1) {
    throw new Refusal(`Two columns are named "${quoteName.trim()}". Rename the one that does not hold the quotes`);
  }

  const { data, errors } = parse(text, header.length > 1 ? separator : NO_SEPARATOR, MAX_IMPORT_ROWS + 1);
  refuseIfTooMany(data.length);
  const unclosed = errors.find(({ code }) => code === 'MissingQuotes');
  if (unclosed) throw new Refusal(`It is cut short, or row ${(unclosed.row ?? 0) + 1} never closes its quotation mark`);
  const misquoted = new Set(errors.map(({ row }) => row));
  const faultOf = (cells: string[], row: number): string | undefined => {
    if (misquoted.has(row)) return 'a quotation mark inside a quoted cell is not doubled';
    if (cells.slice(header.length).some(isFilled)) return `it has ${cells.length} cells under ${header.length} columns`;
    const isTotal = TOTAL.test(cells[0] ?? '') && cells.length > 1 && !/\p{L}/u.test(cells.slice(1).join(''));
    return isTotal ? 'it is a total' : undefined;
  };
  const isPadded = header.length > 1 && header.slice(1).every((name) => name.startsWith(' '));
  const unpadded = (cells: string[]): string[] => (isPadded ? cells.map((cell) => cell.replace(/^ /, '')) : cells);
  const rows = data
    .map((cells, row) => ({ number: row + 1, cells: unpadded(cells), fault: faultOf(cells, row) }))
    .filter(({ number, cells }) => number > index + 1 && cells.some(isFilled))
    .filter(({ cells }) => cells.length < 2 || cells.some((cell, column) => cell.trim() !== header[column]?.trim()));

  const last = rows.at(-1);
  const shortRows = rows.filter(({ cells }) => cells.length < header.length);
  if (last?.number === data.length && shortRows[0] === last) throw new Refusal(`It is cut short in row ${last.number}`);
  return { columns, rows };
}
