import { metadataOf } from '@/lib/protocol/session/capture-json';
import { parseJson, withoutFence } from '@/lib/text/parse-json';
import { Refusal } from '@/lib/text/refusal';
import { decodeText } from '@/lib/text/text-file';
import { readAnnotations } from './annotations';
import { BOARD_FORMAT, type FileFacts, type Imported } from './imported';
import { refuseIfTooMany } from './limits';
import { readSessionJson } from './read-session-json';
import { readReferences } from './references';
import { SourcesBuilder } from './sources-builder';
import { readSpreadsheet } from './spreadsheet';
import { readTable } from './table';

const IMPORTABLE =
  'ARGUS imports session JSON, Hypothesis and W3C annotations, BibTeX, RIS, CSL-JSON, and a CSV with a column named Quote, Highlight or Text';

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

async function readText(text: string, file: FileFacts): Promise<Imported> {
  if (!text.trim()) throw new Refusal('It is empty');
  if (/^\s*(\/\/.*[\r\n]\s*)?(\{|\[\s*([[\]{"\d]|$))/.test(text)) return readJson(text, file);
  const table = readTable(text);
  const kind = /^[ \t]*(?:(@)[a-z]+\s*[{(]|TY\s+- )/im.exec(text);
  // A quote can hold a BibTeX entry, and an abstract a line that reads "Text". What comes first decides.
  if (table && (!kind || readTable(`${text.slice(0, kind.index).split('"')[0]}\n`) || table.columns.size > 1)) {
    return readSpreadsheet(table, file);
  }
  if (!kind) throw new Refusal(`It has no column of quotes, and is in no other known format. ${IMPORTABLE}`);
  const { readBibtex, readRis } = await import('./bibtex-and-ris');
  return (kind[1] ? readBibtex : readRis)(text.replace(/\r\n?/g, '\n'), file);
}

/** Reads any importable file but a PDF, and knows its format by its content. It refuses one that gives nothing. */
export async function readImport(bytes: Uint8Array, file: FileFacts): Promise<Imported> {
  const imported = await readText(withoutFence(decode(bytes)), file);
  const { holds, contents, skipped } = imported;
  const isEmpty = contents.captures.length + contents.sources.length + contents.claims.length === 0;
  if (isEmpty && (skipped[0] || holds !== 'session')) throw new Refusal(skipped[0] ?? 'It holds nothing to import');
  return imported;
}
