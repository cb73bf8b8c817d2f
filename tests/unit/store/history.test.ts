import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { connect } from '@/lib/argument/store/connections';
import { deleteCaptures, setFlag, setWeight } from '@/lib/capture/store/captures';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { addSampleSession, removeSampleSession } from '@/lib/exchange/store/sample';
import { deletePlace, mergePlace } from '@/lib/filing/store/filing';
import { addTheme } from '@/lib/filing/store/places';
import { TABLE_NAMES } from '@/lib/model/tables';
import { now } from '@/lib/model/time';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { currentRevision } from '@/lib/store/change-feed';
import { commit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { redo, undo } from '@/lib/store/history';
import { getCapture } from '@/lib/store/queries/captures';
import { currentFiling } from '@/lib/store/queries/filing';
import { emptyTrash, restoreFromTrash } from '@/lib/store/trash';
import { addSocketCapture } from '@/lib/sync/store/socket-capture';
import { captureText, freshLibrary, liveRows, run } from '../../support/library';
import { randomSteps, take, UNDOABLE } from '../../support/random-work';
import { brokenRules } from '../../support/rules';

beforeEach(freshLibrary);

/** Sources, the position and the places that the board gives to new cards are bookkeeping, which Undo passes over. */
async function research() {
  const rows = await liveRows(TABLE_NAMES.filter((table) => table !== 'sources' && table !== 'position'));
  return { ...rows, boardNodes: rows.boardNodes.filter(({ live, fields }) => !live || fields.comment) };
}

async function connectedPair() {
  const [first, second] = [await captureText('Naps help.'), await captureText('Naps harm.')];
  await run(connect({ fromId: first.id, toId: second.id, relationship: 'contradicts' }));
  await run(setPrivateNote('note_1', { captureId: first.id }, 'Check the sample.'));
  return [first.id, second.id];
}

test('undoing everything gives the library as it began, and redoing gives it as it ended', async () => {
  const property = fc.asyncProperty(randomSteps(UNDOABLE, 30), async (steps) => {
    await freshLibrary();
    const began = await research();
    for (const step of steps) await take(UNDOABLE, step);
    const ended = await research();
    while (await undo());
    expect(await research()).toEqual(began);
    while (await redo());
    expect(await research()).toEqual(ended);
  });
  await fc.assert(property, { seed: 4, numRuns: 15 });
});

test('undoing an earlier step keeps what was changed since', async () => {
  const { id } = await captureText('Naps help.');
  const { groupId } = await commit(setWeight([id], 'red'));
  await run(setFlag([id], true));
  await undo(groupId);
  expect(await getCapture(id)).toMatchObject({ weight: 'green', flagged: true });
});

test('a connection comes back from the trash once both its ends have, in any order', async () => {
  const [first, second] = await connectedPair();
  const whole = await research();
  await run(deleteCaptures([first]));
  await run(deleteCaptures([second]));
  await run(restoreFromTrash('captures', first));
  expect((await liveRows()).connections).toEqual([]);
  await run(restoreFromTrash('captures', second));
  expect(await research()).toEqual(whole);
});

test('a capture brings its deleted theme back with it', async () => {
  const [first] = await connectedPair();
  const whole = await research();
  await run(deleteCaptures([first]));
  await run(deletePlace('themes', (await currentFiling()).theme.id));
  await run(restoreFromTrash('captures', first));
  expect(await research()).toEqual(whole);
});

test('merging a theme loses no capture, and the last theme cannot be deleted', async () => {
  await connectedPair();
  const [from, into] = (await currentFiling()).themes;
  await run(mergePlace('themes', from.id, into.id));
  expect(await liveRows()).toMatchObject({ captures: [{ themeId: into.id }, { themeId: into.id }], connections: [{}] });
  await expect(run(deletePlace('themes', into.id))).rejects.toThrow('only theme');
});

test('after the trash is emptied, no table holds its words and Undo cannot bring them back', async () => {
  await run(deleteCaptures(await connectedPair()));
  await emptyTrash(await currentRevision());
  expect(await undo()).toBeUndefined();
  const everything = JSON.stringify(await Promise.all(database.tables.map((table) => table.toArray())));
  expect(everything).not.toMatch(/naps|sample/i);
});

test('history keeps the last 200 steps, however many commits one of them took', async () => {
  const { id } = await captureText('Naps help.');
  for (let count = 0; count < 210; count += 1) await commit(setFlag([id], count % 2 === 0), 'one long step');
  for (let count = 0; count < 199; count += 1) await run(setFlag([id], count % 2 === 0));
  let undone = 0;
  while (await undo()) undone += 1;
  expect([undone, (await getCapture(id)).flagged]).toEqual([200, false]);
});

test('Undo never takes the last theme of a session, nor the last subtopic of a theme', async () => {
  const send = (id, place) =>
    commit(addSocketCapture({ id, text: 'Naps help.', weight: 'green', timestamp: now(), ...place }, DEFAULT_CONFIG));
  const { themes } = await currentFiling();
  const withTheme = await send('cap_1', { theme: 'Sleep', subtopic: 'Memory' });
  for (const { id } of themes) await run(deletePlace('themes', id));
  await undo(withTheme.groupId);
  const activeFiling = await currentFiling();
  expect(activeFiling).toMatchObject({ themes: [{ name: 'Sleep' }], subtopics: [{ name: 'Memory' }] });

  const withSubtopic = await send('cap_2', { subtopic: 'Mood' });
  await run(deletePlace('subtopics', activeFiling.subtopic.id));
  await undo(withSubtopic.groupId);
  expect(await currentFiling()).toMatchObject({ subtopics: [{ name: 'Mood' }] });
  expect((await liveRows()).captures).toEqual([]);
});

test('a theme that comes back from the trash gives way to one that has taken its name', async () => {
  const { id, themeId } = await captureText('Naps help.');
  await run(deletePlace('themes', themeId));
  await run(addTheme('research', ['General']));
  await run(restoreFromTrash('captures', id));
  expect((await currentFiling()).themes.map(({ name }) => name)).toEqual(['Research 2', 'Uncategorized', 'research']);
});

test('a removed sample leaves nothing behind, and comes back from the trash whole with its sources', async () => {
  const before = await liveRows(['sessions', 'captures', 'sources', 'claims']);
  await run(addSampleSession);
  const [{ session }, whole] = [await currentFiling(), await research()];
  await run(removeSampleSession(session.id));
  expect(await liveRows(Object.keys(before))).toEqual(before);
  await run(restoreFromTrash('sessions', session.id));
  expect([await research(), await brokenRules()]).toEqual([whole, []]);
});
