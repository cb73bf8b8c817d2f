// Making the JSON of ten thousand captures from the log takes longer than all the rest of a host's start. The session's
// file has that JSON already. It can be sent as it is if it has its checksum, the rows that it was made from are
// unchanged, and any other captures are later ones, which then follow it.

import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { Capture } from '@/lib/model/capture';
import { oldestFirst } from '@/lib/model/time';
import { toSessionJson } from '@/lib/protocol/session/session-json';
import type { Entry } from './row-index';
import type { SessionReader, WrittenFile } from './session-reader';

/** A string in JSON holds no newline, so these are found nowhere else. */
const OPENING = '\n  "captures": [';
const CLOSING = '\n  ],\n  "connections"';

/** A capture's JSON also names its theme, its subtopic and its connections. */
function sumOfRows({ log, sessionId }: SessionReader, captures: Entry[]): number {
  const others = (['themes', 'subtopics', 'connections'] as const).flatMap((table) =>
    log.index.inSession(table, sessionId),
  );
  return captures.concat(others).reduce((sum, { checksum }) => sum + checksum, 0);
}

/** Call it in the turn in which the file's contents are read. */
export function describeCaptures(reader: SessionReader, captures: Capture[]): Omit<WrittenFile, 'checksum'> {
  return {
    captureCount: captures.length,
    sumOfRows: sumOfRows(reader, reader.log.index.inSession('captures', reader.sessionId)),
    latestAt: oldestFirst(captures).at(-1)?.createdAt ?? '',
  };
}

/** The session's JSON in pieces, or nothing where its file is of no use. */
export function sessionJsonFromFile(reader: SessionReader): Buffer[] | undefined {
  const { written, log, sessionId } = reader;
  if (!written?.captureCount) return undefined;
  const entries = log.index.inSession('captures', sessionId);
  if (sumOfRows(reader, entries.slice(0, written.captureCount)) !== written.sumOfRows) return undefined;
  const later = entries.slice(written.captureCount).flatMap(({ id }) => reader.row('captures', id) ?? []);
  if (later.some(({ createdAt }) => createdAt <= written.latestAt)) return undefined;

  let file: Buffer;
  try {
    file = readFileSync(reader.path);
  } catch {
    return undefined;
  }
  if (crc32(file) !== written.checksum) return undefined;
  const start = file.indexOf(OPENING) + OPENING.length;
  const { captures, ...rest } = toSessionJson(reader.contents(later));
  return [
    Buffer.from(`${JSON.stringify(rest).slice(0, -1)},"captures":[`),
    file.subarray(start, file.lastIndexOf(CLOSING)),
    Buffer.from(`${captures.map((capture) => `,${JSON.stringify(capture)}`).join('')}]}`),
  ];
}
