// What the files in a computer's folder are called, and what they hold.
//
// A segment has the state of each row that changed between two revisions of its library, also where the change came from
// another computer. So one computer's segments, read in order, are a whole library, and wait for nobody else's. A large
// segment has several parts, and the last one says where it ends. `k3f9x2p0-from120-d8m1q7zz-part1-to124.gz` is a whole
// segment, of use to any reader that has taken in revision 120 of the series `k3f9x2p0`, and not yet 124.

import { z } from 'zod';
import { type Change, changeSchema } from '@/lib/model/change';
import { FIRST_FAULT, timeSchema } from '@/lib/model/fields';
import { groupBy } from '@/lib/model/group-by';
import { MAX_NAME_LENGTH } from '@/lib/model/limits';
import { SCHEMA_VERSION, upgradeChange } from '@/lib/model/upgrades';
import { excessOfJson, ROWS_LIMITS } from '@/lib/text/json-limits';
import type { FolderFile } from './folder';

export const TOKEN_LENGTH = 8;
export const REPORT_NAME = 'status.gz';

/** A folder service adds to the end of a conflicted copy's name. */
const PART_NAME = /^([a-z\d]{8})-from(\d{1,15})-([a-z\d]{8})-part([1-9]\d{0,5})(?:-to(\d{1,15}))?(?!\d)/;

export const isReport = ({ name }: FolderFile): boolean => /^status\b.*\.gz$/.test(name);

interface PartName {
  series: string;
  from: number;
  token: string;
  part: number;
  /** On the last part. */
  to?: number;
}

export function partName({ series, from, token, part, to }: PartName): string {
  return `${series}-from${from}-${token}-part${part}${to === undefined ? '' : `-to${to}`}.gz`;
}

export interface Segment extends Omit<PartName, 'part'> {
  /** In order, each under all the names that it has. It is empty until all of them are there. */
  parts: { name: string; files: FolderFile[] }[];
  files: FolderFile[];
}

/** The segments among one computer's files, whole or not. */
export function segmentsAmong(files: FolderFile[]): Segment[] {
  const named = files.flatMap((file) => {
    const [, series, from, token = '', part, to] = PART_NAME.exec(file.name) ?? [];
    return series
      ? { file, series, from: Number(from), token, part: Number(part), to: to ? Number(to) : undefined }
      : [];
  });
  return [...groupBy(named, ({ series, from, token }) => `${series} ${from} ${token}`).values()].flatMap((found) => {
    const last = found.find(({ to }) => to !== undefined) ?? found[0];
    if (!last) return [];
    const { series, from, token, to } = last;
    const parts = [
      ...groupBy(
        found.filter(({ part }) => part <= last.part),
        ({ part }) => part,
      ),
    ]
      .sort(([a], [b]) => a - b)
      .map(([part, copies]) => ({
        name: partName({ ...last, part, to: part === last.part ? to : undefined }),
        files: copies.map(({ file }) => file),
      }));
    const isWhole = to !== undefined && parts.length === last.part;
    return { series, from, token, to, parts: isWhole ? parts : [], files: found.map(({ file }) => file) };
  });
}

/** Whole segments of one series that lead on from a revision as far as any do, with as little as possible read twice. */
export function chainFrom(revision: number, segments: Segment[]): Segment[] {
  const latestFirst = segments.filter(({ parts }) => parts.length > 0).sort((a, b) => b.from - a.from);
  const chain: Segment[] = [];
  for (let reached = revision; ; ) {
    const next = latestFirst.find(({ from, to = 0 }) => from <= reached && to > reached);
    if (!next?.to) return chain;
    chain.push(next);
    reached = next.to;
  }
}

function parseJson(line: string): unknown {
  try {
    return excessOfJson(line, ROWS_LIMITS) ? undefined : JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** Every version begins each of its files with this, so that an earlier one knows to leave them alone. */
const versionSchema = z.object({ argus_sync: z.int().positive() });
const headerSchema = versionSchema.extend({ name: z.string() });

export type Unreadable = 'damaged' | 'newer-version';

export function partText(name: string, lines: string[]): string {
  return [JSON.stringify({ argus_sync: SCHEMA_VERSION, name }), ...lines].join('\n');
}

/**
 * The rows are parsed as they are asked for. The file has passed its checksum, so a row that fails its schema is damaged
 * in the library that wrote it, and comes again once it is repaired there.
 */
export function readSegmentPart(name: string, text: string): Iterable<Change> | Unreadable {
  const [first = '', ...lines] = text.split('\n');
  const header = parseJson(first);
  const version = versionSchema.safeParse(header).data?.argus_sync ?? 0;
  if (version > SCHEMA_VERSION) return 'newer-version';
  if (headerSchema.safeParse(header).data?.name !== name) return 'damaged';
  return (function* () {
    for (const line of lines) {
      const { data } = changeSchema.safeParse(upgradeChange(Object(parseJson(line)), version), FIRST_FAULT);
      if (data) yield data;
    }
  })();
}

const reportSchema = versionSchema.extend({
  name: z.string().transform((name) => name.slice(0, MAX_NAME_LENGTH)),
  at: timeSchema,
  series: z.string(),
  /** The revision at which its last segment ends. */
  written: z.int(),
  /** By series, how far it has taken in the others' segments. */
  takenIn: z.record(z.string(), z.int()),
  /** The tokens of segments that it cannot read, for their writer to write again. */
  damaged: z.array(z.string()),
  removed: z.array(z.string()),
});

/** What a computer says of itself. It is the one file that is written over, and no row depends on it. */
export type Report = z.infer<typeof reportSchema>;

export function readReport(text: string): Report | undefined | { isNewer: true; name: string } {
  const value = parseJson(text);
  const version = versionSchema.safeParse(value).data?.argus_sync ?? 0;
  if (version <= SCHEMA_VERSION) return reportSchema.safeParse(value).data;
  return { isNewer: true, name: reportSchema.pick({ name: true }).safeParse(value).data?.name ?? '' };
}
