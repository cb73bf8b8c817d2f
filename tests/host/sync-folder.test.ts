import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { installedHost } from './installed-host';
import { connectExtension } from './stand-in-extension';

const [LAPTOP, DESKTOP] = ['computer_aaaaaaaaaaaa', 'computer_bbbbbbbbbbbb'];
const PATIENT = { timeout: 10_000 };

async function syncingHost({ sync_dir = 'shared', create = true, ...options } = {}) {
  const computer = await installedHost({ sync_dir });
  const extension = await connectExtension(computer, options);
  const folder = extension.status.syncFolder;
  const call = (name, argument) => extension.link.call(name, { folder, ...argument });
  if (create) await call('listSyncFiles', { create });
  return {
    computer,
    extension,
    folder,
    call,
    list: (create = false) => call('listSyncFiles', { create }),
    read: (name, computerId = LAPTOP) => call('readSyncFile', { file: { computerId, name } }),
    write: (name, text, computerId = LAPTOP) => call('writeSyncFile', { file: { computerId, name }, text }),
  };
}

test('a text is kept as gzip in its computer’s folder, and comes back whole', async () => {
  const { computer, folder, call, list, read, write } = await syncingHost();
  expect(folder).toBe(join(computer.home, 'shared'));
  const text = 'Schlaf 😴 "and" \\ memory\n'.repeat(100_000);
  const size = await write('1.gz', text);
  expect(gunzipSync(readFileSync(join(folder, LAPTOP, '1.gz'))).toString()).toBe(text);
  expect(await list()).toEqual([{ computerId: LAPTOP, name: '1.gz', size, changedAt: expect.any(Number) }]);
  expect(await read('1.gz')).toBe(text);
  await call('deleteSyncFiles', { files: ['1.gz', 'gone.gz'].map((name) => ({ computerId: LAPTOP, name })) });
  expect(readdirSync(join(folder, LAPTOP))).toEqual([]);
});

test('a file that is cut short, damaged or too large unpacked gives nothing, and never other words', async () => {
  const { folder, read, write } = await syncingHost();
  const text = 'Naps improved recall by 12%.';
  await write('1.gz', text);
  const path = join(folder, LAPTOP, '1.gz');
  const whole = readFileSync(path);
  for (const [index, byte] of whole.entries()) {
    writeFileSync(path, whole.subarray(0, index));
    expect(await read('1.gz')).toBeUndefined();
    writeFileSync(path, Buffer.from(whole).fill(byte ^ 4, index, index + 1));
    expect([undefined, text]).toContain(await read('1.gz'));
  }
  writeFileSync(path, Buffer.concat(Array(200).fill(gzipSync(Buffer.alloc(2 ** 20)))));
  expect(await read('1.gz')).toBeUndefined();
  expect(await read('gone.gz')).toBeUndefined();
});

test('placeholders, drafts, links and other folders are not listed, and no name leads out', async () => {
  const { computer, folder, list, read, write } = await syncingHost();
  await write('1.gz', 'ours');
  const outside = join(computer.root, 'outside');
  for (const made of [outside, join(folder, 'Photos'), join(folder, LAPTOP, 'files')]) {
    mkdirSync(made);
    writeFileSync(join(made, '2.gz'), gzipSync('theirs'));
  }
  for (const name of ['.2.gz.icloud', '.syncthing.2.gz.tmp', '~argus-abc.tmp', '1 (conflicted copy).gz'])
    writeFileSync(join(folder, LAPTOP, name), '');
  symlinkSync(outside, join(folder, DESKTOP));
  symlinkSync(join(outside, '2.gz'), join(folder, LAPTOP, 'link.gz'));
  execFileSync('mkfifo', [join(folder, LAPTOP, 'pipe.gz')]);

  expect((await list()).map(({ name }) => name)).toEqual(['1 (conflicted copy).gz', '1.gz']);
  expect([await read('link.gz'), await read('pipe.gz'), await read('2.gz', DESKTOP)]).toEqual(Array(3).fill(undefined));
  await expect(write('3.gz', '', DESKTOP)).rejects.toThrow('is not a folder');
  await expect(write('../3.gz', '')).rejects.toThrow('is not the name of a file');
  await expect(write('3.gz', '', '../outside')).rejects.toThrow('is not the id of a computer');
  expect(readdirSync(outside)).toEqual(['2.gz']);
});

test('dissolving a computer hands its kept files on, and deletes only what ARGUS wrote', async () => {
  const { folder, call, write } = await syncingHost();
  await write('1.gz', 'theirs', DESKTOP);
  const hash = 'ab'.repeat(32);
  mkdirSync(join(folder, DESKTOP, 'files'));
  writeFileSync(join(folder, DESKTOP, 'files', hash), 'a PDF');
  writeFileSync(join(folder, DESKTOP, 'thesis.gz'), gzipSync('the user’s own'));
  const dissolve = () => call('dissolveComputer', { computerId: DESKTOP, heirId: LAPTOP });
  await dissolve();
  expect(readFileSync(join(folder, LAPTOP, 'files', hash), 'utf8')).toBe('a PDF');
  expect(readdirSync(join(folder, DESKTOP))).toEqual(['thesis.gz']);
  rmSync(join(folder, DESKTOP, 'thesis.gz'));
  await dissolve();
  expect(readdirSync(folder)).toEqual([LAPTOP]);
});

test('a folder that has gone is reported, by the doctor too, and is not made again', async () => {
  const { computer, folder, list, write } = await syncingHost();
  expect((await computer.argus(['doctor'])).stdout).toMatch(/ok +The sync folder .* can be written/);
  rmSync(folder, { recursive: true });
  await expect(list()).rejects.toThrow(`The sync folder ${folder} is missing.`);
  await expect(write('1.gz', '')).rejects.toThrow('is missing');
  expect((await computer.argus(['doctor'])).stdout).toMatch(/PROBLEM +The sync folder .* is missing/);
  expect(existsSync(folder)).toBe(false);
  writeFileSync(folder, '');
  await expect(list(true)).rejects.toThrow('is not a folder');
});

test.each([
  ['unmounted/ARGUS', 'is missing'],
  ['sessions/shared', "is inside ARGUS's copy on disk"],
  ['profile', 'is inside a browser profile'],
  ['../chromium/shared', 'is inside a browser profile'],
])('%s is not made, since it %s', async (sync_dir, fault) => {
  const { computer, folder, list } = await syncingHost({ sync_dir, create: false });
  mkdirSync(join(computer.root, 'chromium'));
  writeFileSync(join(computer.root, 'chromium', 'Local State'), '{}');
  await expect(list(true)).rejects.toThrow(fault);
  expect(existsSync(folder)).toBe(false);
});

test('a full disk is named, and leaves no part of a file', async () => {
  const { folder, write } = await syncingHost({ shell: 'ulimit -f 64' });
  await expect(write('1.gz', randomBytes(200_000).toString('hex'))).rejects.toThrow('is full. Free some space.');
  expect(readdirSync(join(folder, LAPTOP))).toEqual([]);
});

test('the extension is told of a file that arrives, also one that is written over in place', async () => {
  const { extension, folder } = await syncingHost();
  await expect.poll(() => extension.folderChanges, PATIENT).toBeGreaterThan(0);
  mkdirSync(join(folder, DESKTOP));
  for (const text of ['the first half', 'the first half, and the second']) {
    const before = extension.folderChanges;
    writeFileSync(join(folder, DESKTOP, '1.gz'), text);
    await expect.poll(() => extension.folderChanges, PATIENT).toBeGreaterThan(before);
  }
});

test('a running host follows config.json, and the settings page wins, also to switch sync off', async () => {
  const { computer, extension, write } = await syncingHost();
  computer.configure({ sync_dir: '~/Dropbox/ARGUS/' });
  await expect.poll(() => extension.status.syncFolder, PATIENT).toBe(join(computer.env.HOME, 'Dropbox/ARGUS'));
  await expect(write('1.gz', '')).rejects.toThrow('The sync folder has been changed.');
  await extension.configure({ sync_dir: computer.root });
  expect(extension.status.syncFolder).toBe(computer.root);
  await extension.configure({ sync_dir: null });
  expect(extension.status.syncFolder).toBeNull();
});

test('the folder services of Linux, macOS and Windows are offered where they exist, one with a library first', async () => {
  const { computer, extension } = await syncingHost();
  const home = computer.env.HOME;
  const iCloud = 'Library/Mobile Documents/com~apple~CloudDocs';
  const folders = [
    '.dropbox',
    '.config/syncthing',
    'Moved box',
    'R&D',
    'OneDrive - Uni',
    'OneDrivers',
    `${iCloud}/ARGUS/${LAPTOP}`,
  ];
  for (const name of folders) mkdirSync(join(home, name), { recursive: true });
  symlinkSync(join(home, 'Moved box'), join(home, 'Dropbox'));
  writeFileSync(join(home, '.dropbox/info.json'), JSON.stringify({ personal: { path: join(home, 'Moved box') } }));
  const config = '<folder id="a" label="" path="~/R&amp;D"><folder id="b" path="~/gone"><folder id="" path="~">';
  writeFileSync(join(home, '.config/syncthing/config.xml'), config);
  expect(await extension.link.call('usualSyncFolders')).toEqual([
    { service: 'iCloud Drive', path: join(home, iCloud, 'ARGUS'), holdsLibrary: true },
    { service: 'Dropbox', path: join(home, 'Moved box/ARGUS'), holdsLibrary: false },
    { service: 'OneDrive', path: join(home, 'OneDrive - Uni/ARGUS'), holdsLibrary: false },
    { service: 'Syncthing', path: join(home, 'R&D/ARGUS'), holdsLibrary: false },
  ]);
});

test('a path is taken as a terminal or a file manager copies it', async () => {
  const { computer, extension } = await syncingHost();
  const home = computer.env.HOME;
  mkdirSync(home, { recursive: true });
  for (const typed of [
    '~/My sync/',
    ` "${home}/My sync" `,
    `'${home}/My sync/'`,
    '~/My\\ sync',
    `file://${home}/My%20sync`,
  ])
    expect(await extension.link.call('prepareSyncFolder', typed)).toBe(join(home, 'My sync'));
  expect(readdirSync(join(home, 'My sync'))).toEqual([]);
  await expect(extension.link.call('prepareSyncFolder', '""')).rejects.toThrow('whole path');
});
