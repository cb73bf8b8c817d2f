import { beforeEach, expect, test } from 'vitest';
import { attachAll, rewordClaim, setActiveClaim, startClaim } from '@/lib/argument/store/claims';
import { deleteCaptures, setWeight } from '@/lib/capture/store/captures';
import { correctQuote } from '@/lib/capture/store/corrections';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { FORMATS } from '@/lib/exchange/write/formats';
import { deletePlace } from '@/lib/filing/store/filing';
import { addTheme } from '@/lib/filing/store/places';
import { goTo, stepTheme } from '@/lib/filing/store/position';
import { deleteSession, newSession, renameSession } from '@/lib/filing/store/sessions';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { toCanvasJson } from '@/lib/protocol/session/board-json';
import { correctSource } from '@/lib/sources/store/edit-sources';
import { commitLong } from '@/lib/store/batches';
import { currentRevision } from '@/lib/store/change-feed';
import { database } from '@/lib/store/database';
import { redo, undo } from '@/lib/store/history';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { emptyTrash, listTrash } from '@/lib/store/trash';
import { writeBackup } from '@/lib/sync/store/backup';
import { listConflicts, resolveConflict } from '@/lib/sync/store/conflicts';
import { previewBackup, restoreBackup } from '@/lib/sync/store/restore-backup';
import { differences, meet, someComputers } from '../../support/computers';
import { writeAsText } from '../../support/imports';
import { captureRegion, captureText, liveRows, run } from '../../support/library';
import { importFile } from '../../support/random-work';
import { brokenRules } from '../../support/rules';

let [laptop, desktop, tablet, capture] = [];

const silently = () => {};
const rowsOn = async (computer, table) => (await computer.does(() => liveRows([table])))[table];
const textsOn = async (computer, table = 'captures') => (await rowsOn(computer, table)).map(({ text }) => text).sort();
const write = (text) => run(setPrivateNote('note_1', { captureId: capture.id }, text));
const emptyAll = async () => emptyTrash(await currentRevision());
const erase = (id) => run(deleteCaptures([id])).then(() => emptyAll());
const folderOf = ({ disk }) => [...disk.values()].map(({ text }) => text).join();
const segmentsOf = ({ inbox }) => inbox.filter(([path, file]) => file && path.includes('-from'));

async function expectOneLibrary(...computers) {
  const statuses = await meet(...computers);
  expect(await differences(...computers)).toEqual([]);
  for (const computer of computers) expect(await computer.does(brokenRules)).toEqual([]);
  return statuses;
}

beforeEach(async () => {
  [laptop, desktop, tablet] = await someComputers('Laptop', 'Desktop', 'Tablet');
  await laptop.does(async () => {
    capture = await captureText('Naps help.');
    await write('Small sample.');
    await run(startClaim('claim_1', 'Naps are good'));
    await run(setActiveClaim(undefined));
  });
});

const all = () => [laptop, desktop, tablet];

test('a new library joins, and its first session gives way to the one that was changed last', async () => {
  const later = await laptop.does(() => run(newSession('Later', DEFAULT_CONFIG)));
  await laptop.does(() => run(goTo({ sessionId: capture.sessionId })));
  const [status] = await expectOneLibrary(...all());
  expect((await rowsOn(desktop, 'sessions')).map(({ id }) => id).sort()).toEqual([capture.sessionId, later.id].sort());
  expect(await rowsOn(desktop, 'position')).toMatchObject([{ sessionId: later.id }]);
  expect(await rowsOn(laptop, 'position')).toMatchObject([{ sessionId: capture.sessionId }]);
  expect(await desktop.does(() => undo())).toBeUndefined();
  expect(status.others.map(({ name, waiting, hasAllOfOurs }) => [name, waiting, hasAllOfOurs]).sort()).toEqual([
    ['Desktop', undefined, true],
    ['Tablet', undefined, true],
  ]);
});

test('a round with nothing to do writes nothing, also after moving to another theme', async () => {
  await meet(...all());
  await laptop.does(() => run(stepTheme(1)));
  const { bytesWritten } = laptop;
  expect(await laptop.syncs()).toMatchObject({ hasUnsent: false });
  expect(laptop.bytesWritten).toBe(bytesWritten);
});

test('a conflict shows both versions everywhere, one choice ends it everywhere, and Undo opens it again', async () => {
  await meet(...all());
  await laptop.does(() => write('Tiny sample.'));
  await desktop.does(() => write('Biased sample.'));
  await meet(...all());
  const [conflict] = await laptop.does(listConflicts);
  expect(conflict).toMatchObject({
    what: 'Private note',
    about: 'Naps help.',
    shown: 'Tiny Biased sample.',
    versions: [
      { text: 'Tiny sample.', computer: 'This computer' },
      { text: 'Biased sample.', computer: 'Desktop' },
    ],
  });
  await laptop.does(() => run(resolveConflict(conflict, 1)));
  await expectOneLibrary(...all());
  expect([await tablet.does(listConflicts), await textsOn(tablet, 'privateNotes')]).toEqual([[], ['Biased sample.']]);
  await laptop.does(() => undo());
  await expectOneLibrary(...all());
  expect(await tablet.does(listConflicts)).toMatchObject([
    { versions: [{ text: 'Tiny sample.' }, { text: 'Biased sample.' }] },
  ]);
});

test('an edit that did not know of a deletion brings the capture back, with its image and its note', async () => {
  const region = await laptop.does(() => captureRegion({ note: 'Figure 2' }));
  await meet(...all());
  await laptop.does(() => run(deleteCaptures([region.id, capture.id])));
  await desktop.does(() => run(setWeight([region.id], 'red')));
  await expectOneLibrary(...all());
  expect(await rowsOn(laptop, 'captures')).toMatchObject([{ id: region.id, weight: 'red' }]);
  expect([(await rowsOn(laptop, 'images')).length, await textsOn(laptop, 'privateNotes')]).toEqual([1, ['Figure 2']]);
});

test('a capture into a theme that was deleted meanwhile brings the theme back', async () => {
  await meet(...all());
  await laptop.does(() => run(deletePlace('themes', capture.themeId)));
  await desktop.does(() => captureText('Naps harm.'));
  await expectOneLibrary(...all());
  expect(await textsOn(tablet)).toEqual(['Naps harm.', 'Naps help.']);
});

test('a capture into a theme that was erased meanwhile keeps its theme and source, and the rest stays erased', async () => {
  await meet(...all());
  await laptop.does(() => run(deletePlace('themes', capture.themeId)).then(() => emptyAll()));
  await desktop.does(() => captureText('Naps harm.'));
  await expectOneLibrary(...all());
  expect(await textsOn(laptop)).toEqual(['Naps harm.']);
  expect(await laptop.does(() => database.themes.get(capture.themeId))).toMatchObject({ name: 'Research' });
  expect(await rowsOn(laptop, 'sources')).toMatchObject([{ citeKey: 'examplenaps', csl: { title: 'On naps' } }]);
});

test('two computers that each close another session keep one open', async () => {
  const other = await laptop.does(() => run(newSession('Other', DEFAULT_CONFIG)));
  await meet(...all());
  await laptop.does(() => run(deleteSession(other.id)));
  await desktop.does(() => run(deleteSession(capture.sessionId)));
  await expectOneLibrary(...all());
  await laptop.does(() => captureText('Still saved.'));
  expect(await textsOn(laptop)).toEqual(['Still saved.']);
});

test('emptying the trash reaches every library and every file, and words typed meanwhile are kept and told of', async () => {
  await meet(...all());
  await laptop.does(() => erase(capture.id));
  await desktop.does(() => write('Small sample. Ask Ruth.'));
  await expectOneLibrary(...all());
  for (const computer of all())
    expect(folderOf(computer) + JSON.stringify([...computer.states.values()])).not.toMatch(/Naps help|Small sample/);
  expect(await tablet.does(() => listTrash(['privateNotes'], 9))).toMatchObject([{ row: { text: 'Ask Ruth.' } }]);
  expect(await tablet.does(listConflicts)).toMatchObject([
    { shown: 'Ask Ruth.', remark: expect.stringMatching(/another erased/) },
  ]);
});

test('a comment that is typed on the card of a capture while that is erased is kept, and an earlier one is not', async () => {
  const { id, sessionId, createdAt } = capture;
  const comment = (fields) =>
    run({
      label: 'Type',
      run: (changes) =>
        changes.put('boardNodes', { id, sessionId, createdAt, kind: 'evidence', live: true, x: 0, y: 0, fields }),
    });
  await laptop.does(() => comment({ comment: 'Secret' }));
  await meet(...all());
  await laptop.does(() => erase(id));
  await desktop.does(() => comment({ comment: 'Secret', reliability: 'Ask Ruth' }));
  await expectOneLibrary(...all());
  expect(await tablet.does(listConflicts)).toMatchObject([{ shown: 'Ask Ruth' }]);
  expect(JSON.stringify([...tablet.states.values()])).not.toContain('Secret');
});

test('words that Undo took leave the folder when the trash is emptied', async () => {
  await meet(...all());
  await laptop.does(() => write('Small sample. Ask Ruth.'));
  await meet(...all());
  await laptop.does(() => undo().then(() => emptyAll()));
  await expectOneLibrary(...all());
  expect(folderOf(tablet)).not.toContain('Ruth');
});

test('a backup brings back what was erased since, on every computer', async () => {
  const backup = await laptop.does(() => writeBackup(silently));
  await meet(...all());
  await desktop.does(() => erase(capture.id));
  await meet(...all());
  await laptop.does(() => restoreBackup(backup, silently));
  await expectOneLibrary(...all());
  expect([await textsOn(tablet), await textsOn(tablet, 'privateNotes')]).toEqual([['Naps help.'], ['Small sample.']]);
});

test('what both computers made is there once: a source, a theme, and a link to a claim', async () => {
  await meet(...all());
  for (const computer of [laptop, desktop]) {
    await computer.does(async () => {
      await run(addTheme('Memory', ['General']));
      await captureText(`From the ${computer.name}.`, { url: 'https://example.org/memory' });
      await run(attachAll([capture.id], { id: 'claim_1' }, 'supports'));
    });
  }
  await expectOneLibrary(...all());
  const { sources, themes, subtopics, bearings } = await tablet.does(liveRows);
  expect([sources, themes, subtopics, bearings].map(({ length }) => length)).toEqual([2, 3, 3, 1]);
  expect(await tablet.does(listConflicts)).toEqual([]);
});

test('of two works that got one cite key, the one that was exported keeps it, and the user is told of the other', async () => {
  const { sourceId } = await desktop.does(() => captureText('Other.', { url: 'https://example.org/other' }));
  await desktop.does(() => run({ run: (changes) => changes.update('sources', [sourceId], { keyExported: true }) }));
  await expectOneLibrary(...all());
  expect(await laptop.does(() => database.sources.bulkGet([sourceId, capture.sourceId]))).toMatchObject([
    { citeKey: 'examplenaps' },
    { citeKey: 'examplenapsb' },
  ]);
  const onSources = async () => (await listConflicts()).filter(({ table }) => table === 'sources');
  const [notice] = await tablet.does(onSources);
  expect(notice.remark).toMatch(/is now examplenapsb/);
  await tablet.does(() => run(resolveConflict(notice, 'shown')));
  await meet(...all());
  expect(await laptop.does(onSources)).toEqual([]);
});

test('a large deletion is not sent until it is whole, so the trash lists one theme on every computer', async () => {
  const rows = Array.from({ length: 700 }, (_, number) => `Row ${number},Large`);
  await laptop.does(() => importFile(`Quote,Theme\n${rows.join('\n')}`, 'rows.csv', false));
  await meet(laptop, desktop, tablet);
  const { id } = (await rowsOn(laptop, 'themes')).find(({ name }) => name === 'Large');
  await laptop.does(async () => {
    const rounds = [];
    await commitLong(deletePlace('themes', id), { onProgress: () => rounds.push(laptop.engine.round()) });
    await Promise.all(rounds);
  });
  await expectOneLibrary(...all());
  expect(await desktop.does(() => listTrash(['themes', 'captures'], 9))).toMatchObject([{ id }]);
});

test('a segment waits for the one before it, and one that is cut short is read once it is whole', async () => {
  await meet(...all());
  for (const text of ['First.', 'Second.']) await laptop.does(() => captureText(text)).then(() => laptop.syncs());
  const [[firstPath, first], second] = segmentsOf(desktop);
  desktop.receive(...second);
  desktop.receive(firstPath, { ...first, text: undefined, size: 9 });
  expect((await desktop.syncs()).others).toContainEqual(
    expect.objectContaining({ name: 'Laptop', waiting: 'on-its-way' }),
  );
  expect(await textsOn(desktop)).toEqual(['Naps help.']);
  desktop.receive(firstPath.replace('.gz', ' (conflicted copy).gz'), first);
  await desktop.syncs();
  expect(await textsOn(desktop)).toEqual(['First.', 'Naps help.', 'Second.']);
});

test('a file that stays damaged is named in the status, and its writer writes it again', async () => {
  await meet(...all());
  await laptop.does(() => captureText('First.')).then(() => laptop.syncs());
  const [[path, file]] = segmentsOf(desktop);
  desktop.receiveAll();
  desktop.receive(path, { ...file, text: 'Something else.' });
  await desktop.syncs();
  desktop.clockError = 120_000;
  expect((await desktop.syncs()).others).toContainEqual(
    expect.objectContaining({ name: 'Laptop', waiting: 'damaged' }),
  );
  laptop.receiveAll();
  await laptop.syncs();
  desktop.receiveAll();
  await desktop.syncs();
  expect(await textsOn(desktop)).toEqual(['First.', 'Naps help.']);
});

test('the files of a newer ARGUS are left alone, and foreign files too', async () => {
  await laptop.syncs();
  for (const [path, file] of desktop.inbox.splice(0))
    desktop.receive(path, { ...file, text: file.text.replace(/"argus_sync":\d+/, '"argus_sync":99') });
  desktop.receive('computer_000000000000/holiday.gz', { text: 'Mine.', size: 5, changedAt: 1 });
  const files = [...desktop.disk.keys()];
  expect((await desktop.syncs()).others).toMatchObject([{ name: 'Laptop', waiting: 'newer-version' }]);
  expect(await textsOn(desktop)).toEqual([]);
  expect([...desktop.disk.keys()]).toEqual(expect.arrayContaining(files));
});

test.each(['read', 'write'])(
  'a folder that cannot be used to %s is a status, and the work follows later',
  async (fault) => {
    await meet(...all());
    laptop.faults[fault] = 'The disk is full.';
    await laptop.does(() => captureText('Meanwhile.'));
    expect(await laptop.syncs()).toMatchObject({ problem: 'The disk is full.', hasUnsent: true });
    laptop.faults = {};
    await expectOneLibrary(...all());
    expect(await textsOn(desktop)).toEqual(['Meanwhile.', 'Naps help.']);
  },
);

test('a folder that was emptied deletes nothing and is filled again, and its old files may come back', async () => {
  await meet(laptop, desktop, tablet);
  const files = [...laptop.disk];
  for (const [path] of files) laptop.change(path);
  const [status] = await expectOneLibrary(...all());
  expect([status.mended.what, await textsOn(desktop)]).toEqual(['refilled', ['Naps help.']]);
  for (const file of files) laptop.change(...file);
  expect((await expectOneLibrary(...all()))[0].computerId).toBe(status.computerId);
  const [fresh] = await someComputers('New');
  fresh.disk = new Map(laptop.disk);
  await fresh.syncs();
  expect(await textsOn(fresh)).toEqual(['Naps help.']);
});

test('a profile that was copied, id and all, becomes a computer of its own, and both keep their work', async () => {
  await meet(laptop, desktop, tablet);
  await laptop.copiedTo(desktop);
  for (const [computer, text] of [
    [laptop, 'Very small sample.'],
    [desktop, 'Small sample. Ask Ruth.'],
  ]) {
    await computer.does(() => captureText(computer.name).then(() => write(text)));
    await computer.syncs();
  }
  const statuses = await expectOneLibrary(...all());
  expect(new Set(statuses.map(({ computerId }) => computerId)).size).toBe(3);
  expect(statuses[1].mended.what).toBe('copied');
  expect([await textsOn(tablet), await textsOn(tablet, 'privateNotes')]).toEqual([
    ['Desktop', 'Laptop', 'Naps help.'],
    ['Very small sample. Ask Ruth.'],
  ]);
});

test('a removed computer’s work stays, its files go, and it stops until it joins again', async () => {
  await desktop.does(() => captureText('From the desktop.'));
  const [, { computerId }] = await meet(...all());
  await laptop.does(() => laptop.engine.remove(computerId));
  await desktop.does(() => captureText('Afterwards.'));
  const statuses = await meet(...all());
  expect(statuses.map(({ removedBy, others }) => removedBy ?? others.map(({ name }) => name))).toEqual([
    ['Tablet'],
    'Laptop',
    ['Laptop'],
  ]);
  expect([...tablet.disk.keys()].filter((path) => path.startsWith(computerId))).toEqual([]);
  expect(await textsOn(tablet)).toEqual(['From the desktop.', 'Naps help.']);
  await desktop.does(() => desktop.engine.joinAgain());
  await expectOneLibrary(...all());
  expect(await textsOn(tablet)).toContain('Afterwards.');
});

test('many segments are replaced by few, which a computer that was away can read', async () => {
  await meet(...all());
  for (let number = 0; number < 205; number += 1)
    await laptop.does(() => write(`Edit ${number}`).then(() => laptop.engine.round()));
  expect(laptop.disk.size).toBeLessThan(20);
  await expectOneLibrary(...all());
  expect(await textsOn(desktop, 'privateNotes')).toEqual(['Edit 204']);
});

test('a backup that is carried there and back brings every change, as its preview says, and Undo lets it be restored again', async () => {
  const doomed = await laptop.does(() => captureText('Naps harm.'));
  await laptop.copiedTo(desktop);
  const backup = await desktop.does(async () => {
    await write('Small sample. Ask Ruth.');
    await run(rewordClaim('claim_1', 'Short naps are good'));
    await run(setWeight([capture.id], 'red'));
    await run(correctSource(capture.sourceId, { csl: { title: 'On short naps' } }));
    await run(deleteCaptures([doomed.id]));
    await captureText('New.');
    await run(attachAll([capture.id], { id: 'claim_1' }, 'supports'));
    return writeBackup(silently);
  });
  const theirs = await desktop.does(liveRows);
  await laptop.does(async () => {
    const before = await liveRows();
    const changed = { privateNotes: 1, claims: 1, captures: 1, sources: 1 };
    const outcome = {
      added: { captures: 1, bearings: 1 },
      changed,
      returned: {},
      trashed: { captures: 1 },
      conflicts: 0,
    };
    expect([await previewBackup(backup, silently), await liveRows()]).toEqual([outcome, before]);
    expect(await restoreBackup(backup, silently)).toMatchObject(outcome);
    expect(await liveRows()).toEqual(theirs);
    await undo();
    expect(await liveRows()).toEqual(before);
    await redo();
    expect(await liveRows()).toEqual(theirs);
    await undo();
    expect(await restoreBackup(backup, silently)).toMatchObject({ changed });
  });
});

test('undoing a restore takes nothing from the library that it came from, should the two sync later', async () => {
  const backup = await laptop.does(() => writeBackup(silently));
  await desktop.does(() =>
    restoreBackup(backup, silently)
      .then(() => undo())
      .then(() => emptyAll()),
  );
  await expectOneLibrary(...all());
  expect([await textsOn(desktop), await textsOn(laptop, 'privateNotes')]).toEqual([['Naps help.'], ['Small sample.']]);
});

test('no export holds stamps, or the version that waits in a conflict', async () => {
  const node = {
    id: 'node_1',
    sessionId: capture.sessionId,
    kind: 'gap',
    x: 0,
    y: 0,
    fields: {},
    createdAt: capture.createdAt,
  };
  await laptop.does(() => run({ label: 'Add', run: (changes) => changes.put('boardNodes', node) }));
  await meet(...all());
  for (const [computer, text] of [
    [laptop, 'Waiting'],
    [desktop, 'Shown'],
  ]) {
    await computer.does(async () => {
      await run(correctQuote(capture.id, { text }));
      await run(correctSource(capture.sourceId, { csl: { title: text } }));
      await run(renameSession(capture.sessionId, text));
      await run(rewordClaim('claim_1', 'Naps are bad'));
      await run({ label: 'Move', run: (changes) => changes.update('boardNodes', [node.id], { x: 9 }) });
    });
  }
  await meet(...all());
  const contents = await laptop.does(() => readSessionContents(capture.sessionId));
  const exported = [
    ...(await Promise.all(Object.keys(FORMATS).map((format) => writeAsText(format, contents)))),
    JSON.stringify(toCanvasJson(contents.board)),
  ];
  expect(await laptop.does(listConflicts)).toHaveLength(3);
  expect(exported.join()).toContain('Shown');
  expect(exported.join()).not.toMatch(/stamps|Waiting/);
});
