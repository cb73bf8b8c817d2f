import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { subscribe } from '../support/socket-client';
import { installedHost } from './installed-host';
import { connectExtension, launchHost } from './stand-in-extension';
import { StandInLibrary } from './stand-in-library';

async function mirroring(...texts) {
  const computer = await installedHost();
  const library = new StandInLibrary();
  const captures = texts.map((text) => library.capture(text));
  const extension = await connectExtension(computer, { library });
  return { computer, library, captures, extension };
}

async function exportedTexts(computer) {
  return JSON.parse((await computer.argus(['export'])).stdout).captures.map(({ text }) => text);
}

const everyFileText = (computer, library) => Object.values(computer.filesOf(library)).join('\n');

async function readWhole(extension, libraryId) {
  const changes = [];
  for (let offset = 0; offset !== null; ) {
    const page = await extension.link.call('readLibrary', { libraryId, offset });
    changes.push(...page.changes);
    offset = page.next;
  }
  return changes;
}

test('a session reaches a file that only the user can read, without notes or trash', async () => {
  const { computer, library, captures, extension } = await mirroring('Kept', 'Binned');
  const source = library.addSource('On naps');
  library.edit('captures', captures[0].id, { sourceId: source.id });
  library.trash('captures', captures[1].id);
  library.put('privateNotes', {
    id: 'note_1',
    captureId: captures[0].id,
    text: 'Private',
    updatedAt: source.createdAt,
  });
  expect(await extension.sync()).toEqual({ durable: true });
  await expect.poll(() => computer.textsOnDisk(library)).toEqual(['Kept']);
  expect(JSON.stringify(computer.sessionFile(library))).not.toContain('Private');

  library.edit('sources', source.id, { csl: { type: 'book', title: 'Corrected' } });
  await extension.sync();
  await expect.poll(() => computer.sessionFile(library).sources[0].csl.title).toBe('Corrected');
  await extension.quit();
  const paths = readdirSync(computer.home, { recursive: true }).filter((path) => path !== 'config.json');
  expect(paths.filter((path) => statSync(join(computer.home, path)).mode & 0o077)).toEqual([]);
});

test('a new host goes on from the last batch, and a row that is not sent again stays', async () => {
  const { computer, library, extension } = await mirroring('Before');
  const last = { token: extension.token, revision: library.revision };
  await extension.kill();
  library.capture('While the host was dead');
  const next = await connectExtension(computer, { library });
  expect(next.opened).toEqual({ last, inUse: false });
  await expect.poll(() => computer.textsOnDisk(library)).toEqual(['Before', 'While the host was dead']);
});

test('a wiped browser gets a new folder, and can read the old library whole without changing it', async () => {
  const { computer, library, captures, extension } = await mirroring(
    'Binned',
    'Erased',
    ...Array(5).fill('x'.repeat(1e6)),
  );
  library.trash('captures', captures[0].id);
  library.erase('captures', captures[1].id);
  await extension.sync();
  await extension.quit();
  const before = computer.filesOf(library);

  const wiped = await connectExtension(computer);
  expect(wiped.opened.last).toBeNull();
  expect(await wiped.link.call('listLibraries')).toMatchObject([
    { libraryId: library.id, sessionNames: ['Thesis'], captureCount: 5 },
  ]);
  const rows = library.since(0).flatMap(({ change }) => (change.row ? change : []));
  const read = await readWhole(wiped, library.id);
  expect(read).toHaveLength(rows.length);
  expect(read).toEqual(expect.arrayContaining(rows));
  expect([...new Set(read.map(({ table }) => table))]).toEqual([
    'sessions',
    'themes',
    'subtopics',
    'position',
    'captures',
  ]);

  // A rolled-back profile only looks, and then takes another id.
  await wiped.link.call('open', { libraryId: library.id });
  await wiped.quit();
  expect(computer.filesOf(library)).toEqual(before);
});

test('a torn last line is dropped, and a damaged one is sent again', async () => {
  const { computer, library, extension } = await mirroring('One', 'Two');
  await extension.quit();
  const log = computer.logOf(library);
  appendFileSync(log, '{"table":"captures","id":"cap_torn","row":{"te');
  expect(await exportedTexts(computer)).toEqual(['One', 'Two']);
  library.capture('Three');
  const second = await connectExtension(computer, { library });
  expect(second.opened.last.token).toBe(extension.token);
  await second.quit();
  expect(readFileSync(log, 'utf8')).not.toContain('cap_torn');

  writeFileSync(log, readFileSync(log, 'utf8').replace('"text":"Two"', '\0\0\0'));
  const third = await connectExtension(computer, { library });
  expect(third.opened.last).toEqual({ token: second.token, revision: 0 });
  await expect.poll(() => readFileSync(log, 'utf8')).not.toContain('\0');
  expect(await exportedTexts(computer)).toEqual(['One', 'Two', 'Three']);
});

test('emptying the trash takes the text out of every file, and a deleted session loses its file', async () => {
  const { computer, library, captures, extension } = await mirroring('Kept', 'Confidential');
  const other = library.addSession('Other');
  await extension.sync();
  await expect.poll(() => computer.sessionFile(library, other)).toBeDefined();
  library.trash('sessions', other);
  library.erase('captures', captures[1].id);
  await extension.sync();
  // Killed at once, so that the next host has to finish the job.
  await extension.kill();
  await connectExtension(computer, { library });
  await expect.poll(() => everyFileText(computer, library)).not.toContain('Confidential');
  await expect.poll(() => computer.sessionFile(library, other)).toBeUndefined();
  expect(computer.textsOnDisk(library)).toEqual(['Kept']);
});

test('a log of superseded rows is compacted while captures go on', async () => {
  const { computer, library, captures, extension } = await mirroring('x'.repeat(500_000));
  for (let edit = 0; edit < 20; edit += 1) {
    library.edit('captures', captures[0].id, { flagged: edit % 2 === 0 });
    await extension.sync();
  }
  let count = 1;
  for (; statSync(computer.logOf(library)).size > 3e6 && count < 5000; count += 1) {
    library.capture(`Quote ${count}`);
    await extension.sync();
  }
  expect(statSync(computer.logOf(library)).size).toBeLessThan(3e6);
  expect((await subscribe(computer.port)).session.captures).toHaveLength(count);
  await extension.kill();
  expect(await exportedTexts(computer)).toHaveLength(count);
});

test('a log of an earlier format keeps its rows, and names this format before it gets a new one', async () => {
  const { computer, library, extension } = await mirroring('Before');
  await extension.quit();
  const [header, ...lines] = readFileSync(computer.logOf(library), 'utf8').split('\n');
  writeFileSync(computer.logOf(library), ['{"argus_mirror":1}', ...lines].join('\n'));

  library.capture('After');
  await (await connectExtension(computer, { library })).quit();
  expect(readFileSync(computer.logOf(library), 'utf8').split('\n')[0]).toBe(header);
  expect(await exportedTexts(computer)).toEqual(['Before', 'After']);
});

test('a log from a newer ARGUS is left untouched, and the socket still serves', async () => {
  const computer = await installedHost();
  const library = new StandInLibrary();
  library.capture('Served');
  mkdirSync(computer.folderOf(library), { recursive: true });
  writeFileSync(computer.logOf(library), '{"argus_mirror":99}\nwho knows\n');
  const extension = await connectExtension(computer, { library });
  expect(await extension.sync()).toEqual({ durable: false });
  expect(extension.problems('mirror')).toMatchObject([{ message: expect.stringContaining('newer ARGUS') }]);
  expect((await subscribe(computer.port)).session.captures).toHaveLength(1);
  await extension.quit();
  expect(computer.filesOf(library)).toEqual({ 'library.jsonl': '{"argus_mirror":99}\nwho knows\n' });
  expect(await computer.argus(['export'])).toMatchObject({ code: 1, stderr: expect.stringContaining('newer ARGUS') });
});

test('once a log that could not be read is out of the way, the host makes room for a new one', async () => {
  const computer = await installedHost();
  const library = new StandInLibrary();
  mkdirSync(computer.logOf(library), { recursive: true });
  const extension = await connectExtension(computer, { library });
  expect(extension.problems('mirror')[0].message).toContain('cannot read');
  rmSync(computer.logOf(library), { recursive: true });
  await extension.exited;
  expect(await (await connectExtension(computer, { library })).sync()).toEqual({ durable: true });
});

test('an unwritable folder is reported, pushes go on, and the disk catches up by itself', async () => {
  const computer = await installedHost();
  // A file in the folder's place stops root too.
  writeFileSync(join(computer.home, 'sessions'), '');
  const extension = await connectExtension(computer);
  const { library } = extension;
  const client = await subscribe(computer.port);
  library.capture('Meanwhile');
  expect(await extension.sync()).toEqual({ durable: false });
  expect((await client.next('CAPTURE_PUSH')).data.text).toBe('Meanwhile');
  expect(extension.problems('mirror')[0].message).toMatch(/cannot write to .*sessions/);
  expect(await computer.argus(['doctor'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/PROBLEM.*cannot write/),
  });

  rmSync(join(computer.home, 'sessions'));
  await expect.poll(() => extension.problems('mirror')).toEqual([]);
  expect(await exportedTexts(computer)).toEqual(['Meanwhile']);

  rmSync(join(computer.home, 'sessions'), { recursive: true });
  library.capture('After the folder was deleted');
  expect(await extension.sync()).toEqual({ durable: true });
  await expect.poll(() => computer.textsOnDisk(library)).toHaveLength(2);
  expect(await exportedTexts(computer)).toHaveLength(2);
});

test('a disk that fills in the middle of a write loses nothing, and every file still parses', async () => {
  const computer = await installedHost();
  const extension = await connectExtension(computer, { shell: 'ulimit -f 64' });
  const { library } = extension;
  library.capture('Fits');
  await extension.sync();
  await expect.poll(() => computer.textsOnDisk(library)).toEqual(['Fits']);
  library.capture('x'.repeat(200_000));
  expect(await extension.sync()).toEqual({ durable: false });
  await expect
    .poll(() => extension.problems('mirror'))
    .toMatchObject([{ message: expect.stringContaining('is full') }]);
  await extension.quit();
  expect(computer.textsOnDisk(library)).toEqual(['Fits']);

  await connectExtension(computer, { library });
  await expect.poll(() => computer.textsOnDisk(library)).toHaveLength(2);
  expect(await exportedTexts(computer)).toHaveLength(2);
});

test('killed at random moments, the host keeps all that it acknowledged and ends equal to the library', async () => {
  const computer = await installedHost();
  const library = new StandInLibrary();
  const step = fc.tuple(
    fc.constantFrom('add', 'add', 'edit', 'trash', 'erase'),
    fc.nat(),
    fc.string({ unit: 'grapheme' }),
  );
  const lives = fc.sample(
    fc.tuple(fc.integer({ min: 0, max: 700 }), fc.array(step, { minLength: 30, maxLength: 60 })),
    { seed: 2, numRuns: 8 },
  );
  const ids = [];
  let acknowledged = 0;

  for (const [lifeMs, steps] of lives) {
    const extension = await connectExtension(computer, { library });
    expect(extension.opened.last?.revision ?? 0).toBeGreaterThanOrEqual(acknowledged);
    const killed = sleep(lifeMs).then(extension.kill);
    for (const [kind, pick, text] of steps) {
      const id = ids[pick % ids.length];
      if (kind === 'add' || !library.get('captures', id)) ids.push(library.capture(text).id);
      else library[kind]('captures', id, { text });
      const { durable } = await extension.sync().catch(() => ({}));
      if (!durable) break;
      acknowledged = library.revision;
      await sleep(10);
    }
    await killed;
    expect(() => computer.sessionFile(library)).not.toThrow();
  }

  await (await connectExtension(computer, { library })).quit();
  const rows = library.since(0).flatMap(({ change }) => (change.row ? change : []));
  const byId = (changes) => Object.fromEntries(changes.map((change) => [change.id, change]));
  expect(byId(await readWhole(launchHost(computer), library.id))).toEqual(byId(rows));
  expect(computer.textsOnDisk(library)).toEqual(await exportedTexts(computer));
});
