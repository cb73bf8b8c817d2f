import { expect, test } from 'vitest';
import { commit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { freshLibrary } from '../../support/library';

test('no other table is written while a commit is writing, which a killed Chromium would not survive', async () => {
  await freshLibrary();
  const order = [];
  await Promise.all([
    commit({
      async run({ tables }) {
        for (let read = 0; read < 20; read += 1) await tables.sessions.toArray();
        order.push('commit');
      },
    }),
    database.transaction('rw', database.verifiedSources, async () => {
      await database.verifiedSources.put({ id: 'src_1' });
      order.push('other');
    }),
  ]);
  expect(order).toEqual(['commit', 'other']);
});
