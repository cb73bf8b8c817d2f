// Undo, the trash and merges keep the rules that commands keep.

import { beforeEach, expect, test } from 'vitest';
import { attachAll, startClaim } from '@/lib/argument/store/claims';
import { connect, removeConnection } from '@/lib/argument/store/connections';
import { deleteCaptures, moveCaptures } from '@/lib/capture/store/captures';
import { copyCaptures } from '@/lib/capture/store/copy-captures';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { addSampleSession } from '@/lib/exchange/store/sample';
import { deletePlace, mergePlace } from '@/lib/filing/store/filing';
import { addPassages, ensureFiled } from '@/lib/filing/store/passages';
import { addSubtopic } from '@/lib/filing/store/places';
import { goTo } from '@/lib/filing/store/position';
import { deleteSession, newSession } from '@/lib/filing/store/sessions';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { correctSource, mergeSources } from '@/lib/sources/store/edit-sources';
import { filePassages } from '@/lib/sources/store/file-passages';
import { passagesOf, sourcesOfTheme } from '@/lib/sources/store/filed-sources';
import { BATCH_ROWS, commitInBatches, inBatches, reverseLong } from '@/lib/store/batches';
import { currentRevision } from '@/lib/store/change-feed';
import { commit, onCommit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { redo, undo } from '@/lib/store/history';
import { currentFiling } from '@/lib/store/queries/filing';
import { emptyTrash, listTrash, restoreFromTrash } from '@/lib/store/trash';
import { writeBackup } from '@/lib/sync/store/backup';
import { restoreBackup } from '@/lib/sync/store/restore-backup';
import { captureText, freshLibrary, liveRows, run } from '../../support/library';
import { importFile } from '../../support/random-work';
import { brokenRules } from '../../support/rules';

beforeEach(freshLibrary);

const tableOf = (rows) =>
  `Quote,URL,Theme,Note\n${Array.from({ length: rows }, (_, n) => `Row ${n},https://example.org/${n % 7},Theme ${n % 3},${n % 50 ? '' : 'Why'}`).join('\n')}`;
const research = () => liveRows(['sessions', 'themes', 'subtopics', 'captures', 'privateNotes', 'sources']);
const citeKeys = async () => (await database.sources.toArray()).map(({ citeKey }) => citeKey).sort();

async function restoreOnlyEntry(table) {
  const entries = await listTrash(['sessions', 'themes', 'subtopics', 'captures', 'privateNotes'], 9);
  expect(entries).toMatchObject([{ table }]);
  await run(restoreFromTrash(table, entries[0].id));
  return entries[0].id;
}

test.each([1, 450])('an undone import of %i rows comes back from the trash as a whole session', async (rows) => {
  await importFile(tableOf(rows), 'rows.csv', true);
  const whole = await research();
  await undo();
  await run(goTo({ sessionId: await restoreOnlyEntry('sessions') }));
  expect([await research(), await brokenRules()]).toEqual([whole, []]);
  expect((await captureText('Naps help.')).sessionId).toBe((await currentFiling()).session.id);
});

test('an undone restore comes back from the trash as a whole session', async () => {
  await importFile(tableOf(250), 'rows.csv', false);
  const backup = await writeBackup(() => {});
  await freshLibrary();
  await captureText('Naps help.');
  await restoreBackup(backup, () => {});
  const whole = await research();
  await undo();
  await restoreOnlyEntry('sessions');
  expect([await research(), await brokenRules()]).toEqual([whole, []]);
});

test('where an undone import’s theme stays for a later capture, its own captures are listed in the trash', async () => {
  await importFile(tableOf(2).replace('Theme 1', 'Theme 0'), 'rows.csv', true);
  const { groupId } = await database.history.toCollection().last();
  await captureText('Naps help.');
  await undo(groupId);
  expect((await listTrash(['captures'], 9)).map(({ row }) => row.text).sort()).toEqual(['Row 0', 'Row 1']);
  expect([(await liveRows()).captures.length, await brokenRules()]).toEqual([1, []]);
});

test('imported and corrected sources outlive their last capture, and one that was only read does not', async () => {
  await importFile('@article{walker2017, title={On naps}, url={https://example.org/imported}}', 'works.bib', false);
  const captures = [];
  for (const path of ['imported', 'corrected', 'read'])
    captures.push(await captureText('Naps help.', { url: `https://example.org/${path}` }));
  await run(correctSource(captures[1].sourceId, { csl: {}, citeKey: 'mine' }));
  await run(deleteCaptures(captures.map(({ id }) => id)));
  await emptyTrash(await currentRevision());
  expect(await citeKeys()).toEqual(['mine', 'walker2017']);
});

test('a changed cite key is given to no other source, so Undo finds it free', async () => {
  const { sourceId } = await captureText('Naps help.');
  await run(correctSource(sourceId, { csl: {}, citeKey: 'mine' }));
  await captureText('Naps harm.', { url: 'https://example.org/other' });
  await undo();
  await undo();
  expect(await citeKeys()).toEqual(['examplenaps', 'examplenapsb']);
  expect((await database.sources.get(sourceId)).citeKey).toBe('examplenaps');
});

test('undoing the first of two moves leaves a capture in one place', async () => {
  const { id, themeId, subtopicId } = await captureText('Naps help.');
  const { groupId } = await commit(moveCaptures([id], (await run(addSubtopic(themeId, 'Mood'))).id));
  await run(moveCaptures([id], (await currentFiling()).subtopics.find((each) => each.themeId !== themeId).id));
  await undo(groupId);
  expect(await database.captures.get(id)).toMatchObject({ themeId, subtopicId });
});

test('merging two imported files keeps all their passages, once and in order, and Undo parts them', async () => {
  const { theme } = await currentFiling();
  const sourceIds = [];
  for (const texts of [
    ['A', 'B'],
    ['C', 'B', 'D', 'E'],
  ]) {
    const { sourceId } = await captureText('Naps help.', { url: `https://example.org/${texts[0]}` });
    const passages = texts.map((text, order) => ({
      kind: 'chunk',
      text,
      order,
      modelWritten: false,
      locator: { kind: 'none' },
    }));
    await run({
      run: async (changes) => addPassages(changes, (await ensureFiled(changes, sourceId, theme.id)).id, passages),
    });
    sourceIds.push(sourceId);
  }
  const apart = await liveRows();
  const texts = async () =>
    (await passagesOf((await sourcesOfTheme(theme.id))[0].filed.id, 'chunk')).map(({ text }) => text);
  await run(mergeSources(sourceIds[0], sourceIds));
  expect(await texts()).toEqual([...'ABCDE']);
  await undo();
  expect(await liveRows()).toEqual(apart);
  await redo();
  expect([await texts(), await brokenRules()]).toEqual([[...'ABCDE'], []]);
});

test('what comes back from the trash or a backup follows its source through every merge', async () => {
  const [a, b, c] = await Promise.all(
    [...'abc'].map((path) => captureText(path, { url: `https://example.org/${path}` })),
  );
  await run(setPrivateNote('note_1', { sourceId: c.sourceId }, 'Small sample.'));
  const backup = await writeBackup(() => {});
  await run(setPrivateNote('note_1', { sourceId: c.sourceId }, ''));
  await run(deleteCaptures([c.id]));
  await run(mergeSources(b.sourceId, [c.sourceId]));
  await run(mergeSources(a.sourceId, [b.sourceId]));
  await run(restoreFromTrash('captures', c.id));
  await restoreBackup(backup, () => {});
  const under = { sourceId: a.sourceId };
  expect(await liveRows()).toMatchObject({
    sources: [{ id: a.sourceId }],
    captures: [under, under, under],
    privateNotes: [under],
  });
});

test('a connection that comes back beside its double leaves one', async () => {
  const ends = { fromId: (await captureText('A')).id, toId: (await captureText('B')).id, relationship: 'extends' };
  const { id } = await run(connect(ends));
  await run(removeConnection(id));
  await run(connect(ends));
  await run(restoreFromTrash('connections', id));
  expect([(await liveRows()).connections.length, await listTrash(['connections'], 9)]).toEqual([1, []]);
});

test('a capture that two copies of a library attached to one claim bears on it once', async () => {
  const { id } = await captureText('Naps help.');
  await run(startClaim('claim_1', 'Naps are good'));
  const before = await writeBackup(() => {});
  await run(attachAll([id], { id: 'claim_1' }));
  const other = await writeBackup(() => {});
  await freshLibrary();
  await restoreBackup(before, () => {});
  await run(attachAll([id], { id: 'claim_1' }));
  await restoreBackup(other, () => {});
  expect((await liveRows()).bearings).toHaveLength(1);
});

test('no commit of long work writes many more rows than a batch, and each is one step of Undo', async () => {
  await importFile(tableOf(700), 'rows.csv', true);
  const { session, themes } = await currentFiling();
  const other = await run(newSession('Other', DEFAULT_CONFIG));
  const ids = await database.captures.toCollection().primaryKeys();
  await run(connect({ fromId: ids[0], toId: ids.at(-1), relationship: 'extends' }));
  const whole = await research();
  const longestCommit = async () => Math.max(...(await database.history.toArray()).map(({ edits }) => edits.length));

  for (const work of [
    () => run(deleteSession(session.id)),
    () => run(deletePlace('themes', themes[0].id)),
    () => run(mergePlace('themes', themes[0].id, themes[1].id)),
    async () => {
      await copyCaptures(ids, other.id);
      expect((await liveRows()).connections).toHaveLength(2);
    },
  ]) {
    await work();
    expect(await research()).not.toEqual(whole);
    await undo();
    expect([await research(), await brokenRules()]).toEqual([whole, []]);
    expect(await longestCommit()).toBeLessThan(BATCH_ROWS + 20);
  }
  await run(deleteSession(session.id));
  await run(restoreFromTrash('sessions', session.id));
  expect(await research()).toEqual(whole);
  expect(await longestCommit()).toBeLessThan(BATCH_ROWS + 20);
});

test('a key press in the middle of a long redo does not cut it short', async () => {
  await importFile(tableOf(450), 'rows.csv', false);
  await undo();
  let [commits, press] = [0, undefined];
  onCommit(() => ++commits === 2 && (press = captureText('Pressed meanwhile.')));
  await reverseLong('redo');
  await press;
  expect([await database.captures.count(), await brokenRules()]).toEqual([451, []]);
});

const cancelAt = (share) => (done) => {
  if (done > share) throw new Error('Cancelled');
};

test('a restore that is cancelled leaves nothing out of sight in the trash', async () => {
  const { sessionId } = await captureText('In the backup.');
  const backup = await writeBackup(() => {});
  await captureText('Made since.');
  await run(newSession('Other', DEFAULT_CONFIG));
  await run(deleteSession(sessionId));
  await expect(restoreBackup(backup, cancelAt(0))).rejects.toThrow('Cancelled');
  expect([await database.captures.count(), await brokenRules()]).toEqual([2, []]);
});

test('what another copy deleted with a theme comes back with that theme here too', async () => {
  const before = await writeBackup(() => {});
  await run(deletePlace('themes', (await captureText('Made elsewhere.')).themeId));
  const other = await writeBackup(() => {});
  await freshLibrary();
  for (const backup of [before, other]) await restoreBackup(backup, () => {});
  const [theme, ...others] = await listTrash(['themes', 'captures'], 9);
  await run(restoreFromTrash('themes', theme.id));
  expect([others, (await liveRows()).captures]).toMatchObject([[], [{ text: 'Made elsewhere.' }]]);
});

test.each(['themes', 'subtopics'])(
  'a press while the active one of the %s is being deleted is not deleted',
  async (level) => {
    const { theme } = await currentFiling();
    const subtopic = await run(addSubtopic(theme.id, 'Large'));
    await importFile(
      `Quote,Theme,Subtopic\n${Array.from({ length: 450 }, (_, n) => `Row ${n},${theme.name},Large`).join('\n')}`,
      'rows.csv',
      false,
    );
    let [commits, press] = [0, undefined];
    onCommit(() => ++commits === 2 && (press = captureText('Pressed meanwhile.')));
    await run(deletePlace(level, level === 'themes' ? theme.id : subtopic.id));
    expect((await liveRows()).captures).toMatchObject([{ id: (await press).id }]);
  },
);

test('undoing an import keeps a source that has been given a note since', async () => {
  await importFile('@article{walker2017, title={On naps}}', 'works.bib', false);
  const [{ groupId }, [source]] = [await database.history.toCollection().last(), await database.sources.toArray()];
  await run(setPrivateNote('note_1', { sourceId: source.id }, 'Small sample.'));
  await undo(groupId);
  expect(await liveRows()).toMatchObject({ sources: [{ id: source.id }], privateNotes: [{ id: 'note_1' }] });
});

test('a merge outlives the emptying of the trash, unless the source that was kept is gone too', async () => {
  const b = await captureText('B', { url: 'https://example.org/b' });
  const backup = await writeBackup(() => {});
  const a = await captureText('A', { url: 'https://example.org/a' });
  await run(mergeSources(a.sourceId, [b.sourceId]));
  await emptyTrash(await currentRevision());
  await restoreBackup(backup, () => {});
  expect((await liveRows()).sources).toMatchObject([{ id: a.sourceId }]);
  await run(deleteCaptures([a.id, b.id]));
  await emptyTrash(await currentRevision());
  await restoreBackup(backup, () => {});
  expect((await liveRows()).captures).toMatchObject([{ id: b.id, sourceId: b.sourceId }]);
});

test('half of a step is never offered to Redo', async () => {
  await importFile(tableOf(450), 'rows.csv', false);
  const ids = await database.captures.toCollection().primaryKeys();
  const deleting = commitInBatches(inBatches(ids, deleteCaptures), {
    label: 'Delete',
    allOrNothing: true,
    onProgress: cancelAt(0.5),
  });
  await expect(deleting).rejects.toThrow('Cancelled');
  expect([await redo(), await database.captures.count()]).toEqual([undefined, 450]);

  let [commits, press] = [0, undefined];
  onCommit(() => ++commits === 2 && (press = captureText('Pressed meanwhile.')));
  await undo();
  await press;
  expect([await redo(), await database.captures.count()]).toEqual([undefined, 1]);
});

test('two versions of a paper in one theme are never read as one text', async () => {
  const { theme } = await currentFiling();
  const csl = { type: 'article-journal', title: 'A trial', DOI: '10.1000/abc' };
  for (const texts of [
    ['The drug did', 'not lower mortality.'],
    ['The placebo did', 'lower mortality.'],
  ]) {
    const chunks = texts.map((text, order) => ({
      kind: 'chunk',
      text,
      order,
      modelWritten: false,
      locator: { kind: 'none' },
    }));
    const metadata = { kind: 'pdf', url: '', title: 'A trial', fingerprint: texts[0], csl };
    await commitInBatches(filePassages(metadata, chunks, theme.id));
  }
  const { passages, filedSources } = await liveRows();
  expect([filedSources.length, passages.map(({ order }) => order).sort()]).toEqual([1, [0, 1, 3, 4]]);
});

test('a row of an undone import that a second import lacks is listed in the trash', async () => {
  await importFile(tableOf(4), 'rows.csv', false);
  await undo();
  await importFile(tableOf(3), 'rows.csv', false);
  expect([await listTrash(['captures'], 9), await brokenRules()]).toMatchObject([[{ row: { text: 'Row 3' } }], []]);
});

test('a connection comes back with its ends, in whichever order their steps are undone', async () => {
  const adding = await commit(addSampleSession);
  const whole = await liveRows(['captures', 'connections', 'bearings']);
  const deleting = await commit(deleteCaptures([whole.connections[0].fromId]));
  await undo(adding.groupId);
  await undo(deleting.groupId);
  expect(await liveRows(Object.keys(whole))).toEqual(whole);
});

test('a deleted note brings back its source, which the trash never lists', async () => {
  await importFile('Quote,URL,Note\nNaps help.,https://example.org/a,', 'rows.csv', false);
  const [{ groupId }, [source]] = [await database.history.toCollection().last(), await database.sources.toArray()];
  for (const text of ['Small sample.', '']) await run(setPrivateNote('note_1', { sourceId: source.id }, text));
  await undo(groupId);
  await run(restoreFromTrash('privateNotes', 'note_1'));
  expect(await liveRows()).toMatchObject({ sources: [{ id: source.id }], privateNotes: [{ text: 'Small sample.' }] });
});

test('a row that is written again over its place in the trash leaves what went with it in sight', async () => {
  const [first, second] = [await captureText('A'), await captureText('B')];
  await run(connect({ fromId: first.id, toId: second.id, relationship: 'extends' }));
  await run(deleteCaptures([first.id]));
  await run({ run: (changes) => changes.put('captures', first) });
  expect([(await listTrash(['connections'], 9)).length, await brokenRules()]).toEqual([1, []]);
});
