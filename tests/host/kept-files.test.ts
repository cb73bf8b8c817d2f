// The real store on one side, the built host on the other, and a folder that people and services treat badly.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { deleteCopies } from '@/lib/documents/files/store/kept-copies';
import { addCopy, listKeptPdfs } from '@/lib/documents/pdf/store/kept-pdfs';
import { FILE_PART_BYTES } from '@/lib/model/limits';
import { now } from '@/lib/model/time';
import { database } from '@/lib/store/database';
import { emptyTrash } from '@/lib/store/trash';
import { exchangeFiles } from '@/lib/sync/store/exchange-files';
import { bytesOfLength, freshLibrary, keepBytes, keptHash, pdfToKeep, run } from '../support/library';
import { installedHost } from './installed-host';
import { connectExtension } from './stand-in-extension';

beforeEach(freshLibrary);

const PDF = bytesOfLength(FILE_PART_BYTES * 2.5);
const DECAYED = Buffer.from(PDF).fill(0, 9, 19);
const { hash, size } = pdfToKeep(PDF);

const countAwaitedFiles = async () => (await listKeptPdfs()).filter(({ isHere }) => !isHere).length;

async function open(where, options = {}) {
  const computer = await installedHost({ sync_dir: 'shared' });
  const syncFolder = join(computer.home, 'shared');
  mkdirSync(syncFolder);
  const host = await connectExtension(computer, options);
  const [at, root, otherId] =
    where === 'mirror'
      ? [{ ownerId: host.library.id }, join(computer.home, 'sessions'), 'library_earlier']
      : [{ syncFolder, ownerId: 'computer_aaaaaaaaaaaa' }, syncFolder, 'computer_bbbbbbbbbbbb'];
  const [own, other] = [at.ownerId, otherId].map((id) => join(root, id, 'files'));
  mkdirSync(other, { recursive: true });
  const ownFiles = () =>
    Object.fromEntries(
      (existsSync(own) ? readdirSync(own) : []).map((name) => [name, pdfToKeep(readFileSync(join(own, name))).hash]),
    );
  return { host, at, root, own, other, ownFiles, round: () => exchangeFiles(host.link, at) };
}

describe.each(['mirror', 'synced folder'])('in the %s', (where) => {
  test('a file is written, and again once it is damaged, cut short or gone', async () => {
    const { own, ownFiles, round } = await open(where);
    await keepBytes(PDF);
    for (const harm of [
      () => {},
      () => writeFileSync(join(own, hash), DECAYED),
      () => writeFileSync(join(own, hash), PDF.subarray(0, 99)),
      () => rmSync(own, { recursive: true }),
      () => writeFileSync(join(own, '~argus-left.tmp'), 'Of a host that was killed'),
    ]) {
      harm();
      await round();
      expect(ownFiles()).toEqual({ [hash]: hash });
    }
  });

  test('an awaited file is fetched only once it is whole, under any name', async () => {
    const { other, round } = await open(where);
    await run(addCopy(pdfToKeep(PDF)));
    writeFileSync(join(other, `.${hash}.icloud`), 'bplist00');
    writeFileSync(join(other, `.syncthing.${hash}.tmp`), PDF);
    symlinkSync(join(other, `.syncthing.${hash}.tmp`), join(other, `${hash} link`));
    for (const bytes of [Buffer.of(), PDF.subarray(0, FILE_PART_BYTES), DECAYED]) {
      writeFileSync(join(other, hash), bytes);
      await round();
      expect([await countAwaitedFiles(), await database.fileParts.count()]).toEqual([1, 0]);
    }
    writeFileSync(join(other, `${hash} (Ann’s conflicted copy 2026-05-01)`), PDF);
    await round();
    expect([await countAwaitedFiles(), await keptHash(hash)]).toEqual([0, hash]);
  });

  test('a file goes once its row is erased, and stays while that is in the trash or has not arrived', async () => {
    const { own, other, ownFiles, round } = await open(where);
    const early = bytesOfLength(50);
    await keepBytes(PDF);
    await round();
    writeFileSync(join(own, pdfToKeep(early).hash), early);
    for (const path of [join(own, `${hash} 2`), join(other, hash)]) writeFileSync(path, PDF);
    await run(deleteCopies([`copy_${hash}`]));
    await round();
    expect(Object.keys(ownFiles())).toHaveLength(3);
    await emptyTrash(now());
    await round();
    expect([Object.keys(ownFiles()), readdirSync(other)]).toEqual([[pdfToKeep(early).hash], [hash]]);
  });

  test('what the browser has damaged is never written, and is fetched again', async () => {
    const { other, ownFiles, round } = await open(where);
    await keepBytes(PDF);
    await database.fileParts.put({ hash, offset: 0, content: new Blob([DECAYED.subarray(0, FILE_PART_BYTES)]) });
    await round();
    expect([ownFiles(), await countAwaitedFiles()]).toEqual([{}, 1]);
    writeFileSync(join(other, hash), PDF);
    await round();
    expect(await keptHash(hash)).toBe(hash);
  });

  test('a disk with no room is said, leaves no part behind, and keeps no file from arriving', async () => {
    const { host, other, ownFiles, round } = await open(where, { shell: 'ulimit -f 3000' });
    const awaited = bytesOfLength(50);
    await keepBytes(PDF);
    await run(addCopy(pdfToKeep(awaited)));
    writeFileSync(join(other, pdfToKeep(awaited).hash), awaited);
    await expect(round()).rejects.toThrow(where === 'mirror' ? 'EFBIG' : 'is full');
    expect([ownFiles(), await countAwaitedFiles()]).toEqual([{}, 0]);
    if (where === 'mirror') expect(host.problems('mirror')).toMatchObject([{ message: /is full/ }]);
  });

  test('parts out of order, another owner and a path for a name are refused', async () => {
    const { host, at, ownFiles } = await open(where);
    const write = (part) => host.link.call('writeFilePart', { at, hash, size, offset: 0, base64: 'AAAA', ...part });
    await expect(write({ offset: 3 })).rejects.toThrow('went missing');
    await expect(write({ hash: '../library.jsonl' })).rejects.toThrow('hash');
    await expect(write({ at: { ...at, ownerId: '..' } })).rejects.toThrow(/Open a library|not the id/);
    expect(await write({ size: 3 })).toEqual({ isDamaged: true });
    expect(ownFiles()).toEqual({});
  });
});

test.each([
  ['whole', hash, PDF, false],
  ['as a placeholder', `.${hash}.icloud`, 'bplist00', false],
  ['damaged', hash, DECAYED, true],
])(
  'a file that another computer has %s is written to the synced folder only if it must be',
  async (_, name, bytes, isWritten) => {
    const { other, ownFiles, round } = await open('synced folder');
    await keepBytes(PDF);
    writeFileSync(join(other, name), bytes);
    await round();
    expect(ownFiles()).toEqual(isWritten ? { [hash]: hash } : {});
  },
);

test('a synced folder that is missing is not made', async () => {
  const { root, round } = await open('synced folder');
  await keepBytes(PDF);
  rmSync(root, { recursive: true });
  await expect(round()).rejects.toThrow('is missing');
  expect(existsSync(root)).toBe(false);
});
