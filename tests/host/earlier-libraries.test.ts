// Erased words leave the folders that a library has left behind, and no other profile's.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyId } from '@/lib/model/copy';
import { installedHost } from './installed-host';
import { connectExtension } from './stand-in-extension';
import { StandInLibrary } from './stand-in-library';

const SECRET = 'Dr Ames altered the figures.';
const HASH = 'a'.repeat(64);

/** A second library has every row of the first. */
async function restored({ firstStaysOpen = false } = {}) {
  const computer = await installedHost();
  const first = new StandInLibrary();
  const secret = first.capture(SECRET);
  first.capture('Naps help.', { context: { before: SECRET, after: 'So they say.' } });
  const file = { hash: HASH, size: 1, type: 'application/pdf', url: '', name: 'naps.pdf', title: 'On naps' };
  first.put('copies', { ...file, id: copyId(file), createdAt: secret.createdAt });
  const firstHost = await connectExtension(computer, { library: first });
  await expect.poll(() => computer.textsOnDisk(first)).toHaveLength(2);
  if (!firstStaysOpen) await firstHost.quit();

  const host = await connectExtension(computer);
  const { library } = host;
  const { changes } = await host.link.call('readLibrary', { libraryId: first.id, offset: 0 });
  for (const change of changes) library.record(change);
  await host.sync();
  return {
    computer,
    first,
    host,
    textOfFirst: () => Object.values(computer.filesOf(first)).join(),
    erase(table = 'captures', id = secret.id) {
      library.erase(table, id);
      return host.sync();
    },
  };
}

test('a tombstone takes the words out of the earlier library, which keeps the rest and its place in time', async () => {
  const { computer, first, host, erase, textOfFirst } = await restored();
  await erase('themes', `${first.sessionId}_Sleep`);
  await erase();
  // Killed at once, so that the next host has to finish the job.
  await host.kill();
  const next = await connectExtension(computer, { library: host.library });
  await expect.poll(textOfFirst).not.toContain('Ames');
  await next.quit();

  const { stdout, stderr } = await computer.argus(['export', '--library', first.id]);
  expect([JSON.parse(stdout).captures, stderr]).toMatchObject([[{ text: 'Naps help.', theme: 'Sleep' }], '']);
  expect(textOfFirst()).toContain('"context":{"before":"","after":"So they say."');
  expect((await computer.argus(['doctor'])).stdout).toContain(`The library ${host.library.id}`);
  expect(readFileSync(computer.logOf(host.library), 'utf8')).toMatch(
    /^\{"table":"captures","id":"\w+","stamps":\{"era":1\},"check"/m,
  );
});

test('undoing the restore and emptying the trash takes nothing from the earlier library', async () => {
  const { computer, first, host, erase, textOfFirst } = await restored();
  const { changes } = await host.link.call('readLibrary', { libraryId: first.id, offset: 0 });
  for (const { table, id } of changes.filter(({ row }) => row.text === 'Naps help.'))
    host.library.record({ table, id });
  await erase();
  await expect.poll(textOfFirst).not.toContain('Ames');
  expect(computer.textsOnDisk(first)).toEqual(['Naps help.']);
});

test('a profile that was only closed gets its rows back, and is left alone from then on', async () => {
  const { computer, first, host, erase, textOfFirst } = await restored();
  await erase();
  await expect.poll(textOfFirst).not.toContain('Ames');

  await (await connectExtension(computer, { library: first })).quit();
  expect(computer.textsOnDisk(first).sort()).toEqual([SECRET, 'Naps help.']);
  const before = textOfFirst();
  await erase('captures', 'cap_another');
  await host.quit();
  expect(textOfFirst()).toBe(before);
});

test('the folder of a profile that is open is left alone', async () => {
  const { computer, first, host, erase } = await restored({ firstStaysOpen: true });
  const before = readFileSync(computer.logOf(first), 'utf8');
  await erase();
  await host.quit();
  expect(readFileSync(computer.logOf(first), 'utf8')).toBe(before);
  expect(computer.textsOnDisk(first)).toContain(SECRET);
});

test('the earlier library loses the kept file of an erased copy', async () => {
  const { computer, first, erase } = await restored();
  const files = join(computer.folderOf(first), 'files');
  mkdirSync(files);
  writeFileSync(join(files, HASH), SECRET);
  await erase('copies', copyId({ hash: HASH }));
  await expect.poll(() => existsSync(join(files, HASH))).toBe(false);
});

test('an erased image takes its file out of the earlier library, unless another image there has it too', async () => {
  const computer = await installedHost();
  const first = new StandInLibrary();
  const { id: captureId } = first.capture('Naps help.');
  const [shared, single] = ['a', 'b'].map((digit) => digit.repeat(64));
  for (const [id, hash] of Object.entries({ img_1: shared, img_2: shared, img_3: single })) {
    const row = { id, captureId, file: { hash, size: 1, type: 'image/png' }, thumbnail: 'data:image/png;base64,AAAA' };
    first.record({ table: 'images', id, row: { ...row, width: 1, height: 1 } });
  }
  await (await connectExtension(computer, { library: first })).quit();
  const files = join(computer.folderOf(first), 'files');
  mkdirSync(files);
  for (const hash of [shared, single]) writeFileSync(join(files, hash), '');

  const host = await connectExtension(computer);
  for (const id of ['img_1', 'img_3']) host.library.erase('images', id);
  await host.sync();
  await expect.poll(() => readFileSync(computer.logOf(first), 'utf8')).not.toContain(single);
  expect(readdirSync(files)).toEqual([shared]);
});
