import { beforeEach, expect, test } from 'vitest';
import { deleteCaptures } from '@/lib/capture/store/captures';
import { editTags, removeTagEverywhere } from '@/lib/filing/store/tags';
import { database } from '@/lib/store/database';
import { writeBackup } from '@/lib/sync/store/backup';
import { listConflicts } from '@/lib/sync/store/conflicts';
import { restoreBackup } from '@/lib/sync/store/restore-backup';
import { differences, meet, someComputers } from '../../support/computers';
import { captureText, run } from '../../support/library';

let [laptop, desktop, capture] = [];
const edit = (computer, tags) => computer.does(() => run(editTags('captures', [capture.id], tags)));

async function agreed(table) {
  await meet(laptop, desktop);
  expect(await differences(laptop, desktop)).toEqual([]);
  expect(await desktop.does(listConflicts)).toEqual([]);
  return (await desktop.does(() => database[table].toArray())).map(({ tags }) => tags);
}

beforeEach(async () => {
  [laptop, desktop] = await someComputers('Laptop', 'Desktop');
  capture = await laptop.does(() => captureText('Naps help.'));
  await edit(laptop, { add: ['old'] });
  await meet(laptop, desktop);
});

test('the tags that two computers add are all kept, and one that either removed stays removed', async () => {
  await edit(laptop, { add: ['method', 'sleep'], remove: ['old'] });
  await edit(desktop, { add: ['doubtful', 'Sleep'] });
  expect(await agreed('captures')).toEqual([['doubtful', 'method', expect.stringMatching(/^sleep$/i)]]);
});

test('an earlier backup does not bring back a removed tag', async () => {
  const backup = await laptop.does(() => writeBackup(() => {}));
  await edit(laptop, { remove: ['old'] });
  await laptop.does(() => restoreBackup(backup, () => {}));
  expect(await agreed('captures')).toEqual([undefined]);
});

test('removing a tag everywhere does not bring back a capture that the other computer deleted', async () => {
  await laptop.does(() => run(deleteCaptures([capture.id])));
  await desktop.does(() => run(removeTagEverywhere('old')));
  expect(await agreed('captures')).toEqual([]);
});

test('a work that each computer found and tagged by itself becomes one source with both tags', async () => {
  for (const [computer, name] of [
    [laptop, 'tea'],
    [desktop, 'coffee'],
  ]) {
    const { sourceId } = await computer.does(() => captureText(name, { url: 'https://example.org/drinks' }));
    await computer.does(() => run(editTags('sources', [sourceId], { add: [name] })));
  }
  expect((await agreed('sources')).filter(Boolean)).toEqual([['coffee', 'tea']]);
});
