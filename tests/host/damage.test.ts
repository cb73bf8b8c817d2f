// A mirror that is damaged or replaced, with the host running or not.
import { copyFileSync, mkdirSync, readFileSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { database } from '@/lib/store/database';
import { restore } from '@/lib/sync/store/restore';
import { freshLibrary } from '../support/library';
import { subscribe } from '../support/socket-client';
import { fixturePath } from '../support/versions';
import { installedHost } from './installed-host';
import { connectExtension, launchHost } from './stand-in-extension';
import { StandInLibrary } from './stand-in-library';

const TEXTS = Array.from({ length: 20 }, (_, number) => `Recall rose by ${100 + number} points.`);
const textsOf = ({ captures }) => captures.map(({ text }) => text).sort();

async function mirrored() {
  const computer = await installedHost();
  const library = new StandInLibrary();
  const captures = TEXTS.map((text) => library.capture(text));
  const extension = await connectExtension(computer, { library });
  const log = computer.logOf(library);
  return {
    computer,
    library,
    captures,
    extension,
    log,
    damage(from, to) {
      const text = readFileSync(log, 'utf8');
      expect(text).toContain(from);
      writeFileSync(log, text.replace(from, to));
    },
    async exported() {
      const { stdout, stderr } = await computer.argus(['export']);
      return { ...JSON.parse(stdout), stderr };
    },
  };
}

describe.each([
  { what: 'a letter of a key', from: '"text":"Recall rose by 107', to: '"tuxt":"Recall rose by 107', lost: TEXTS[7] },
  { what: 'a digit of a quote', from: 'rose by 107', to: 'rose by 187', lost: TEXTS[7] },
  { what: 'a theme’s line', from: '"name":"Sleep"', to: '\0\0\0\0', theme: 'Recovered' },
  { what: 'the session’s line', from: '"name":"Thesis"', to: '"name":"Theses"' },
  { what: 'the line that names the active session', from: '"themeIdBySession"', to: '"themeIdBySessi0n"' },
])('with $what damaged', ({ from, to, lost, theme = 'Sleep' }) => {
  const intact = TEXTS.filter((text) => text !== lost);

  test('export, check, doctor and restore give every intact row, and a count of the rest', async () => {
    const { computer, library, extension, damage, exported } = await mirrored();
    await extension.quit();
    damage(from, to);

    const session = await exported();
    expect(textsOf(session)).toEqual(intact);
    expect(new Set(session.captures.map((capture) => capture.theme))).toEqual(new Set([theme]));
    expect(session.stderr).toMatch(/is damaged, and 1 row cannot be read/);
    const draft = join(computer.root, 'draft.md');
    writeFileSync(draft, 'They found that “Recall rose by 187 points.”');
    expect(JSON.parse((await computer.argus(['check', draft, '--json'])).stdout)[0].state).not.toBe('exact');
    expect((await computer.argus(['doctor'])).stdout).toMatch(/PROBLEM.*1 row cannot be read/);

    const { link } = launchHost(computer);
    expect(await link.call('listLibraries')).toMatchObject([{ captureCount: intact.length }]);
    const page = await link.call('readLibrary', { libraryId: library.id, offset: 0 });
    expect(page).toMatchObject({ damaged: 1, total: library.changes.size - 1 });
    expect(library.since(0).map(({ change }) => change)).toEqual(expect.arrayContaining(page.changes));
    await freshLibrary();
    await restore(page.changes, () => {});
    const captures = await database.captures.toArray();
    expect(textsOf({ captures })).toEqual(intact);
    expect((await database.themes.get(captures[0].themeId)).name).toBe(theme);
  });

  test('the host says so, and heals from the browser', async () => {
    const { computer, library, extension, damage, exported } = await mirrored();
    await extension.quit();
    damage(from, to);

    const next = launchHost(computer, { library });
    await next.configure();
    await next.open();
    expect(next.problems('mirror')).toMatchObject([{ message: expect.stringContaining('1 row cannot be read') }]);
    await next.sync();
    expect(textsOf((await subscribe(computer.port)).session)).toEqual(TEXTS);
    await expect.poll(() => next.problems('mirror')).toMatchObject([{ minor: true }]);
    const session = await exported();
    expect([textsOf(session), session.stderr]).toEqual([TEXTS, '']);
  });
});

test('a damaged key in a log of version 3, which has no checksums, costs that row alone', async () => {
  const computer = await installedHost();
  const library = { id: 'library_earlier' };
  const read = () => launchHost(computer).link.call('readLibrary', { libraryId: library.id, offset: 0 });
  mkdirSync(computer.folderOf(library), { recursive: true });
  const text = readFileSync(fixturePath(3, 'library.jsonl'), 'utf8');
  writeFileSync(computer.logOf(library), text);
  const { total } = await read();

  const at = text.indexOf('"weight"', text.lastIndexOf('{"table":"captures"'));
  writeFileSync(computer.logOf(library), `${text.slice(0, at)}"w8${text.slice(at + 3)}`);
  expect(await read()).toMatchObject({ total: total - 1, damaged: 1 });
});

test('damage while the host runs never reaches the socket or a session file, and heals with no capture', async () => {
  const { computer, library, extension, damage, exported } = await mirrored();
  const other = library.addSession('Other');
  library.capture('It took 41 days.', { sessionId: other });
  await extension.sync();
  damage('41 days', '47 days');
  await expect.poll(() => extension.problems('mirror')).toMatchObject([{ minor: true }]);

  library.activate(other);
  await extension.sync();
  expect(textsOf((await subscribe(computer.port)).session)).toEqual(['It took 41 days.']);
  await expect.poll(() => computer.textsOnDisk(library)).toEqual(['It took 41 days.']);
  expect(textsOf(await exported())).toEqual(['It took 41 days.']);
});

test.each([
  { where: 'the active session', from: 'rose by 107', to: 'rose by 187' },
  { where: 'another session', from: '41 days', to: '47 days' },
])('a disk that changes a digit in $where, and not the file’s time, is found out', async ({ from, to }) => {
  const { computer, library, extension, log, damage } = await mirrored();
  library.capture('It took 41 days.', { sessionId: library.addSession('Other') });
  await extension.sync();
  await extension.quit();
  const { atimeMs, mtimeMs } = statSync(log);
  damage(from, to);
  utimesSync(log, atimeMs / 1000, mtimeMs / 1000);

  const next = launchHost(computer, { library });
  await next.configure();
  // The host answers before it has read the whole log.
  expect((await next.open()).last.revision).toBe(library.revision);
  await next.sync();
  expect(textsOf((await subscribe(computer.port)).session)).toEqual(TEXTS);
  await expect.poll(() => next.problems('mirror')).toMatchObject([{ minor: true }]);
  expect(readFileSync(log, 'utf8')).toContain(from);
  expect(Object.values(computer.filesOf(library)).join()).not.toContain(to);
});

describe.each(['copied in place', 'renamed over'])('an older log that is %s', (how) => {
  test.each(['running', 'stopped'])('catches up, with the host %s', async (state) => {
    const { computer, library, captures, extension, log, exported } = await mirrored();
    const older = join(computer.root, 'older.jsonl');
    copyFileSync(log, older);
    library.capture('Later');
    library.erase('captures', captures[0].id);
    await extension.sync();
    await expect.poll(() => readFileSync(log, 'utf8')).not.toContain(TEXTS[0]);

    if (state === 'stopped') await extension.quit();
    (how === 'renamed over' ? renameSync : copyFileSync)(older, log);
    library.capture('Latest');
    const host = state === 'stopped' ? await connectExtension(computer, { library }) : extension;
    await host.sync();

    const all = ['Later', 'Latest', ...TEXTS.slice(1)];
    await expect.poll(async () => textsOf(await exported())).toEqual(all);
    await expect.poll(() => textsOf(computer.sessionFile(library))).toEqual(all);
    await expect.poll(() => readFileSync(log, 'utf8')).not.toContain(TEXTS[0]);
    expect(host.problems('mirror')).toEqual([]);
  });
});
