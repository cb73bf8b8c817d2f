// The log is JSON Lines: a header, then batches. A batch is one line for each change, and a line that lists them.
// Every line ends in the CRC-32 of what comes before on it. Until version 4 none did, and a batch's end listed nothing.

import { read } from 'node:fs';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import type { Change } from '@/lib/model/change';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import { SCHEMA_VERSION } from '@/lib/model/upgrades';
import { Refusal } from '@/lib/text/refusal';

export const LOG_NAME = 'library.jsonl';
export const FIRST_CHECKED_VERSION = 4;
export const NEWLINE = 10;

/** Parsing this much takes a few milliseconds, which is the longest that a push waits for it. */
const CHUNK_BYTES = 256 * 1024;

const commitSchema = z.object({ token: z.string(), revision: z.int() });
export type Commit = z.infer<typeof commitSchema>;

/** Says a second time which rows were written, so that a line can be named when nothing of it can be read. */
export interface Listing {
  /** The checksum of each line since the last listing, by `keyOf` its row. */
  rows: Record<string, string>;
  /** Of all the rows' lines in the file so far. */
  count: number;
}

export class NewerFormat extends Refusal {}

export const keyOf = ({ table, id }: { table: TableName; id: string }): string => `${table}/${id}`;

export function rowNamedBy(key: string): { table: TableName; id: string } {
  const slash = key.indexOf('/');
  return { table: key.slice(0, slash) as TableName, id: key.slice(slash + 1) };
}

export const toHex = (checksum: number): string => checksum.toString(16).padStart(8, '0');
const endingOf = (checksum: number): string => `,"check":"${toHex(checksum)}"}`;
const ENDING_BYTES = endingOf(0).length + 1;
const ENDINGS = /,"check":"[\da-f]{8}"\}/g;
const BEGINNINGS = /\{"(?:table|rows|argus_mirror)":/g;

export function toCheckedLine(value: object): Buffer {
  const body = JSON.stringify(value).slice(0, -1);
  return Buffer.from(`${body}${endingOf(crc32(body))}\n`);
}

/** A line begins with its table and id, whatever the order of the change's fields. */
export const toChangeLine = ({ table, id, ...state }: Change): Buffer => toCheckedLine({ table, id, ...state });

export const HEADER_LINE = toCheckedLine({ argus_mirror: SCHEMA_VERSION });

/** Nothing, unless the line ends in its own checksum. */
export function provenChecksum(line: Buffer): number | undefined {
  const end = line.length - ENDING_BYTES;
  if (end <= 0) return undefined;
  const checksum = crc32(line.subarray(0, end));
  return line.toString('latin1', end, line.length - 1) === endingOf(checksum) ? checksum : undefined;
}

/** A line of an earlier version gets a checksum as it is first read, which tells whether it has changed since. */
export const checksumOf = (line: Buffer): number => provenChecksum(line) ?? crc32(line);

export function withoutCheck<Value>(line: Buffer): Value {
  const { check, ...value } = JSON.parse(line.toString());
  return value;
}

export type LogRecord = { change: Change } | { listing?: Listing; commit?: Commit } | { version: number };

const UNCHECKED_FIELDS = ['table', 'id', 'row', 'trash', 'token', 'revision', 'argus_mirror'];

/** Nothing for a line that is no record. Without a checksum, a field of another name may be a damaged `check`. */
export function parseRecord(line: Buffer, isProven: boolean): LogRecord | undefined {
  let value: Record<string, unknown>;
  try {
    value = JSON.parse(line.toString()) ?? {};
  } catch {
    return undefined;
  }
  if (!isProven && Object.keys(value).some((field) => !UNCHECKED_FIELDS.includes(field))) return undefined;
  if (typeof value.id === 'string' && TABLE_NAMES.includes(value.table as TableName)) {
    return { change: value as Change };
  }
  const { argus_mirror: version } = value;
  if (typeof version === 'number') {
    if (version > SCHEMA_VERSION) throw new NewerFormat(`a newer ARGUS wrote it (mirror format ${version})`);
    return isProven || version < FIRST_CHECKED_VERSION ? { version } : undefined;
  }
  const commit = commitSchema.safeParse(value).data;
  const listing = isProven && value.rows ? (value as unknown as Listing) : undefined;
  return commit || listing ? { commit, listing } : undefined;
}

/**
 * Splits a damaged line into the records that are whole in it and the rest. Where a newline has become an `x`,
 * `{…}x{…}` gives the first record, the `x` and the second. A record's piece has one more byte, for its newline.
 */
export function* recordsIn(line: Buffer): Generator<{ start: number; bytes: Buffer; isWhole: boolean }> {
  const text = line.toString('latin1');
  const starts = [...text.matchAll(BEGINNINGS)].map(({ index }) => index);
  let [done, tried] = [0, 0];
  for (const { index } of text.matchAll(ENDINGS)) {
    const end = index + ENDING_BYTES - 1;
    for (; (starts[tried] ?? end) < end; tried += 1) {
      const start = starts[tried] ?? 0;
      const bytes = Buffer.concat([line.subarray(start, end), Buffer.of(NEWLINE)]);
      if (start < done || provenChecksum(bytes) === undefined) continue;
      if (start > done) yield { start: done, bytes: line.subarray(done, start), isWhole: false };
      yield { start, bytes, isWhole: true };
      done = end;
    }
  }
  if (done < line.length) yield { start: done, bytes: line.subarray(done), isWhole: false };
}

/** A crash leaves the beginning of one line. Anything else after the last newline is damage. */
export function isTorn(rest: Buffer): boolean {
  return !rest.includes(0) && !/,"check":"[\da-f]{8}"\}./s.test(rest.toString('latin1'));
}

/** Gives each line of a part of the file with its offset, and returns what follows the last newline. */
export async function scanLines(
  descriptor: number,
  { start, end, signal }: { start: number; end: number; signal?: AbortSignal },
  onLine: (line: Buffer, offset: number) => void,
): Promise<Buffer> {
  let begun: Buffer[] = [];
  let offset = start;
  for (let position = start; position < end; ) {
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - position));
    const { bytesRead } = await promisify(read)(descriptor, buffer, 0, buffer.length, position);
    signal?.throwIfAborted();
    if (bytesRead === 0) break;
    position += bytesRead;
    const chunk = buffer.subarray(0, bytesRead);
    let from = 0;
    for (let to = chunk.indexOf(NEWLINE); to >= 0; to = chunk.indexOf(NEWLINE, from)) {
      const piece = chunk.subarray(from, to + 1);
      const line = begun.length > 0 ? Buffer.concat([...begun, piece]) : piece;
      onLine(line, offset);
      offset += line.length;
      from = to + 1;
      begun = [];
    }
    if (from < chunk.length) begun.push(chunk.subarray(from));
  }
  return Buffer.concat(begun);
}
