import { readFileSync } from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { deleteCaptures } from '@/lib/capture/store/captures';
import { copyCaptures } from '@/lib/capture/store/copy-captures';
import { newSession } from '@/lib/filing/store/sessions';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { currentRevision, pagesSince, upgradeProgress } from '@/lib/store/change-feed';
import { onCommit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { erasedAmong } from '@/lib/store/kept-files';
import { currentFiling } from '@/lib/store/queries/filing';
import { pictureOf } from '@/lib/store/queries/images';
import { emptyTrash } from '@/lib/store/trash';
import { finishUpgrade } from '@/lib/store/upgrade';
import { writeBackup } from '@/lib/sync/store/backup';
import { restoreBackup } from '@/lib/sync/store/restore-backup';
import { captureRegion, earlierLibrary, freshLibrary, keptHash, liveRows, pdfToKeep, run } from '../../support/library';
import { brokenRules } from '../../support/rules';
import { addRows, fixturePath, rowsOf, storedDatabase } from '../../support/versions';

const large = (letter) => `data:image/png;base64,${letter.repeat(1_500_000)}`;

beforeEach(freshLibrary);

test('regions come back with their pixels and notes, also from a backup without the PDFs', async () => {
  const first = await captureRegion({ dataUrl: large('A'), note: 'Figure 2' });
  await captureRegion();
  const before = await liveRows(['captures', 'images', 'privateNotes']);
  const backup = await writeBackup(() => {}, { withPdfs: false });
  await freshLibrary();
  await restoreBackup(backup, () => {});
  expect(await liveRows(['captures', 'images', 'privateNotes'])).toEqual(before);
  expect((await pictureOf(first.id)).dataUrl).toBe(large('A'));
});

test('an image’s pixels are a kept file, which stays for as long as any image names it', async () => {
  const { id } = await captureRegion({ dataUrl: large('A') });
  const [{ file, dataUrl }] = await database.images.toArray();
  expect([dataUrl, await keptHash(file.hash)]).toEqual([undefined, file.hash]);
  await run(newSession('Other', DEFAULT_CONFIG));
  await copyCaptures([id], (await currentFiling()).session.id);
  const copy = await database.captures.filter((capture) => capture.id !== id).first();

  await run(deleteCaptures([id]));
  await emptyTrash(await currentRevision());
  await run(deleteCaptures([copy.id]));
  expect([await keptHash(file.hash), await erasedAmong([file.hash])]).toEqual([file.hash, []]);
  await emptyTrash(await currentRevision());
  expect([await database.fileParts.count(), await erasedAmong([file.hash])]).toEqual([0, [file.hash]]);
});

test('an image whose file has not arrived has its thumbnail', async () => {
  const { id } = await captureRegion();
  await database.files.clear();
  expect(await pictureOf(id)).toMatchObject({ dataUrl: undefined, thumbnail: expect.stringContaining('data:image') });
});

describe.each([1, 2, 3])('the images of version %i', (version) => {
  const LETTERS = [...'ABCDEF'];
  const trash = { at: '2026-05-01T00:00:00.000Z', listed: true };
  const captureIdsOf = (stored) => rowsOf(stored, 'captures').map(({ id }) => id);
  /** The last two are in the trash. */
  const earlierImages = (captureId) =>
    LETTERS.map((letter, index) => {
      const row = {
        id: `img_${letter}`,
        captureId,
        dataUrl: large(letter),
        thumbnail: 'data:image/webp;base64,AAAA',
        width: 1,
        height: 1,
      };
      return { table: 'images', id: row.id, row, ...(index > 3 && { trash }) };
    });

  async function expectPixels({ areMoved }) {
    for (const letter of LETTERS) {
      const id = `img_${letter}`;
      const { file, dataUrl } = (await database.images.get(id)) ?? (await database.removed.get(['images', id])).row;
      const { hash } = pdfToKeep(Buffer.from(large(letter).split(',')[1], 'base64'));
      if (areMoved || file) expect([dataUrl, await keptHash(file.hash)]).toEqual([undefined, hash]);
      else expect(dataUrl === large(letter)).toBe(true);
    }
  }

  async function earlierDatabase() {
    const stored = storedDatabase(version);
    const [captureId] = captureIdsOf(stored);
    for (const change of earlierImages(captureId)) {
      if (change.trash) addRows(stored, 'removed', [{ ...change, refersTo: [captureId], listedAt: trash.at }]);
      else addRows(stored, 'images', [change.row]);
    }
    await earlierLibrary(stored);
    return captureId;
  }

  test('keep their pixels through an upgrade that is cut off again and again, and a deletion meanwhile', async () => {
    const captureId = await earlierDatabase();
    const pages = [];
    for await (const { changes } of pagesSince(0)) pages.push(changes.filter(({ table }) => table === 'images').length);
    expect([Math.max(...pages), pages.reduce((a, b) => a + b)]).toEqual([3, LETTERS.length]);
    await run({ run: (changes) => changes.remove('images', ['img_B']) });

    let [commitsLeft, attempts] = [0, 0];
    onCommit(() => --commitsLeft === 0 && database.close());
    while ((await upgradeProgress()) !== undefined) {
      commitsLeft = 2 + attempts++;
      await finishUpgrade().catch(() => database.open());
      await expectPixels({ areMoved: false });
    }
    commitsLeft = 0;
    expect(attempts).toBeGreaterThan(2);
    await expectPixels({ areMoved: true });
    expect([(await pictureOf(captureId)).dataUrl === large('A'), await brokenRules()]).toEqual([true, []]);
  });

  test('come from a backup with their pixels, are the same as the upgraded ones, and bring back a lost file', async () => {
    const lines = readFileSync(fixturePath(version, 'backup.argus.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    lines.at(-1).end.entries += LETTERS.length;
    lines.splice(-1, 0, ...earlierImages(lines.find(({ table, trash }) => table === 'captures' && !trash).id));
    const backup = new Blob(lines.map((line) => `${JSON.stringify(line)}\n`));
    expect((await restoreBackup(backup, () => {})).added.images).toBe(4);
    await expectPixels({ areMoved: true });

    const before = await database.images.toArray();
    await Promise.all([database.files.clear(), database.fileParts.clear()]);
    expect(await restoreBackup(backup, () => {})).toMatchObject({ conflicts: 0, groupId: undefined });
    expect(await database.images.toArray()).toEqual(before);
    await expectPixels({ areMoved: true });
  });
});

test.each(['https://example.org/pixel.png', 'data:image/svg+xml;base64,AAAA'])('%s is no image', async (dataUrl) => {
  await expect(captureRegion({ dataUrl })).rejects.toThrow('dataUrl');
  expect((await liveRows(['captures'])).captures).toEqual([]);
});
