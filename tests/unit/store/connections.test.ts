import { beforeEach, expect, test } from 'vitest';
import { changeRelation, connect, reverseConnection } from '@/lib/argument/store/connections';
import { undo } from '@/lib/store/history';
import { connectionsOf } from '@/lib/store/queries/connections';
import { captureText, freshLibrary, run } from '../../support/library';

beforeEach(freshLibrary);

test('an edit that repeats another connection leaves one, and Undo brings back both', async () => {
  const [{ id: fromId }, { id: toId }] = [await captureText('One.'), await captureText('Two.')];
  const relations = async () =>
    (await connectionsOf(fromId)).map(({ connection }) => connection.label ?? connection.relationship);
  await run(connect({ fromId, toId, relationship: 'supports' }));
  const { id } = await run(connect({ fromId: toId, toId: fromId, relationship: 'custom', label: 'echoes' }));

  await run(changeRelation(id, { relationship: 'supports' }));
  expect(await relations()).toEqual(['supports', 'supports']);
  await run(reverseConnection(id));
  expect(await relations()).toEqual(['supports']);
  await undo();
  await undo();
  expect(await relations()).toEqual(['supports', 'echoes']);
});
