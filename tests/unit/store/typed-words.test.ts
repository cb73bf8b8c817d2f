import { beforeEach, expect, test } from 'vitest';
import { documentOf, put } from '@/lib/argument/board/document';
import { editBoard, editBoardFromRows } from '@/lib/argument/store/board';
import { rewordClaim, startClaim } from '@/lib/argument/store/claims';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { deletePlace, mergePlace } from '@/lib/filing/store/filing';
import { commit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { redo, undo } from '@/lib/store/history';
import { currentFiling } from '@/lib/store/queries/filing';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { listTrash, restoreFromTrash, whereCapturesWent } from '@/lib/store/trash';
import { captureText, freshLibrary, run } from '../../support/library';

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

test('the last words of a closing board join those that were stored since it looked', async () => {
  const node = await addNode({ text: 'Recall measures memory.' });
  const typed = (text) => [put('boardNodes', { ...node, fields: { text } })];
  await run(editBoard({ label: 'Edit node', changes: typed('Recall measures memory well.') }));

  const edit = { label: 'Edit node', changes: typed('Free recall measures memory.') };
  await run(editBoardFromRows(node.sessionId, edit, [put('boardNodes', node)]));
  expect((await database.boardNodes.get('node_a')).fields.text).toBe('Free recall measures memory well.');
});

async function undoneWords(groupId?) {
  let taken: string | undefined;
  await undo(groupId, (words) => (taken = words));
  return taken;
}

test('words that Undo takes from a note are quoted, and outlast the end of Redo', async () => {
  const subject = { captureId: (await captureText('Naps help.')).id };
  await run(setPrivateNote('note_1', subject, 'Check'));
  for (const text of ['Check the', 'Check the sample size'])
    await commit(setPrivateNote('note_1', subject, text), 'step_visit');
  expect(await undoneWords()).toBe('the sample size');
  await captureText('Naps harm.');

  const [entry, ...others] = await listTrash([], 10);
  expect(others).toEqual([]);
  await run(restoreFromTrash(entry.table, entry.id));
  expect((await database.privateNotes.toArray()).map(({ text }) => text)).toEqual(['Check', 'Check the sample size']);
});

test('Redo takes the copy out of the trash, and undoing a deletion of words makes none', async () => {
  await run(startClaim('claim_a', 'Naps help.'));
  await run(rewordClaim('claim_a', 'Naps help adults.'));
  expect(await undoneWords()).toBe('adults');
  await redo();
  expect(await listTrash([], 10)).toEqual([]);
  await run(rewordClaim('claim_a', 'Naps.'));
  expect(await undoneWords()).toBeUndefined();
  expect(await listTrash([], 10)).toEqual([]);
});

test('undoing an earlier step keeps what was typed on a node since', async () => {
  const node = await addNode({});
  const type = (text) =>
    commit(editBoard({ label: 'Edit node', changes: [put('boardNodes', { ...node, fields: { text } })] }));
  const { groupId } = await type('Recall');
  await type('Recall measures memory');
  expect(await undoneWords(groupId)).toBe('Recall measures memory');
  const [entry] = await listTrash([], 10);
  await run(restoreFromTrash(entry.table, entry.id));
  expect(await database.boardNodes.get(entry.id)).toMatchObject({
    kind: 'warrant',
    fields: { text: 'Recall measures memory' },
  });
});

test('a theme in the trash knows where its captures went, also after Undo and Redo', async () => {
  await captureText('Naps help.');
  const {
    themes: [first, second],
    session,
  } = await currentFiling();
  await run(mergePlace('themes', first.id, second.id));
  await undo();
  await redo();
  const [entry] = await listTrash(['themes'], 10);
  expect(await whereCapturesWent(entry)).toEqual({ name: second.name, isDeleted: false });

  await run({
    run: (changes) => changes.put('themes', { id: 'theme_c', sessionId: session.id, name: 'Third', order: 9 }),
  });
  await run(deletePlace('themes', second.id));
  expect(await whereCapturesWent(entry)).toEqual({ name: second.name, isDeleted: true });
});
