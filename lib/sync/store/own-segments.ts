import { newId, randomPart } from '@/lib/model/ids';
import { isErasureOfCopies } from '@/lib/model/merge/merge-states';
import { FILING_TABLES } from '@/lib/model/rules';
import type { SyncLedger, WrittenSegment } from '@/lib/model/sync-ledger';
import { TABLE_NAMES, type TableName } from '@/lib/model/tables';
import { now } from '@/lib/model/time';
import { takeBackAbandoned } from '@/lib/store/batches';
import { type ChangePage, currentRevision, pagesSince } from '@/lib/store/change-feed';
import { database, readClock } from '@/lib/store/database';
import { forgetRestores } from '@/lib/store/history';
import { standBack } from '@/lib/store/urgent-work';
import type { SyncFolder } from '../folder';
import { partName, partText, type Segment, TOKEN_LENGTH } from '../segments';
import { isUntouched, lastChangeOf } from './first-session';
import { editClock, saveLedger } from './ledger';
import { whileMerging } from './settle';

const PART_CHARACTERS = 2_000_000;
/** Each edit is a segment. Past this many they are written again as one, since folder services are slow with many files. */
const MOST_SEGMENTS = 200;
/** Enough to know the files that a folder service brings back long after they were deleted. */
const TOKENS_KEPT = 500;

const SYNCED = TABLE_NAMES.filter((table) => table !== 'position');
const CONTAINERS: TableName[] = [...FILING_TABLES, 'sources'];
const CONTENTS: TableName[] = ['captures', 'claims', 'filedSources'];
/** A reader writes a row at once if it has what the row refers to, and else must hold it in memory. */
const PASSES = [CONTAINERS, CONTENTS, SYNCED.filter((table) => ![...CONTAINERS, ...CONTENTS].includes(table))];

export const writtenUpTo = ({ segments }: SyncLedger): number => segments.at(-1)?.to ?? 0;

/** An untouched library has only its empty first session, which is about to give way. */
export async function hasUnsent(ledger: SyncLedger): Promise<boolean> {
  const clock = await readClock(database);
  return !isUntouched(clock) && lastChangeOf(clock) > writtenUpTo(ledger);
}

/** Ends where no long work is half done, since a reader mends whatever a segment leaves hanging. */
async function* pagesToSend(from: number): AsyncGenerator<ChangePage & { isCatchingUp?: true }> {
  const isBusy = async (): Promise<boolean> => !!(await database.runningJobs.filter((job) => !job.isTakenBack).first());
  await takeBackAbandoned();
  let revision = await currentRevision();
  const { value: first } = await pagesSince(from, SYNCED).next();
  if (first.more) for (const tables of PASSES) yield* pagesSince(from, tables);
  else {
    yield first;
    if (!(await isBusy())) return;
    revision = first.revision;
  }
  do {
    await takeBackAbandoned();
    for await (const page of pagesSince(revision, SYNCED)) {
      yield { ...page, isCatchingUp: true };
      revision = page.revision;
    }
  } while (await isBusy());
}

export class OwnSegments {
  constructor(
    private readonly folder: SyncFolder,
    private readonly ledger: SyncLedger,
    private readonly onProgress: (done: number) => void,
  ) {}

  /** Whether a copy of this profile has written here. Both then go on under ids of their own, and send all again. */
  async partFromCopy(found: Segment[]): Promise<boolean> {
    const { ledger } = this;
    if (found.every(({ token }) => ledger.tokens.includes(token))) return false;
    const formerIds = [...ledger.formerIds, ledger.computerId];
    const fresh = { computerId: newId('computer'), series: randomPart(TOKEN_LENGTH), segments: [], tokens: [] };
    await saveLedger(Object.assign(ledger, fresh, { formerIds, mended: { what: 'copied', at: now() } }));
    return true;
  }

  /** Forgets the first segment that is gone, cut short or unreadable elsewhere, and all after it. They count as unsent. */
  async forgetLost(found: Segment[], damagedTokens: string[]): Promise<void> {
    const { ledger } = this;
    const byToken = new Map(found.map((segment) => [segment.token, segment]));
    const isThere = ({ token, sizes }: WrittenSegment): boolean =>
      !damagedTokens.includes(token) &&
      sizes.every((size, index) => byToken.get(token)?.parts[index]?.files.some((file) => file.size === size));
    const lost = ledger.segments.findIndex((segment) => !isThere(segment));
    if (lost < 0) return;
    // With the folder went any sign of a copy that wrote in it, so no reader's place in this series can be trusted.
    if (lost === 0) ledger.series = randomPart(TOKEN_LENGTH);
    ledger.segments = ledger.segments.slice(0, lost);
    ledger.mended = { what: 'refilled', at: now() };
    await saveLedger(ledger);
  }

  /** Writes what is unsent, and then replaces the segments if they are many or hold erased words. */
  async send(): Promise<void> {
    const { ledger } = this;
    if (await hasUnsent(ledger)) await this.write(writtenUpTo(ledger));
    const [first, ...later] = ledger.segments;
    if (!first || (!ledger.holdsErased && later.length < MOST_SEGMENTS)) return;
    const sizeOf = (segments: WrittenSegment[]): number =>
      segments.flatMap(({ sizes }) => sizes).reduce((a, b) => a + b, 0);
    await this.write(ledger.holdsErased || sizeOf(later) > sizeOf([first]) ? 0 : first.to);
  }

  /** Deletes the files that are replaced, or were left half written. */
  async tidy(found: Segment[]): Promise<void> {
    const wanted = new Set([...this.ledger.segments.map(({ token }) => token), this.ledger.spareToken]);
    const files = found.flatMap(({ token, files }) => (wanted.has(token) ? [] : files));
    if (files.length > 0) await this.folder.delete(files);
  }

  private async write(from: number): Promise<void> {
    const { ledger, folder } = this;
    const { computerId, series } = ledger;
    const token = randomPart(TOKEN_LENGTH);
    // Stored first, so that a crash in between never looks like the work of a copy.
    ledger.tokens = [
      ...new Set([...ledger.segments.map((each) => each.token), ...ledger.tokens.slice(-TOKENS_KEPT), token]),
    ];
    await saveLedger(ledger);
    if (!(await readClock(database)).isShared)
      await whileMerging(() => forgetRestores().then(() => editClock({ isShared: true })));

    const latest = await currentRevision();
    const sizes: number[] = [];
    let [lines, characters, reached, rows, pages, hasErased] = [[] as string[], 0, from, 0, 0, false];
    async function writePart(to?: number): Promise<void> {
      const name = partName({ series, from, token, part: sizes.length + 1, to });
      sizes.push(await folder.write({ computerId, name }, partText(name, lines)));
      [lines, characters] = [[], 0];
    }
    for await (const { changes, revision, isCatchingUp } of pagesToSend(from)) {
      for (const change of changes.filter((each) => each.row || isErasureOfCopies(each))) {
        const line = JSON.stringify(change);
        if (characters > 0 && characters + line.length > PART_CHARACTERS) await writePart();
        lines.push(line);
        characters += line.length;
        rows += 1;
      }
      // What was erased before a segment from the start began is in no part of it.
      if (from > 0 || isCatchingUp) hasErased ||= changes.some(({ row, stamps }) => !row && !stamps?.wasSpare);
      [reached, pages] = [revision, pages + 1];
      if (sizes.length > 0) this.onProgress(Math.min(1, rows / (latest - from)));
      await standBack();
    }
    await writePart(reached);

    // A reader that is one small segment behind would otherwise have to read all of the replacement.
    const last = ledger.segments.at(-1);
    ledger.spareToken = last?.to === reached && last.from > 0 && last.isOfOneMoment ? last.token : undefined;
    ledger.segments = [
      ...ledger.segments.filter(({ to }) => to <= from),
      { from, to: reached, token, sizes, isOfOneMoment: pages === 1 },
    ];
    ledger.holdsErased = hasErased || (from > 0 && ledger.holdsErased);
    await saveLedger(ledger);
  }
}
