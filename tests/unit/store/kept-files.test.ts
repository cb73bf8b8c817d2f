import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { deleteCaptures } from '@/lib/capture/store/captures';
import { deleteCopies } from '@/lib/documents/files/store/kept-copies';
import { keepPdf, listKeptPdfs, moveEarlierPdfs, requireKeptPdf } from '@/lib/documents/pdf/store/kept-pdfs';
import { FILE_PART_BYTES } from '@/lib/model/limits';
import { currentRevision } from '@/lib/store/change-feed';
import { database } from '@/lib/store/database';
import { undo } from '@/lib/store/history';
import { dropIfDamaged, inParts, storeFile } from '@/lib/store/kept-files';
import { emptyTrash } from '@/lib/store/trash';
import { finishUpgrade } from '@/lib/store/upgrade';
import { writeBackup } from '@/lib/sync/store/backup';
import { restoreBackup } from '@/lib/sync/store/restore-backup';
import {
  bytesOfLength,
  captureFromPdf,
  earlierLibrary,
  freshLibrary,
  keepBytes,
  keptHash,
  pdfToKeep,
  run,
} from '../../support/library';
import { brokenRules } from '../../support/rules';
import { fixturePath, rowsOf, storedDatabase } from '../../support/versions';

beforeEach(freshLibrary);

const LARGE = bytesOfLength(FILE_PART_BYTES * 2.5);
const { hash } = pdfToKeep(LARGE);
const silently = () => {};
const earlierPdf = (content) => ({
  ...{ fingerprint: pdfToKeep(content).hash, url: 'https://example.org/a.pdf', name: 'a.pdf', title: 'On naps' },
  keptAt: '2026-05-01T00:00:00.000Z',
});

test('a kept PDF is tied to its source, and its bytes stay until the trash is emptied', async () => {
  const { sourceId } = await captureFromPdf(LARGE);
  await keepBytes(LARGE);
  await keepBytes(LARGE);
  expect(await listKeptPdfs()).toMatchObject([{ id: `copy_${hash}`, sourceId, isHere: true }]);
  await run(deleteCopies([`copy_${hash}`]));
  await expect(requireKeptPdf(hash, 'Deleted')).rejects.toThrow('Deleted');
  await undo();
  await emptyTrash(await currentRevision());
  expect(await keptHash(hash)).toBe(hash);
  await run(deleteCopies([`copy_${hash}`]));
  await emptyTrash(await currentRevision());
  expect([await database.files.count(), await database.fileParts.count()]).toEqual([0, 0]);
  expect(await storeFile(hash, inParts(new Blob([LARGE])))).toBe('unwanted');
  await keepBytes(LARGE);
  expect([await keptHash(hash), await brokenRules()]).toEqual([hash, []]);
});

test('a copy is erased with its source’s last capture', async () => {
  const { id } = await captureFromPdf(LARGE);
  await keepBytes(LARGE);
  await run(deleteCaptures([id]));
  expect(await keptHash(hash)).toBe(hash);
  await emptyTrash(await currentRevision());
  for (const table of ['sources', 'copies', 'fileParts']) expect(await database[table].count()).toBe(0);
});

test.each([
  ['too few', LARGE.subarray(1)],
  ['too many', Buffer.concat([LARGE, Buffer.of(0)])],
  ['of another hash', Buffer.from(LARGE).fill(0, 9, 19)],
])('bytes that are %s are not kept, and the PDF says that it has not arrived', async (_, bytes) => {
  await expect(keepPdf(pdfToKeep(LARGE), inParts(new Blob([bytes])))).rejects.toThrow('has changed');
  await expect(requireKeptPdf(hash, '')).rejects.toThrow('has not arrived');
  expect(await database.fileParts.count()).toBe(0);
  await keepBytes(LARGE);
  expect(await keptHash(hash)).toBe(hash);
});

test('a file that the browser has damaged is awaited again', async () => {
  await keepBytes(LARGE);
  await dropIfDamaged(hash);
  expect(await listKeptPdfs()).toMatchObject([{ isHere: true }]);
  await database.fileParts.put({ hash, offset: 0, content: new Blob(['Other']) });
  await dropIfDamaged(hash);
  expect(await listKeptPdfs()).toMatchObject([{ isHere: false }]);
});

test.each([1, 2, 3])(
  'the PDFs of version %i open at every moment of a move that is cut off after each write',
  async (version) => {
    const contents = [LARGE, bytesOfLength(10)];
    const stored = storedDatabase(version);
    const [source] = rowsOf(stored, 'sources');
    source.keys.push(`fingerprint:${hash}`);
    rowsOf(stored, 'keptPdfs').push(...contents.map((bytes) => ({ ...earlierPdf(bytes), content: new Blob([bytes]) })));
    await earlierLibrary(stored);
    await finishUpgrade();

    vi.spyOn(console, 'error').mockImplementation(silently);
    let attempts = 0;
    for (; (await database.keptPdfs.count()) > 0; attempts += 1) {
      let writesLeft = attempts;
      const spies = ['put', 'delete'].map((method) => {
        const write = IDBObjectStore.prototype[method];
        return vi.spyOn(IDBObjectStore.prototype, method).mockImplementation(function (...values) {
          if (writesLeft-- <= 0) throw new Error('Killed');
          return write.apply(this, values);
        });
      });
      await moveEarlierPdfs().catch(silently);
      for (const spy of spies) spy.mockRestore();
      for (const bytes of contents) expect(await keptHash(pdfToKeep(bytes).hash)).toBe(pdfToKeep(bytes).hash);
    }
    expect(attempts).toBeGreaterThan(6);
    const copies = await listKeptPdfs();
    expect(copies.find((copy) => copy.hash === hash)).toMatchObject({
      sourceId: source.id,
      createdAt: earlierPdf(LARGE).keptAt,
    });
    expect([copies.length, await database.fileParts.count(), await brokenRules()]).toEqual([2, 4, []]);
  },
);

test('a backup holds files of any length, those in the trash too', async () => {
  const near = (parts) => fc.integer({ min: -2, max: 2 }).map((more) => Math.max(1, parts * FILE_PART_BYTES + more));
  const property = fc.asyncProperty(
    fc.uniqueArray(fc.oneof(near(0), near(1), near(2)), { minLength: 1, maxLength: 3 }),
    async (lengths) => {
      await freshLibrary();
      const hashes = [];
      for (const length of lengths) hashes.push(await keepBytes(bytesOfLength(length)));
      await run(deleteCopies([`copy_${hashes[0]}`]));
      const backup = await writeBackup(silently);
      await freshLibrary();
      expect(await restoreBackup(backup, silently)).toMatchObject({ pdfs: lengths.length, damagedFiles: 0 });
      for (const each of hashes) expect(await keptHash(each)).toBe(each);
      expect((await restoreBackup(backup, silently)).pdfs).toBe(0);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 5 });
});

test('a backup that is cancelled among its files ends with that reason', async () => {
  await keepBytes(LARGE);
  const shares = [];
  const cancelling = (share) => {
    if (shares.push(share) > 2) throw new Error('Cancelled');
  };
  await expect(writeBackup(cancelling)).rejects.toThrow('Cancelled');
  expect(shares.at(-1)).toBeCloseTo(0.8);
});

test.each(['AAAA', '!!!!'])(
  'a file in a backup with the letters %s in place of its own costs only itself',
  async (letters) => {
    await captureFromPdf(LARGE);
    await keepBytes(LARGE);
    const backup = (await (await writeBackup(silently)).text()).replace(/"base64":"..../, `"base64":"${letters}`);
    await freshLibrary();
    expect(await restoreBackup(new Blob([backup]), silently)).toMatchObject({
      added: { captures: 1 },
      pdfs: 0,
      damagedFiles: 1,
    });
    expect(await listKeptPdfs()).toMatchObject([{ isHere: false }]);
  },
);

test.each([1, 2, 3])('a PDF in a backup of version %i becomes a copy of its source', async (version) => {
  const lines = readFileSync(fixturePath(version, 'backup.argus.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const source = lines.find(({ table }) => table === 'sources').row;
  source.keys.push(`fingerprint:${hash}`);
  lines.at(-1).end.entries += 1;
  lines.splice(-1, 0, {
    pdf: { ...earlierPdf(LARGE), dataUrl: `data:application/pdf;base64,${LARGE.toString('base64')}` },
  });
  await restoreBackup(new Blob(lines.map((line) => `${JSON.stringify(line)}\n`)), silently);
  expect(await listKeptPdfs()).toMatchObject([{ sourceId: source.id, size: LARGE.length }]);
  expect(await keptHash(hash)).toBe(hash);
});
