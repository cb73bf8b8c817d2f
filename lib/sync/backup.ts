// A backup is JSON lines: a header, the rows table after table, the kept files in parts, and a last line that counts them.
import { z } from 'zod';
import { type Change, changeSchema, liveRow } from '@/lib/model/change';
import { copyOfEarlierPdf, earlierPdfSchema, hashSchema } from '@/lib/model/copy';
import { describeProblem, timeSchema } from '@/lib/model/fields';
import { FILE_PART_BYTES } from '@/lib/model/limits';
import { SCHEMA_VERSION, upgradeChange } from '@/lib/model/upgrades';
import { fingerprintKey } from '@/lib/sources/identity';
import { fromBase64, toBase64 } from '@/lib/text/base64';
import { excessOfJson, ROWS_LIMITS } from '@/lib/text/json-limits';
import { Refusal } from '@/lib/text/refusal';

/** Versions 1 to 3 wrote a whole PDF in one line. */
const MAX_LINE_BYTES = 400_000_000;
const LINE_FEED = 10;
/** Four letters hold three bytes. */
const PART_LETTERS = Math.floor(FILE_PART_BYTES / 3) * 4;

const headerSchema = z.object({ argus_backup: z.int().positive() });
const endSchema = z.object({ end: z.object({ entries: z.int(), created_at: timeSchema }) });
const partLineSchema = z.object({ file: z.object({ hash: hashSchema, base64: z.string() }) });
const pdfLineSchema = z.object({
  pdf: earlierPdfSchema.extend({ dataUrl: z.string().regex(/^data:[^,]*;base64,/) }),
});

/** A kept file in a backup. It holds no bytes: `parts` reads them from the backup, and nobody has checked them yet. */
export interface BackupFile {
  hash: string;
  parts(): AsyncIterable<Uint8Array<ArrayBuffer>>;
}
export type BackupEntry = Change | BackupFile;

export const backupHeader = (version = SCHEMA_VERSION): string => backupLine({ argus_backup: version });
export const backupEnd = (entries: number, createdAt: string): string =>
  backupLine({ end: { entries, created_at: createdAt } });

export const partLine = (hash: string, bytes: Uint8Array): string =>
  backupLine({ file: { hash, base64: toBase64(bytes) } });

export function backupLine(entry: object): string {
  return `${JSON.stringify(entry)}\n`;
}

/** `start` and `end` count bytes. */
interface Line {
  text: string;
  start: number;
  end: number;
}

/** Some lines at a time, since a wait for each would take longer than reading it. */
async function* linesOf(file: Blob): AsyncGenerator<Line[]> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  function decode(bytes: Uint8Array, stream: boolean): string {
    try {
      return decoder.decode(bytes, { stream });
    } catch {
      throw new Refusal('This backup is cut short, or was saved again in an encoding other than UTF-8.');
    }
  }
  let [rest, start] = ['', 0];
  for (let offset = 0; offset < file.size; offset += FILE_PART_BYTES) {
    const bytes = new Uint8Array(await file.slice(offset, offset + FILE_PART_BYTES).arrayBuffer());
    const lines: Line[] = [];
    let from = 0;
    for (let to = bytes.indexOf(LINE_FEED); to >= 0; to = bytes.indexOf(LINE_FEED, from)) {
      lines.push({ text: rest + decode(bytes.subarray(from, to), false), start, end: offset + to });
      [rest, from, start] = ['', to + 1, offset + to + 1];
    }
    rest += decode(bytes.subarray(from), true);
    if (rest.length > MAX_LINE_BYTES) throw new Refusal('This is not an ARGUS backup: it has a line above 400 MB.');
    yield lines;
  }
  yield [{ text: rest + decode(new Uint8Array(), false), start, end: file.size }];
}

function parseJson(line: string): object | undefined {
  if (excessOfJson(line, ROWS_LIMITS)) return undefined;
  try {
    return Object(JSON.parse(line));
  } catch {
    return undefined;
  }
}

async function versionOf(file: Blob): Promise<number> {
  const [line = ''] = (await file.slice(0, 1024).text()).trimStart().split('\n');
  const version = headerSchema.safeParse(parseJson(line)).data?.argus_backup;
  if (!version)
    throw new Refusal('This is not an ARGUS backup. A backup is UTF-8 text whose name ends in .argus.jsonl.');
  if (version > SCHEMA_VERSION) throw new Refusal('This backup is from a newer ARGUS. Update ARGUS to restore it.');
  return version;
}

const lettersOf = (dataUrl: string): string => dataUrl.slice(dataUrl.indexOf(',') + 1);

/** The file in some lines that have been checked. It ends early at letters that are not base64, and so fails its hash. */
function fileIn(backup: Blob, hash: string, lines: Omit<Line, 'text'>[]): BackupFile {
  async function* parts(): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    for (const { start, end } of lines) {
      const { file, pdf } = JSON.parse(await backup.slice(start, end).text());
      const letters: string = file?.base64 ?? lettersOf(pdf.dataUrl);
      // A line of this version is one part, and no longer.
      const step = file ? letters.length : PART_LETTERS;
      for (let from = 0; from < letters.length; from += step) {
        const bytes = fromBase64(letters.slice(from, from + step));
        if (!bytes) return;
        yield bytes;
      }
    }
  }
  return { hash, parts };
}

/**
 * Every entry of a backup: its rows, checked, and after the last of them its files. It throws at the first fault, so
 * read it through once before using any of it.
 */
export async function* readBackup(backup: Blob): AsyncGenerator<BackupEntry> {
  const version = await versionOf(backup);
  let [number, entries] = [0, 0];
  let expected: number | undefined;
  const fileLines = new Map<string, Omit<Line, 'text'>[]>();
  const sourceIds = new Map<string, string>();

  function checked<Value>(schema: z.ZodType<Value>, value: object): Value {
    const { data, error } = schema.safeParse(value);
    if (error) throw new Refusal(`This backup is damaged at line ${number}: ${describeProblem(error)}`);
    return data;
  }

  for await (const lines of linesOf(backup)) {
    for (const { text, ...place } of lines) {
      number += 1;
      if (!text.trim()) continue;
      const value = parseJson(text);
      if (!value)
        throw new Refusal(`This backup is cut short or damaged at line ${number}. Nothing was changed. Try another.`);
      if ('end' in value) expected = endSchema.safeParse(value).data?.end.entries;
      if ('end' in value || 'argus_backup' in value) continue;
      entries += 1;
      if ('file' in value) {
        const { hash } = checked(partLineSchema, value).file;
        fileLines.set(hash, [...(fileLines.get(hash) ?? []), place]);
      } else if ('pdf' in value) {
        const { pdf } = checked(pdfLineSchema, value);
        const size = Math.floor((lettersOf(pdf.dataUrl).replace(/==?$/, '').length * 3) / 4);
        const row = copyOfEarlierPdf(pdf, size, sourceIds.get(fingerprintKey(pdf.fingerprint)));
        fileLines.set(row.hash, [place]);
        yield checked(changeSchema, { table: 'copies', id: row.id, row });
      } else if (!('damaged' in value)) {
        const change = checked(changeSchema, upgradeChange(value, version));
        if (change.table === 'sources') for (const key of liveRow(change)?.keys ?? []) sourceIds.set(key, change.id);
        yield change;
      }
    }
  }
  if (entries !== expected) throw new Refusal('This backup is incomplete: it was cut short, or has lost lines.');
  for (const [hash, lines] of fileLines) yield fileIn(backup, hash, lines);
}
