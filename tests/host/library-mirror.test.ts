// The extension's real store and mirror feed, against the real host.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { toSessionJson } from '@/lib/protocol/session/session-json';
import { pagesSince } from '@/lib/store/change-feed';
import { database } from '@/lib/store/database';
import { readIdentity } from '@/lib/store/identity';
import { currentFiling } from '@/lib/store/queries/filing';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { createMirrorFeed } from '@/lib/sync/background/mirror-feed';
import { captureText, freshLibrary } from '../support/library';
import { ANY_WORK, randomSteps, take } from '../support/random-work';
import { installedHost } from './installed-host';
import { launchHost } from './stand-in-extension';

beforeEach(freshLibrary);

async function connect(computer, alter = (link) => link) {
  const host = launchHost(computer);
  await host.configure();
  return { ...host, catchUp: createMirrorFeed(alter(host.link)) };
}

async function mirrorOnce(computer) {
  const host = await connect(computer);
  await host.catchUp();
  await host.quit();
  return { id: (await readIdentity()).libraryId };
}

const byKey = (changes) =>
  JSON.parse(
    JSON.stringify(
      Object.fromEntries(changes.filter(({ row }) => row).map((change) => [`${change.table}/${change.id}`, change])),
    ),
  );

test('after any commands, undos, crashes and reconnects, the mirror equals the database', async () => {
  const computer = await installedHost();
  let host: Awaited<ReturnType<typeof connect>>;
  const work = {
    ...ANY_WORK,
    sync: () => host.catchUp(),
    syncMeanwhile: () => void host.catchUp().catch(() => {}),
    async crash() {
      const interrupted = host.catchUp().catch(() => {});
      await host.kill();
      host.link.close('The host was killed');
      await interrupted;
      host = await connect(computer);
    },
  };
  const property = fc.asyncProperty(randomSteps(work, 60), async (steps) => {
    await freshLibrary();
    host = await connect(computer);
    for (const step of steps) await take(work, step);
    await host.catchUp();
    await host.quit();

    const { libraryId, copiedFrom } = await readIdentity();
    const reader = await connect(computer);
    const { changes } = await reader.link.call('readLibrary', { libraryId, offset: 0 });
    await reader.quit();
    expect(copiedFrom).toBeUndefined();
    expect(byKey(changes)).toEqual(byKey((await pagesSince(0).next()).value.changes));
    const sessionId = (await currentFiling()).session.id;
    const file = computer.sessionFile({ id: libraryId }, sessionId);
    expect(file).toEqual(JSON.parse(JSON.stringify(toSessionJson(await readSessionContents(sessionId)))));
  });
  await fc.assert(property, { seed: 7, numRuns: 5, endOnFailure: true });
}, 180_000);

test('a rolled-back profile takes a new id and leaves the newer folder alone, even once it has caught up in revisions', async () => {
  const computer = await installedHost();
  await captureText('Before the copy.');
  const original = await mirrorOnce(computer);
  const copy = await Promise.all(database.tables.map(async (table) => [table, await table.toArray()]));
  await captureText('Only in the original.');
  await mirrorOnce(computer);
  const log = readFileSync(join(computer.folderOf(original), 'library.jsonl'), 'utf8');

  for (const [table, rows] of copy) await table.clear().then(() => table.bulkPut(rows));
  for (const text of ['One.', 'Two.', 'Three.']) await captureText(text);
  const rolledBack = await mirrorOnce(computer);

  expect(await readIdentity()).toMatchObject({ copiedFrom: original.id });
  expect(readFileSync(computer.logOf(original), 'utf8')).toBe(log);
  expect(readFileSync(computer.logOf(rolledBack), 'utf8')).toContain('Before the copy.');
});

test.each(['before', 'after'])(
  'a crash just %s the host takes a batch does not look like a rollback',
  async (moment) => {
    const computer = await installedHost();
    const library = await mirrorOnce(computer);
    await captureText('In flight.');
    const host = await connect(computer, (link) => ({
      async call(name, argument) {
        if (name !== 'append') return link.call(name, argument);
        if (moment === 'after') await link.call(name, argument);
        throw new Error('The browser crashed');
      },
    }));
    await expect(host.catchUp()).rejects.toThrow('crashed');
    await host.kill();

    expect(await mirrorOnce(computer)).toEqual(library);
    expect(readFileSync(computer.logOf(library), 'utf8')).toContain('In flight.');
  },
);

test('a log that is many batches and hosts older is still known as this library’s own, and catches up', async () => {
  const computer = await installedHost();
  const first = await connect(computer);
  await first.catchUp();
  const library = { id: (await readIdentity()).libraryId };
  const older = readFileSync(computer.logOf(library));
  for (let count = 0; count < 40; count += 1) {
    await captureText(`Quote ${count}.`);
    await first.catchUp();
  }
  await first.quit();
  await mirrorOnce(computer);

  writeFileSync(computer.logOf(library), older);
  expect(await mirrorOnce(computer)).toEqual(library);
  expect(JSON.parse((await computer.argus(['export'])).stdout).captures).toHaveLength(40);
});
