import { beforeEach, expect, test } from 'vitest';
import { deleteCaptures } from '@/lib/capture/store/captures';
import { pagesSince } from '@/lib/store/change-feed';
import { imageOf } from '@/lib/store/queries/images';
import { writeBackup } from '@/lib/sync/store/backup';
import { restoreBackup } from '@/lib/sync/store/restore-backup';
import { captureRegion, captureText, freshLibrary, liveRows, run } from '../../support/library';

const large = (letter) => `data:image/png;base64,${letter.repeat(1_500_000)}`;

beforeEach(freshLibrary);

test('regions come back from a backup with their pixels and notes', async () => {
  const first = await captureRegion({ dataUrl: large('A'), note: 'Figure 2' });
  await captureRegion();
  const before = await liveRows(['captures', 'images', 'privateNotes']);
  const backup = await writeBackup(() => {});
  await freshLibrary();
  await restoreBackup(backup, () => {});
  expect(await liveRows(['captures', 'images', 'privateNotes'])).toEqual(before);
  expect((await imageOf(first.id)).dataUrl).toBe(large('A'));
});

test('the change feed gives images a few at a time, in the trash too, and passes over no row', async () => {
  const regions = [];
  for (const letter of 'ABCDEFGH') {
    regions.push(await captureRegion({ dataUrl: large(letter) }));
    await captureText(`After ${letter}`);
  }
  await run(deleteCaptures(regions.slice(0, 4).map(({ id }) => id)));
  const pages = [];
  for await (const page of pagesSince(0)) pages.push(page);
  const counts = (name) => pages.map(({ changes }) => changes.filter(({ table }) => table === name).length);
  expect(Math.max(...counts('images'))).toBe(3);
  expect(counts('images').reduce((a, b) => a + b)).toBe(8);
  expect(counts('captures').reduce((a, b) => a + b)).toBe(16);
});

test.each(['https://example.org/pixel.png', 'data:image/svg+xml;base64,AAAA'])('%s is no image', async (dataUrl) => {
  await expect(captureRegion({ dataUrl })).rejects.toThrow('dataUrl');
  expect((await liveRows(['captures'])).captures).toEqual([]);
});
