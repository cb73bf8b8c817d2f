import { expect, test } from 'vitest';
import { commit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { freshLibrary } from '../../support/library';

test('no other table is written while a commit is writing, which a killed Chromium would not survive', async () => {
  await freshLibrary();
  const order = [];
  let begin;
  const begun = new Promise((resolve) => (begin = resolve));
  const committing = commit({
    async run({ tables }) {
      begin();
      for (let read = 0; read < 20; read += 1) await tables.sessions.toArray();
      order.push('commit');
    },
  });
  await begun;
  await database.verifiedSources.put({ id: 'src_1' }).then(() => order.push('other'));
  await committing;
  expect(order).toEqual(['commit', 'other']);
});
