import { metadataOf } from '@/lib/protocol/session/capture-json';
import { parseJson, withoutFence } from '@/lib/text/parse-json';
import { Refusal } from '@/lib/text/refusal';
import { decodeText } from '@/lib/text/text-file';
import { isHypothesisTable, readAnnotations, readHypothesisTable } from './annotations';
import { BOARD_FORMAT, type FileFacts, type Imported } from './imported';
import { readKindle } from './kindle';
import { refuseIfTooMany } from './limits';
import { readPubmed } from './pubmed';
import { readSessionJson } from './read-session-json';
import { readReferences } from './references';
import { readRis } from './ris';
import { SourcesBuilder } from './sources-builder';
import { readSpreadsheet } from './spreadsheet';
import { hasHeader, readTable } from './table';

const IMPORTABLE =
  'ARGUS imports session JSON, Hypothesis and W3C annotations, BibTeX, RIS, CSL-JSON, PubMed files, Kindle clippings, and a CSV with a column named Quote, Highlight or Text';

const LOAD_ON_BOARD = 'choose "Load a file…" on the board';

/** Files that people bring by mistake, by how they start. */
const OTHER_FILES: [RegExp, string][] = [
  [/^%PDF-/, 'It is a PDF. Import it in the browser, where ARGUS can read its highlights'],
  [
    /^PK\p{Cc}{2}/u,
    'It is a zip archive, a workbook or a Word file. Unpack it, or save it as CSV (UTF-8) or PDF first',
  ],
  [/^\{"argus_backup"/, 'It is a backup. Restore it in Settings, under Backup and restore'],
];

export function refuseByStart(start: string): void {
  const refusal = OTHER_FILES.find(([pattern]) => pattern.test(start))?.[1];
  if (refusal) throw new Refusal(refusal);
}

function decode(bytes: Uint8Array): string {
  refuseByStart(new TextDecoder().decode(bytes.subarray(0, 20)));
  return decodeText(bytes, 'It is not UTF-8 text. Save it as UTF-8 (in Excel, as "CSV UTF-8")');
}

/** Other programs name a capture's page and keep no record of it, so each such page gets a source to be cited by. */
function readSession(value: { captures: unknown; format?: unknown }, file: FileFacts): Imported {
  refuseIfTooMany(Object(value.captures).length);
  const { contents, skipped } = readSessionJson(value, file.modifiedAt);
  const sources = new SourcesBuilder(contents.session.createdAt, contents.sources);
  // Our own files say of each capture which source it has, even where that is none.
  const namesSources = Object(value.captures)[0]?.source_id !== undefined;
  const captures = contents.captures.map((capture) => {
    const metadata = capture.sourceId || namesSources ? undefined : metadataOf(capture);
    return metadata ? { ...capture, sourceId: sources.ensure(metadata).id } : capture;
  });
  return {
    format: 'ARGUS session',
    ...(value.format === BOARD_FORMAT && {
      format: 'ARGUS board',
      hint: `To put it in place of a session's board instead, ${LOAD_ON_BOARD}`,
    }),
    holds: 'session',
    contents: { ...contents, captures, sources: sources.build() },
    privateNotes: [],
    skipped,
  };
}

function readJson(text: string, file: FileFacts): Imported {
  const value = Object(parseJson(text));
  if ('captures' in value) return readSession(value, file);
  if ('nodes' in value) throw new Refusal(`It is a template for the board. To use it, ${LOAD_ON_BOARD}`);
  const list = [value.annotations, value.rows, value.items, value.first?.items, value].find(Array.isArray) ?? [value];
  const has = (...keys: string[]): boolean => list.some((row) => keys.some((key) => key in Object(row)));
  if (has('target', 'uri')) return readAnnotations(list, file);
  if (has('type') && has('title', 'author', 'DOI')) return readReferences('CSL-JSON', list, (item) => ({ item }), file);
  throw new Refusal(list.length === 0 ? 'It holds nothing to import' : `It is JSON of another kind. ${IMPORTABLE}`);
}

const BIBLIOGRAPHY_LINE = /^[ \t]*(?:(@)[ \t]*[a-z]+\s{0,20}[{(]|(PMID)\s?-\s+\d|TY\s{1,20}[-–—]\s)/im;

function isKindle(text: string): boolean {
  const [first = '', second = ''] = text
    .replace(/^[\s=]+/, '')
    .slice(0, 3000)
    .split(/\r\n?|\n/);
  return [first, second].some((line) => /^[-–]\s.*\|.*\d:\d\d/.test(line.slice(0, 300))) && /^={10}[ \t]*$/m.test(text);
}

async function readText(text: string, file: FileFacts): Promise<Imported> {
  if (!text.trim()) throw new Refusal('It is empty');
  const lines = (): string => text.replace(/\r\n?/g, '\n');
  // A book's title can start as JSON does.
  if (isKindle(text)) return readKindle(lines(), file);
  if (/^\s*(\/\/.*[\r\n]\s*)?(\{|\[\s*([[\]{"\d]|$))/.test(text)) return readJson(text, file);
  const kind = BIBLIOGRAPHY_LINE.exec(text);
  // A quote can hold a BibTeX entry, and an abstract a line that reads "Text". What comes first decides.
  const table = (!kind || hasHeader(text.slice(0, kind.index))) && readTable(text);
  if (table) return (isHypothesisTable(table) ? readHypothesisTable : readSpreadsheet)(table, file);
  if (!kind) throw new Refusal(`It has no column of quotes, and is in no other known format. ${IMPORTABLE}`);
  if (!kind[1]) return (kind[2] ? readPubmed : readRis)(lines(), file);
  const { readBibtex } = await import('./read-bibtex');
  return readBibtex(lines(), file);
}

/** Reads any importable file but a PDF, and knows its format by its content. It refuses one that gives nothing. */
export async function readImport(bytes: Uint8Array, file: FileFacts): Promise<Imported> {
  const imported = await readText(withoutFence(decode(bytes)), file);
  const { holds, contents, skipped } = imported;
  const isEmpty = contents.captures.length + contents.sources.length + contents.claims.length === 0;
  if (isEmpty && (skipped[0] || holds !== 'session')) throw new Refusal(skipped[0] ?? 'It holds nothing to import');
  return imported;
}
