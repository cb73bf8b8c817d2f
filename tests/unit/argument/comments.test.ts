import { beforeEach, expect, test } from 'vitest';
import { notesToComments } from '@/lib/argument/store/comments';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { database } from '@/lib/store/database';
import { undo } from '@/lib/store/history';
import { captureText, freshLibrary, run } from '../../support/library';

beforeEach(freshLibrary);

const commentOn = async (id) => (await database.boardNodes.get(id))?.fields.comment;

test('notes become comments before the board was ever opened, after the comment that is there, in one step', async () => {
  await captureText('Naps help.');
  await captureText('Naps harm.');
  const [first, second] = await database.captures.toCollection().primaryKeys();
  await run(setPrivateNote('note_1', { captureId: first }, 'Small sample'));
  await run(notesToComments([first]));
  expect(await commentOn(first)).toBe('Small sample');

  await run(setPrivateNote('note_2', { captureId: first }, 'Not blinded'));
  await run(setPrivateNote('note_3', { captureId: second }, 'In mice'));
  await run(notesToComments([first, second]));
  expect([await commentOn(first), await commentOn(second)]).toEqual(['Small sample\n\nNot blinded', 'In mice']);
  expect(await database.privateNotes.count()).toBe(0);

  await undo();
  expect([await commentOn(first), await commentOn(second)]).toEqual(['Small sample', undefined]);
  expect((await database.privateNotes.toArray()).map(({ text }) => text)).toEqual(['Not blinded', 'In mice']);
});
