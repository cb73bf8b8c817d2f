import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LibraryLog } from '@/native-host/mirror/library-log';
import { keyOf } from '@/native-host/mirror/log-format';
import { LogWriter } from '@/native-host/mirror/log-writer';
import { damagedRowCount } from '@/native-host/mirror/replay';
import { StandInLibrary } from '../../host/stand-in-library';

const folder = mkdtempSync(join(tmpdir(), 'argus-log-'));
const path = join(folder, 'library.jsonl');
afterAll(() => rmSync(folder, { recursive: true }));

const library = new StandInLibrary();
let bytes: Buffer;
/** Each row's latest state, and where the text of its line is. */
let latest: { change: object; start: number; end: number }[];

// The ids are one digit apart, and most rows have an earlier state in the log.
beforeAll(async () => {
  const log = await LibraryLog.open(folder);
  const writer = new LogWriter(log);
  const batches = [
    () => [1, 2, 3, 4].map((number) => library.capture(`It rose by ${number} % — “a lot”`, { id: `cap_${number}` })),
    () => library.edit('captures', 'cap_1', { text: 'Corrected once' }),
    () => [library.erase('captures', 'cap_2'), library.edit('captures', 'cap_1', { text: 'Corrected twice' })],
    () => library.edit('captures', 'cap_4', {}),
    () => library.trash('captures', 'cap_3'),
  ];
  for (const work of batches) {
    work();
    for (const { change } of library.since(log.state.last?.revision ?? 0)) writer.stage(change);
    log.state.last = { token: 'token', revision: library.revision };
    await writer.write();
  }
  latest = log.index
    .all()
    .map((entry) => ({ change: log.read(entry), start: entry.offset, end: entry.offset + entry.length - 1 }));
  log.close();
  bytes = readFileSync(path);
});

async function read(damaged: Buffer) {
  writeFileSync(path, damaged);
  const log = await LibraryLog.open(folder);
  const changes = new Map(log.index.all().map((entry) => [keyOf(entry), log.read(entry)]));
  log.close();
  return { changes, damage: log.state.damage };
}

async function expectOnlyItsRowLost(at: number, value: number) {
  const damaged = Buffer.from(bytes).fill(value, at, at + 1);
  const { changes, damage } = await read(damaged);
  // The last state of cap_4 is the same as the one before, which can stand for it.
  const lost = latest.filter(({ change, start, end }) => start <= at && at < end && change.id !== 'cap_4');
  const intact = latest.filter((row) => !lost.includes(row));
  expect(changes).toEqual(new Map(intact.map(({ change }) => [keyOf(change), change])));
  expect(damage?.lost).toEqual(new Set(lost.map(({ change }) => keyOf(change))));
  if (lost.length > 0) expect(damagedRowCount(damage)).toBe(1);
}

test('any byte, changed to any other, is noticed and costs no row but its own', async () => {
  const place = fc.noBias(fc.nat(bytes.length - 1));
  const value = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('\n\0"{}0123459')));
  const property = fc.asyncProperty(place, value, (at, byte) => {
    fc.pre(bytes[at] !== byte);
    return expectOnlyItsRowLost(at, byte);
  });
  await fc.assert(property, { seed: 15, numRuns: 1500 });
});

test('so is each newline, each byte of the header, and each of a checksum and its key', async () => {
  const text = bytes.toString('latin1');
  for (const { index, 0: found } of text.matchAll(/^.*\n|,"check":"\w+"\}\n/g)) {
    for (let at = index; at < index + found.length; at += 1) await expectOnlyItsRowLost(at, text[at] === '5' ? 54 : 53);
  }
});

test('a stretch that is zeroed or cut out never gives changed words, nor earlier ones in silence', async () => {
  const stretch = fc.tuple(fc.noBias(fc.nat(bytes.length - 2)), fc.integer({ min: 1, max: 1500 }), fc.boolean());
  const property = fc.asyncProperty(stretch, async ([from, length, isCut]) => {
    const to = Math.min(from + length, bytes.length);
    // A log that has lost its end is an older log, which nothing in it can tell.
    fc.pre(!isCut || to < bytes.lastIndexOf('\n', -2));
    const middle = Buffer.alloc(isCut ? 0 : to - from);
    const { changes, damage } = await read(Buffer.concat([bytes.subarray(0, from), middle, bytes.subarray(to)]));
    for (const { change, start, end } of latest) {
      const found = changes.get(keyOf(change));
      if (end <= from || start >= to) expect(found).toEqual(change);
      else if (!found) expect(damagedRowCount(damage)).toBeGreaterThan(0);
      else if (!damage?.unnamed) expect(found).toEqual(change);
      else expect(bytes.toString()).toContain(JSON.stringify(found).slice(0, -1));
    }
  });
  await fc.assert(property, { seed: 15, numRuns: 1000 });
});
