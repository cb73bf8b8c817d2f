import { z } from 'zod';
import { type Change, changeSchema } from '@/lib/model/change';
import { describeProblem, timeSchema } from '@/lib/model/fields';
import { SCHEMA_VERSION, upgradeChange } from '@/lib/model/upgrades';
import { excessOfJson, ROWS_LIMITS } from '@/lib/text/json-limits';
import { Refusal } from '@/lib/text/refusal';

// A backup is JSON lines: a header, the rows table after table, any files, and a last line that counts them.

/** Above a kept PDF of the largest size, in base64. */
const MAX_LINE_LENGTH = 400_000_000;

const headerSchema = z.object({ argus_backup: z.int().positive() });
const endSchema = z.object({ end: z.object({ entries: z.int(), created_at: timeSchema }) });
const fileSchema = z.object({
  pdf: z.object({
    fingerprint: z.string(),
    url: z.string(),
    name: z.string(),
    title: z.string(),
    keptAt: timeSchema,
    dataUrl: z.string().regex(/^data:[^,]*;base64,/),
  }),
});

export type BackupFile = z.infer<typeof fileSchema>;
export type BackupEntry = Change | BackupFile;

export const backupHeader = (): string => backupLine({ argus_backup: SCHEMA_VERSION });
export const backupEnd = (entries: number, createdAt: string): string =>
  backupLine({ end: { entries, created_at: createdAt } });

export function backupLine(entry: object): string {
  return `${JSON.stringify(entry)}\n`;
}

async function* textOf(file: Blob): AsyncGenerator<string> {
  try {
    yield* file.stream().pipeThrough(new TextDecoderStream('utf-8', { fatal: true }));
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new Refusal('This backup is cut short, or was saved again in an encoding other than UTF-8.');
  }
}

async function* linesOf(file: Blob): AsyncGenerator<string> {
  let rest = '';
  for await (const text of textOf(file)) {
    const [first = '', ...others] = text.split('\n');
    rest += first;
    if (rest.length > MAX_LINE_LENGTH) throw new Refusal('This is not an ARGUS backup: it has a line above 400 MB.');
    for (const line of others) {
      yield rest;
      rest = line;
    }
  }
  yield rest;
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

/** Every entry of a backup, checked. It throws at the first fault, so read it through once before using any of it. */
export async function* readBackup(file: Blob): AsyncGenerator<BackupEntry> {
  const version = await versionOf(file);
  let [number, entries] = [0, 0];
  let expected: number | undefined;
  for await (const line of linesOf(file)) {
    number += 1;
    if (!line.trim()) continue;
    const value = parseJson(line);
    if (!value) throw new Refusal(`This backup is cut short or damaged at line ${number}.`);
    if ('end' in value) expected = endSchema.safeParse(value).data?.end.entries;
    if ('damaged' in value) entries += 1;
    if ('end' in value || 'argus_backup' in value || 'damaged' in value) continue;
    const { data, error } = ('pdf' in value ? fileSchema : changeSchema).safeParse(upgradeChange(value, version));
    if (error) throw new Refusal(`This backup is damaged at line ${number}: ${describeProblem(error)}`);
    entries += 1;
    yield data;
  }
  if (entries !== expected) throw new Refusal('This backup is incomplete: it was cut short, or has lost lines.');
}
