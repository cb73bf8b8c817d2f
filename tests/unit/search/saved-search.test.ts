import { beforeEach, expect, test } from 'vitest';
import { deleteCaptures } from '@/lib/capture/store/captures';
import { loadSearch, SearchFollower } from '@/lib/search/store/search-follower';
import { currentRevision } from '@/lib/store/change-feed';
import { emptyTrash } from '@/lib/store/trash';
import { captureText, freshLibrary, run } from '../../support/library';

let secret: { id: string };

beforeEach(async () => {
  await freshLibrary();
  secret = await captureText('A zeppelin.');
  await captureText('A nap.');
});

async function caughtUp(follower = undefined) {
  const started = follower ?? new SearchFollower();
  if (!follower) await started.open();
  await started.catchUp(() => undefined);
  return started;
}

const total = ({ index }, text) => index.search({ text, filter: {}, limit: 1 }).total;

test('the next start takes up the saved index, and then the changes since', async () => {
  await (await caughtUp()).save();
  await captureText('A later nap.');
  const next = new SearchFollower();
  await next.open();
  expect(total(next, '"nap"')).toBe(1);
  expect(total(await caughtUp(next), '"nap"')).toBe(2);
  await next.rebuild();
  expect(await loadSearch()).toBeUndefined();
  expect(total(await caughtUp(next), '"nap"')).toBe(2);
});

test('words emptied from the trash leave the saved index, also one that is saved late', async () => {
  const [early, late, following] = [await caughtUp(), await caughtUp(), await caughtUp()];
  await early.save();
  expect((await loadSearch()).index.tape.keys).toContain('zeppelin');

  await run(deleteCaptures([secret.id]));
  await emptyTrash(await currentRevision());
  expect(await loadSearch()).toBeUndefined();
  await late.save();
  expect(await loadSearch()).toBeUndefined();
  await (await caughtUp(following)).save();
  expect((await loadSearch()).index.tape.keys).not.toContain('zeppelin');
});
