import { beforeEach, expect, test } from 'vitest';
import { documentOf, put } from '@/lib/argument/board/document';
import { editBoard } from '@/lib/argument/store/board';
import { rewordClaim, startClaim } from '@/lib/argument/store/claims';
import { database } from '@/lib/store/database';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { freshLibrary, run } from '../../support/library';

beforeEach(freshLibrary);

async function addNode(fields) {
  const { id: sessionId, createdAt } = await database.sessions.toCollection().first();
  const node = { id: 'node_a', sessionId, kind: 'warrant', fields, x: 0, y: 0, createdAt };
  await run(editBoard({ label: 'Add', changes: [put('boardNodes', node)] }));
  return node;
}

test('a board that has not heard of new words yet moves and edits a node without losing them', async () => {
  const node = await addNode({ text: 'Recall measures memory.' });
  const claim = await run(startClaim('claim_a', 'Naps help.'));
  const seen = documentOf(await readSessionContents(node.sessionId));
  const typed = { ...node, fields: { text: 'Recall measures memory well.', answer: 'Yes.' } };
  await run(editBoard({ label: 'Edit node', changes: [put('boardNodes', typed)] }));
  await run(rewordClaim('claim_a', 'Naps help adults.'));

  const changes = [put('boardNodes', { ...node, x: 50 }), put('claims', { ...claim, text: 'Naps often help.' })];
  await run(editBoard({ label: 'Edit', changes }, seen));
  expect(await database.boardNodes.get('node_a')).toMatchObject({ x: 50, fields: typed.fields });
  expect((await database.claims.get('claim_a')).text).toBe('Naps often help adults.');
});
