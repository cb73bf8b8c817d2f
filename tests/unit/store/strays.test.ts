import { beforeEach, expect, test, vi } from 'vitest';
import { deleteCaptures } from '@/lib/capture/store/captures';
import { recordChecks } from '@/lib/capture/store/drifts';
import { recordMove } from '@/lib/capture/store/moved-pages';
import { createStraySweeper } from '@/lib/capture/store/strays';
import { database } from '@/lib/store/database';
import { captureText, freshLibrary, run } from '../../support/library';

beforeEach(freshLibrary);

const drift = (captureId) => ({ captureId, state: 'changed', text: 'Other words.' });
const kept = () =>
  Promise.all([database.drifts, database.movedPages].map((table) => table.toCollection().primaryKeys()));

test('drifts and moves go with their captures, and a new capture makes nobody look for them', async () => {
  const naps = await captureText('Naps help.', { url: 'https://example.org/naps' });
  const tea = await captureText('Tea does not.', { url: 'https://example.org/tea' });
  const gone = Array.from({ length: 250 }, (_, number) => `cap_${number}`);
  await recordChecks([naps.id, tea.id, ...gone].map(drift), naps.createdAt);
  for (const { pageKey } of [naps, tea]) await recordMove({ from: pageKey, to: 'https://example.org/new' });
  const sweep = createStraySweeper();
  await sweep();
  expect(await kept()).toEqual([[naps.id, tea.id].sort(), [naps.pageKey, tea.pageKey]]);

  await captureText('Sleep matters.', { url: 'https://example.org/sleep' });
  const looking = vi.spyOn(database.drifts, 'toCollection');
  await sweep();
  expect(looking).not.toHaveBeenCalled();

  await run(deleteCaptures([naps.id]));
  await sweep();
  expect(await kept()).toEqual([[tea.id], [tea.pageKey]]);
});
