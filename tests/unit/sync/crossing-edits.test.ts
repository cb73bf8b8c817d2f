// Edits that cross on their way, where one computer's rests on something that the other has changed or erased.

import { beforeEach, expect, test } from 'vitest';
import { documentOf } from '@/lib/argument/board/document';
import { reconcile, unstack } from '@/lib/argument/board/reconcile';
import { editBoard } from '@/lib/argument/store/board';
import { attachAll, deleteClaim, rewordClaim, setActiveClaim, startClaim } from '@/lib/argument/store/claims';
import { deleteCaptures } from '@/lib/capture/store/captures';
import { correctQuote, restoreOriginal } from '@/lib/capture/store/corrections';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { deletePlace } from '@/lib/filing/store/filing';
import { addTheme } from '@/lib/filing/store/places';
import { goTo } from '@/lib/filing/store/position';
import { newSession } from '@/lib/filing/store/sessions';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { correctSource, mergeSources } from '@/lib/sources/store/edit-sources';
import { splitSource } from '@/lib/sources/store/split-source';
import { currentRevision } from '@/lib/store/change-feed';
import { Changes } from '@/lib/store/changes';
import { database } from '@/lib/store/database';
import { redo, undo } from '@/lib/store/history';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { emptyTrash, listTrash, restoreFromTrash } from '@/lib/store/trash';
import { writeBackup } from '@/lib/sync/store/backup';
import { listConflicts, resolveConflict } from '@/lib/sync/store/conflicts';
import { previewBackup, restoreBackup } from '@/lib/sync/store/restore-backup';
import { differences, meet, someComputers } from '../../support/computers';
import { bytesOfLength, captureFromPdf, captureText, keepBytes, liveRows, run } from '../../support/library';
import { importFile } from '../../support/random-work';
import { brokenRules } from '../../support/rules';

let [laptop, desktop, capture] = [];
const silently = () => {};
const rowsOn = async (computer, table) => (await computer.does(() => liveRows([table])))[table];
const emptyAll = async () => emptyTrash(await currentRevision());
const erase = (id) => run(deleteCaptures([id])).then(() => emptyAll());
const write = (text) => run(setPrivateNote('note_1', { captureId: capture.id }, text));
const both = () => meet(laptop, desktop);
const all = async (computer) => JSON.stringify([...(await computer.library()).values()]);
const edit = (work) => run({ label: 'Edit', run: work });
/** As a library of 0.2.0 would be after its upgrade. */
const unstamp = () =>
  Promise.all(
    ['sources', 'captures'].map((table) =>
      database[table].toCollection().modify((row) => {
        delete row.stamps;
      }),
    ),
  );

beforeEach(async () => {
  [laptop, desktop] = await someComputers('Laptop', 'Desktop');
  capture = await laptop.does(() => captureText('Naps help.'));
});

test('Undo of a page correction leaves the words that the other computer has corrected since, and their original', async () => {
  await laptop.does(() => run(correctQuote(capture.id, { text: 'Naps help.', pageLabel: '12' })));
  await both();
  await desktop.does(() => run(correctQuote(capture.id, { text: 'Naps [do not] help.', pageLabel: '12' })));
  await both();
  await laptop.does(() => undo());
  await both();
  const [row] = await rowsOn(desktop, 'captures');
  expect([row.text, row.correction?.original.text]).toEqual(['Naps [do not] help.', 'Naps help.']);
});

test('Undo of a title leaves the publisher that the other computer has corrected since', async () => {
  await laptop.does(() => run(correctSource(capture.sourceId, { csl: { title: 'Short naps' } })));
  await both();
  await desktop.does(() => run(correctSource(capture.sourceId, { csl: { publisher: 'Ames Press' } })));
  await both();
  await laptop.does(() => undo());
  await both();
  expect((await rowsOn(desktop, 'sources'))[0].csl).toMatchObject({ title: 'On naps', publisher: 'Ames Press' });
});

const PDF = bytesOfLength(2000);
test('a PDF that one computer erased before it ever synced stays kept on the other', async () => {
  await laptop.does(async () => {
    const { id } = await captureFromPdf(PDF);
    await keepBytes(PDF);
    await erase(id);
  });
  await desktop.does(async () => {
    await captureFromPdf(PDF);
    await keepBytes(PDF);
  });
  await both();
  expect(await desktop.does(async () => [await database.copies.count(), await database.files.count()])).toEqual([1, 1]);
});

const OTHER = 'https://other.org/coffee';
async function wronglyJoined() {
  const other = await captureText('Coffee harms.', { url: OTHER, title: 'On coffee' });
  await run(mergeSources(capture.sourceId, [other.sourceId]));
  return other;
}
test('a split that one of two copies made before stamps holds', async () => {
  const other = await laptop.does(wronglyJoined);
  await laptop.does(unstamp);
  await laptop.copiedTo(desktop);
  await desktop.does(() => run(splitSource(capture.sourceId, OTHER, 'src_000000000000')).then(unstamp));
  await both();
  expect(await laptop.does(() => database.captures.get(other.id))).toMatchObject({ sourceId: 'src_000000000000' });
});

test('a capture at an address that the other computer splits off meanwhile goes to the new source', async () => {
  await laptop.does(wronglyJoined);
  await both();
  await laptop.does(() => run(splitSource(capture.sourceId, OTHER, 'src_split')));
  await desktop.does(() => captureText('Coffee wakes.', { url: OTHER, title: 'On coffee' }));
  await both();
  const rows = (await rowsOn(desktop, 'captures')).filter(({ url }) => url === OTHER);
  expect(rows.map(({ sourceId }) => sourceId)).toEqual(['src_split', 'src_split']);
});

test('a split holds, though the other computer adds an address to the old source meanwhile', async () => {
  await laptop.does(async () => {
    const other = await captureText('Other.', { url: OTHER });
    await run(mergeSources(capture.sourceId, [other.sourceId]));
  });
  await both();
  await laptop.does(() => run(splitSource(capture.sourceId, OTHER, 'src_split')));
  await desktop.does(async () => {
    const third = await captureText('Third.', { url: 'https://third.org/naps' });
    await run(mergeSources(capture.sourceId, [third.sourceId]));
  });
  await both();
  expect((await rowsOn(laptop, 'captures')).find(({ url }) => url === OTHER).sourceId).toBe('src_split');
});

test('the cleaning of a quote’s context does not beat Restore original', async () => {
  const secret = 'Dr Ames lied about the second trial and all its data.';
  const { id } = await laptop.does(() => captureText(secret));
  await laptop.does(async () => {
    await edit((c) => c.update('captures', [capture.id], { context: { before: '', after: secret } }));
    await run(correctQuote(capture.id, { text: 'Naps harm.' }));
  });
  await both();
  await laptop.does(() => erase(id));
  await desktop.does(() => run(restoreOriginal(capture.id)));
  await both();
  expect([(await rowsOn(desktop, 'captures'))[0].text, await desktop.does(listConflicts)]).toEqual(['Naps help.', []]);
});

test('a restore can no longer be undone once the library has met the one that the backup came from', async () => {
  const backup = await laptop.does(() => writeBackup(silently));
  await desktop.does(() => restoreBackup(backup, silently));
  await both();
  await desktop.does(() => undo());
  await both();
  expect(await rowsOn(laptop, 'captures')).toHaveLength(1);
});

test('where each keeps another half of a claim, that is a conflict and no empty claim', async () => {
  await laptop.does(() =>
    run(startClaim('claim_1', 'Naps are good. Coffee is bad.')).then(() => run(setActiveClaim(undefined))),
  );
  await both();
  await laptop.does(() => run(rewordClaim('claim_1', 'Naps are good.')));
  await desktop.does(() => run(rewordClaim('claim_1', 'Coffee is bad.')));
  await both();
  expect([(await rowsOn(laptop, 'claims'))[0].text, (await laptop.does(listConflicts)).length]).toEqual([
    expect.stringMatching(/Naps are good.* Coffee is bad/),
    1,
  ]);
});

test('words that one side deleted are kept nowhere after a blend', async () => {
  await laptop.does(() => write('Small sample. Ames lied. More later.'));
  await both();
  await laptop.does(() => write('Small sample. More later.'));
  await desktop.does(() => write('Very small sample. Ames lied. More later.'));
  await both();
  await laptop.does(emptyAll);
  await both();
  expect((await rowsOn(laptop, 'privateNotes'))[0].text).not.toContain('Ames');
  expect((await all(laptop)).includes('Ames')).toBe(false);
});

test('emptying a trash from before stamps, before the other copy has joined, leaves that copy’s rows', async () => {
  await laptop.copiedTo(desktop);
  await laptop.does(async () => {
    await run(deleteCaptures([capture.id]));
    await database.removed.toCollection().modify((row) => {
      delete row.stamps;
    });
  });
  await laptop.syncs();
  await laptop.does(emptyAll);
  await both();
  expect(await rowsOn(desktop, 'captures')).toHaveLength(1);
});

test('the stand-in for an erased source gives way to the record that a closed browser still has', async () => {
  await both();
  await desktop.does(() => captureText('Naps harm.'));
  await desktop.syncs();
  await laptop.does(() => erase(capture.id));
  await laptop.syncs();
  laptop.receiveAll();
  await laptop.syncs();
  await both();
  expect(await rowsOn(desktop, 'sources')).toMatchObject([{ citeKey: 'examplenaps', csl: { title: 'On naps' } }]);
});

test('the stand-in for an erased theme gives way to the theme that a closed browser still has', async () => {
  await both();
  await desktop.does(() => captureText('Naps harm.'));
  await desktop.syncs();
  await laptop.does(() => run(deletePlace('themes', capture.themeId)).then(emptyAll));
  await laptop.syncs();
  laptop.receiveAll();
  await laptop.syncs();
  await both();
  expect((await desktop.does(() => database.themes.get(capture.themeId))).name).toBe('Research');
});

test('a correction holds on a capture that the other computer erased and restored meanwhile', async () => {
  await both();
  const backup = await laptop.does(() => writeBackup(silently));
  await laptop.does(() => erase(capture.id).then(() => restoreBackup(backup, silently)));
  await desktop.does(() => run(correctQuote(capture.id, { text: 'Naps do help.' })));
  await both();
  expect(await all(desktop)).toContain('Naps do help.');
});

test('two large themes of one name are joined in commits that a key press can wait for', async () => {
  await both();
  for (const computer of [laptop, desktop]) {
    const rows = Array.from({ length: 450 }, (_, number) => `${computer.name} ${number},Large`);
    await computer.does(() => run(addTheme('Large', ['General'])));
    await computer.does(() => importFile(`Quote,Theme\n${rows.join('\n')}`, 'rows.csv', false));
  }
  const { store } = Changes.prototype;
  const counts = new Map();
  Changes.prototype.store = function (table, steps) {
    counts.set(this, (counts.get(this) ?? 0) + steps.length);
    return store.call(this, table, steps);
  };
  await both().finally(() => {
    Changes.prototype.store = store;
  });
  expect(Math.max(...counts.values())).toBeLessThan(300);
});

test('Undo and Redo of typing do not write the whole library again', async () => {
  await laptop.does(() => write('Small.'));
  await both();
  await laptop.does(() =>
    write('Small. Ask Ruth.')
      .then(() => undo())
      .then(() => redo()),
  );
  const before = [...laptop.disk.keys()].filter((path) => path.includes('-from0-'));
  await both();
  expect([...laptop.disk.keys()].filter((path) => path.includes('-from0-')).sort()).toEqual(before.sort());
});

test('a source that was corrected outlives the erasure of its last capture elsewhere', async () => {
  await both();
  await laptop.does(() => erase(capture.id));
  await desktop.does(() =>
    run(correctSource(capture.sourceId, { csl: { publisher: 'Ames Press' }, citeKey: 'mine2020' })),
  );
  await both();
  expect(await all(desktop)).toContain('Ames Press');
});

test('a capture in the trash keeps its source, though the other computer erased the last capture that it knew', async () => {
  await both();
  await laptop.does(() => erase(capture.id));
  const late = await desktop.does(() => captureText('Naps harm.'));
  await desktop.does(() => run(deleteCaptures([late.id])));
  await both();
  await desktop.does(() => run(restoreFromTrash('captures', late.id)));
  expect((await rowsOn(desktop, 'captures'))[0].sourceId).toBe(capture.sourceId);
});

test('what was erased before a library ever synced goes only to the trash of another that has it too', async () => {
  await laptop.copiedTo(desktop);
  await laptop.does(() => erase(capture.id));
  await both();
  expect(await desktop.does(() => listTrash(['captures'], 9))).toMatchObject([{ row: { text: 'Naps help.' } }]);
  await laptop.does(emptyAll);
  await both();
  expect((await all(laptop)) + (await all(desktop))).not.toContain('Naps help.');
});

test('two first sessions that were both used are told apart, and the user hears of it', async () => {
  await desktop.does(() => captureText('Naps harm.'));
  await both();
  expect(new Set((await rowsOn(laptop, 'sessions')).map(({ name }) => name)).size).toBe(2);
  expect(await laptop.does(listConflicts)).toContainEqual(
    expect.objectContaining({ what: 'Session name', about: 'My research on Desktop' }),
  );
});

test('cards that two computers put in one place are moved apart when the board opens', async () => {
  await both();
  const placing = async () => {
    const document = documentOf(await readSessionContents(capture.sessionId));
    await run(editBoard({ label: 'Place', changes: [...reconcile(document), ...unstack(document)] }));
  };
  for (const computer of [laptop, desktop]) {
    await computer.does(() =>
      captureText(computer.name)
        .then(() => run(startClaim(`claim_${computer.name}`, computer.name)))
        .then(placing),
    );
  }
  await both();
  const places = async () =>
    new Set((await rowsOn(laptop, 'boardNodes')).map(({ sectionId, x, y }) => `${sectionId} ${x} ${y}`)).size;
  expect(await places()).toBe(4);
  await laptop.does(placing);
  expect(await places()).toBe(6);
});

async function conflictInClaim() {
  await laptop.does(() => run(startClaim('claim_1', 'Protest changed its aim over the year')));
  await both();
  await laptop.does(() => run(rewordClaim('claim_1', 'Protest changed its goal over the year')));
  await desktop.does(() => run(rewordClaim('claim_1', 'Protest changed its target over the year 2018')));
  await both();
}
const choose = (choice) => async () => run(resolveConflict((await listConflicts())[0], choice));
const versionsOn = async (computer) =>
  (await computer.does(listConflicts)).flatMap(({ versions }) => versions.map(({ text }) => text));

test.each([
  [0, 1, 2],
  ['shown', 1, 2],
  [1, 1, 0],
])('after the choices %s here and %s there, %i versions are left to choose from', async (here, there, count) => {
  await conflictInClaim();
  await laptop.does(choose(here));
  await desktop.does(choose(there));
  await both();
  expect(await versionsOn(laptop)).toHaveLength(count);
  expect((await rowsOn(laptop, 'claims'))[0].text).toMatch(
    count ? /goal.*target.*2018/ : /^Protest changed its target over the year 2018$/,
  );
});

test('Undo of a choice gives back the very text and versions that were there', async () => {
  await conflictInClaim();
  const before = [await rowsOn(desktop, 'claims'), await versionsOn(desktop)];
  await laptop.does(choose(0));
  await both();
  await laptop.does(() => undo());
  await both();
  expect([await rowsOn(desktop, 'claims'), await versionsOn(desktop)]).toEqual(before);
  expect(before[0][0].text).toBe('Protest changed its goal target over the year 2018');
});

test('choosing one wording keeps what the other side added elsewhere', async () => {
  await conflictInClaim();
  expect(await versionsOn(laptop)).toEqual([
    'Protest changed its goal over the year 2018',
    'Protest changed its target over the year 2018',
  ]);
  await laptop.does(choose(0));
  expect(await rowsOn(laptop, 'claims')).toMatchObject([{ text: 'Protest changed its goal over the year 2018' }]);
});

test('words that are saved just after a deletion has arrived come back with what they were typed into', async () => {
  await laptop.does(() => write('Small.').then(() => run(startClaim('claim_1', 'Naps'))));
  await both();
  await laptop.does(() => run(deleteCaptures([capture.id])).then(() => run(deleteClaim('claim_1'))));
  await both();
  await desktop.does(async () => {
    await run(setPrivateNote('note_1', { captureId: capture.id }, 'Small. Ask Ruth.', 'Small.'));
    await run(rewordClaim('claim_1', 'Naps help', 'Naps'));
  });
  await both();
  await laptop.does(() =>
    run(restoreFromTrash('captures', capture.id)).then(() => run(restoreFromTrash('claims', 'claim_1'))),
  );
  expect(await laptop.does(liveRows)).toMatchObject({
    privateNotes: [{ text: 'Small. Ask Ruth.' }],
    claims: [{ text: 'Naps help' }],
  });
});

/** Each computer has the same ids in a session of its own, and has worked on those rows. */
async function withNamesakes(computer) {
  const sessionId = `session_${computer.name}`;
  const captures = ['cap_001', 'cap_002'].map((id) => ({
    id,
    text: `${id} of ${computer.name}`,
    weight: 'green',
    theme: computer.name,
    subtopic: 'All',
  }));
  const file = {
    session_id: sessionId,
    themes: [{ id: 'theme_1', name: computer.name, subtopics: ['All'] }],
    captures,
    connections: [{ from_id: 'cap_001', to_id: 'cap_002', relationship: 'extends' }],
  };
  await importFile(JSON.stringify(file), 'session.json', true);
  await run(startClaim(`claim_${computer.name}`, computer.name));
  await run(attachAll(['cap_001'], { id: `claim_${computer.name}` }, 'supports'));
  await run(setPrivateNote('note_001', { captureId: 'cap_001' }, `Note of ${computer.name}`));
  await run(deleteCaptures(['cap_002']));
}

async function expectBothSessions() {
  expect([await brokenRules(), (await listConflicts()).filter(({ versions }) => versions.length > 0)]).toEqual([
    [],
    [],
  ]);
  for (const { id } of await listTrash(['captures'], 9)) await run(restoreFromTrash('captures', id));
  for (const name of ['Laptop', 'Desktop']) {
    const { captures, themes, bearings, connections } = await readSessionContents(`session_${name}`);
    const first = captures.find(({ text }) => text === `cap_001 of ${name}`);
    expect([captures.length, connections.length, themes, bearings]).toMatchObject([
      2,
      1,
      [{ name }],
      [{ captureId: first.id }],
    ]);
    expect(await database.privateNotes.where({ captureId: first.id }).toArray()).toMatchObject([
      { text: `Note of ${name}` },
    ]);
  }
}

test('rows with the same ids in two sessions stay apart, each with its own notes, links and trash', async () => {
  for (const computer of [laptop, desktop]) await computer.does(() => withNamesakes(computer));
  await both();
  expect(await differences(laptop, desktop)).toEqual([]);
  for (const computer of [laptop, desktop]) await computer.does(expectBothSessions);
});

test('they stay apart in a backup that is carried there and back, and restored twice', async () => {
  for (const computer of [laptop, desktop]) await computer.does(() => withNamesakes(computer));
  const backups = [await desktop.does(() => writeBackup(silently)), await laptop.does(() => writeBackup(silently))];
  for (const [index, computer] of [laptop, desktop].entries()) {
    await computer.does(async () => {
      expect(await previewBackup(backups[index], silently)).toMatchObject({ changed: {}, conflicts: 0 });
      await restoreBackup(backups[index], silently);
      expect(await restoreBackup(backups[index], silently)).toMatchObject({ groupId: undefined });
      await expectBothSessions();
    });
  }
});

test.each([
  ['undone', () => undo()],
  ['erased', () => undo().then(emptyAll)],
])('an import that is %s and made again in another session is there once', async (_, takeBack) => {
  const into = (id) =>
    run(goTo({ sessionId: id })).then(() => importFile('Quote,Theme\nImported,Sleep', 'rows.csv', false));
  const { id } = await laptop.does(() => run(newSession('Other', DEFAULT_CONFIG)));
  for (const [first, second] of [
    [id, capture.sessionId],
    [capture.sessionId, id],
  ]) {
    await laptop.does(() => into(first));
    await both();
    await laptop.does(() => takeBack().then(() => into(second)));
    await both();
    expect(await differences(laptop, desktop)).toEqual([]);
    expect((await rowsOn(desktop, 'captures')).filter(({ text }) => text === 'Imported')).toMatchObject([
      { sessionId: second },
    ]);
    await laptop.does(takeBack);
  }
});
