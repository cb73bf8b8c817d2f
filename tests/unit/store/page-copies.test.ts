import { beforeEach, expect, test, vi } from 'vitest';
import { deleteCaptures } from '@/lib/capture/store/captures';
import { deleteCopies, overviewOfCopies } from '@/lib/documents/files/store/kept-copies';
import { countTries, HAS_FAILED, keepText, unreadCopies } from '@/lib/documents/files/store/kept-texts';
import { listKeptPdfs } from '@/lib/documents/pdf/store/kept-pdfs';
import {
  addPageCopy,
  giveUpUnfinishedCopies,
  missingCopiesOf,
  noteMissingCopy,
} from '@/lib/documents/web/store/page-copies';
import { now } from '@/lib/model/time';
import { splitSource } from '@/lib/sources/store/split-source';
import { currentRevision } from '@/lib/store/change-feed';
import { database } from '@/lib/store/database';
import { redo, undo } from '@/lib/store/history';
import { copyOfSource } from '@/lib/store/queries/sources';
import { emptyTrash } from '@/lib/store/trash';
import { writeBackup } from '@/lib/sync/store/backup';
import { restoreBackup } from '@/lib/sync/store/restore-backup';
import { captureText, freshLibrary, keepBytes, keptHash, pdfToKeep, run } from '../../support/library';
import { asPage, quoteFrom } from '../../support/works';

beforeEach(freshLibrary);

const wordsOf = (text) => ({ text, places: [{ start: 0, locator: { kind: 'web' } }] });

async function copyFor({ id, url, text }) {
  const bytes = Buffer.from(`<article>${text}</article>`);
  const step = (await database.history.toArray()).find(({ captureId }) => captureId === id);
  const page = { bytes, hash: pdfToKeep(bytes).hash, url, title: 'On naps', createdAt: now() };
  const copy = await run(addPageCopy(page, [{ id, groupId: step?.groupId }]));
  if (copy) await keepText(copy, wordsOf(text));
  return copy;
}

const counts = () => Promise.all([database.copies.count(), database.texts.count()]);

test('a copy and its text are undone and redone with their capture, and an earlier copy stays', async () => {
  await copyFor(await captureText('Naps help.'));
  await copyFor(await captureText('Naps help a little.'));
  for (const [step, left] of [
    [undo, 1],
    [undo, 0],
    [redo, 1],
    [redo, 2],
  ]) {
    expect(await step()).toBe('Capture');
    expect(await counts()).toEqual([left, left]);
  }
});

test('a copy that a later capture relies on stays when its own capture is undone', async () => {
  const first = await captureText('Naps help.');
  const copy = await copyFor(first);
  await run({ run: (changes) => changes.update('copies', [copy.id], { createdAt: '2020-01-01T00:00:00.000Z' }) });
  await captureText('Naps help a little.');
  await undo((await database.history.where({ captureId: first.id }).first()).groupId);
  expect([await database.captures.count(), ...(await counts())]).toEqual([1, 1, 1]);
});

test('a capture that is undone before its copy is ready gets none', async () => {
  const capture = await captureText('Naps help.');
  await undo();
  expect(await copyFor(capture)).toBeUndefined();
  expect(await database.fileParts.count()).toBe(0);
});

test('on a full disk the capture stays, no half of a copy does, and the cause is named', async () => {
  const capture = await captureText('Naps help.');
  const full = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('Full', 'QuotaExceededError');
  });
  await expect(copyFor(capture).finally(() => full.mockRestore())).rejects.toThrow('no room left');
  expect([await database.captures.count(), await counts()]).toEqual([1, [0, 0]]);
});

test('a copy that a stopped worker left unfinished says so, until its source is erased', async () => {
  const { id, sourceId, url } = await captureText('Naps help.');
  await noteMissingCopy(sourceId, url);
  expect(await missingCopiesOf(sourceId)).toEqual([]);
  await giveUpUnfinishedCopies('9999', 'Stopped.');
  expect(await missingCopiesOf(sourceId)).toMatchObject([{ url, problem: 'Stopped.' }]);
  await run(deleteCaptures([id]));
  await emptyTrash(await currentRevision());
  expect(await database.missingCopies.count()).toBe(0);
});

test('splitting a source takes the copies of that address along', async () => {
  const work = { DOI: '10.1234/naps' };
  const [staying, leaving] = [await quoteFrom(asPage(work)), await quoteFrom(asPage(work, 'https://mirror.test/naps'))];
  const copies = [await copyFor(staying), await copyFor(leaving)];
  await run(splitSource(staying.sourceId, leaving.url, 'src_parted'));
  const rows = await database.copies.bulkGet(copies.map(({ id }) => id));
  expect(rows.map(({ sourceId }) => sourceId)).toEqual([staying.sourceId, 'src_parted']);
});

test('a page is no PDF: it is not listed as one, and stays in a backup without them, with its text', async () => {
  const copy = await copyFor(await captureText('Naps help.'));
  const pdf = await keepBytes(Buffer.from('%PDF-1.7'));
  expect((await listKeptPdfs()).map(({ hash }) => hash)).toEqual([pdf]);
  expect(await copyOfSource(copy.sourceId)).toBeUndefined();
  expect(await overviewOfCopies()).toMatchObject({ sites: [{ site: 'example.org', bytes: copy.size }], unread: 1 });

  const [text] = await database.texts.toArray();
  const backup = await writeBackup(() => {}, { withPdfs: false });
  await freshLibrary();
  expect(await restoreBackup(backup, () => {})).toMatchObject({ pdfs: 0 });
  expect(await Promise.all([copy.hash, text.hash, pdf].map(keptHash))).toEqual([copy.hash, text.hash, undefined]);

  await run(deleteCopies([copy.id]));
  await emptyTrash(await currentRevision());
  expect(await database.fileParts.count()).toBe(0);
});

test('a copy is unread until its text has arrived, and a failed reading is tried again later', async () => {
  await keepBytes(Buffer.from('%PDF-1.7'));
  const [copy] = await unreadCopies();
  await keepText(copy, wordsOf('Naps help.'));
  expect(await unreadCopies()).toEqual([]);
  await database.files.delete((await database.texts.toArray())[0].hash);
  expect(await unreadCopies()).toMatchObject([{ id: copy.id, tries: 0 }]);
  await countTries(copy.id, 4);
  await keepText(copy, wordsOf(''), HAS_FAILED);
  const [{ id, dueAt }] = await unreadCopies();
  expect([id, dueAt > Date.now() + 3_600_000]).toEqual([copy.id, true]);
});
