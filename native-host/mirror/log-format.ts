import { createReadStream } from 'node:fs';
import { z } from 'zod';
import type { Change } from '@/lib/model/change';
import { TABLE_NAMES } from '@/lib/model/tables';
import { SCHEMA_VERSION } from '@/lib/model/upgrades';
import { Refusal } from '@/lib/text/refusal';

// The log is JSON Lines: a header, then each batch as one line per change and a line with its commit.

export const LOG_NAME = 'library.jsonl';
const NEWLINE = 10;

const headerSchema = z.object({ argus_mirror: z.int() });
const commitSchema = z.object({ token: z.string(), revision: z.int() });
export type Commit = z.infer<typeof commitSchema>;

export class NewerFormat extends Refusal {}

export function toLogLine(value: Change | Commit | z.infer<typeof headerSchema>): Buffer {
  return Buffer.from(`${JSON.stringify(value)}\n`);
}

export const HEADER_LINE = toLogLine({ argus_mirror: SCHEMA_VERSION });

export type LogLine = { change: Change } | { commit: Commit } | { version: number } | 'damaged';

/** Rows were checked when they arrived. Checking them again would treble the time that a large log takes to open. */
export function parseLine(bytes: Buffer): LogLine {
  let value: Record<string, unknown> | null;
  try {
    value = JSON.parse(bytes.toString());
  } catch {
    return 'damaged';
  }
  const isChange = typeof value?.table === 'string' && typeof value.id === 'string';
  if (isChange && TABLE_NAMES.some((table) => table === value?.table)) return { change: value as Change };
  const commit = commitSchema.safeParse(value).data;
  if (commit) return { commit };
  const version = headerSchema.safeParse(value).data?.argus_mirror;
  if (version === undefined) return 'damaged';
  if (version > SCHEMA_VERSION) throw new NewerFormat(`a newer ARGUS wrote it (mirror format ${version})`);
  return { version };
}

/** Gives each whole line with its offset. A last line that a crash cut short is left out. */
export async function scanLines(descriptor: number, onLine: (bytes: Buffer, offset: number) => void): Promise<void> {
  let begun: Buffer[] = [];
  let offset = 0;
  const chunks = createReadStream('', { fd: descriptor, start: 0, autoClose: false, highWaterMark: 256 * 1024 });
  for await (const chunk of chunks as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const piece = chunk.subarray(start, end + 1);
      const bytes = begun.length > 0 ? Buffer.concat([...begun, piece]) : piece;
      onLine(bytes, offset);
      offset += bytes.length;
      start = end + 1;
      begun = [];
    }
    if (start < chunk.length) begun.push(chunk.subarray(start));
  }
}
