import { beforeEach, expect, test } from 'vitest';
import { startClaim } from '@/lib/argument/store/claims';
import { deleteCaptures } from '@/lib/capture/store/captures';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { saveFoundWords } from '@/lib/capture/store/save-found';
import type { Capture } from '@/lib/model/capture';
import type { Copy } from '@/lib/model/copy';
import { now } from '@/lib/model/time';
import { createFinder } from '@/lib/search/store/finder';
import { LibrarySearch } from '@/lib/search/store/library-search';
import { currentRevision } from '@/lib/store/change-feed';
import { database } from '@/lib/store/database';
import { emptyTrash } from '@/lib/store/trash';
import { captureText, freshLibrary, run } from '../../support/library';
import { keepPages } from '../../support/texts';

const PAGES = [
  'Short naps improved recall in all of the adults. The weather that week was mild and mostly dry. Long naps did not improve',
  'recall in the zeppelin pilots. Naps and recall\n\nNothing else is known about this matter so far.',
];

let capture: Capture;
let copy: Copy;
let library: LibrarySearch;

beforeEach(async () => {
  await freshLibrary();
  capture = await captureText('Short naps improved recall in all of the adults.');
  copy = await keepPages(capture.sourceId, PAGES);
  library = new LibrarySearch();
  await library.rows.open();
});

async function search(text, more = {}) {
  await Promise.all([library.rows.catchUp(() => undefined), library.texts.complete()]);
  return library.search({ text, sessionId: capture.sessionId, filter: {}, limit: 50, ...more });
}

test('one search finds a capture, a claim, a card, a record by its note, and a text', async () => {
  await run(startClaim('claim_1', 'Naps matter'));
  await run(setPrivateNote('note_1', { sourceId: capture.sourceId }, 'Weak on naps'));
  const node = { id: 'node_1', sessionId: capture.sessionId, kind: 'warrant', x: 0, y: 0, createdAt: now() };
  await run({ run: (changes) => changes.put('boardNodes', { ...node, fields: { backing: 'Napping is sleep' } }) });

  const found = await search('naps');
  expect(found.totals).toEqual({ captures: 1, argument: 2, sources: 1, texts: 1 });
  expect(found.rows.map(({ id }) => id).sort()).toEqual(['claim_1', 'node_1', capture.sourceId]);
  expect(await search('naps', { limit: 2 })).toMatchObject({ ids: [capture.id], rows: [{}], texts: [], hasMore: true });
  expect(await search('naps', { only: 'texts' })).toMatchObject({ ids: [], rows: [], texts: [{}], hasMore: false });
  expect((await search('naps', { filter: { weights: [capture.weight] } })).totals).toMatchObject({
    argument: 0,
    texts: 0,
  });
  expect(library.sourcesFor('zeppelin')).toEqual([capture.sourceId]);
});

test('a sentence over a page break is found whole, with both pages', async () => {
  const [{ words }] = (await search('"improve recall in the zep')).texts;
  expect(words).toMatchObject([
    {
      text: 'Long naps did not improve recall in the zeppelin pilots.',
      locator: { kind: 'pdf', page: 1, lastPage: 2, pageLabel: '101–102' },
      context: { before: 'The weather that week was mild and mostly dry.', after: 'Naps and recall' },
    },
  ]);
});

test('the text of a source that only another session quotes is found in all sessions', async () => {
  expect((await search('zeppelin', { sessionId: 'session_other' })).texts).toEqual([]);
  expect((await search('zeppelin', { sessionId: undefined })).texts).toHaveLength(1);
});

test('more evidence leaves out what is captured and what is no sentence, and a weight files it on the claim', async () => {
  await run(startClaim('claim_1', 'Naps improve recall'));
  await run(startClaim('claim_2', 'Another claim, which is the active one'));
  await search('');
  const offers = await library.evidenceFor('claim_1', 10);
  expect(offers.map(({ text }) => text)).toEqual(['Long naps did not improve recall in the zeppelin pilots.']);

  const before = await database.sources.toArray();
  const { capture: filed } = await run(saveFoundWords(offers[0], { weight: 'red', claimId: 'claim_1' }));
  expect(filed).toMatchObject({ text: offers[0].text, sourceId: capture.sourceId, url: copy.url, weight: 'red' });
  expect(await database.bearings.toArray()).toMatchObject([
    { captureId: filed.id, claimId: 'claim_1', relation: 'rebuts' },
  ]);
  expect(await database.sources.toArray()).toEqual(before);
  expect(await library.evidenceFor('claim_1', 10)).toEqual([]);
});

const asked = (text) =>
  createFinder().find({ scope: { level: 'library' }, queries: [{ text }], limit: 9, maxLength: 999, withTexts: true });

test('the text of a page whose last capture is deleted is not found, offered or sent', async () => {
  await run(startClaim('claim_1', 'Naps improve recall'));
  expect(await asked('zeppelin')).toHaveLength(1);
  await run(deleteCaptures([capture.id]));
  expect([(await search('zeppelin')).texts, await library.evidenceFor('claim_1', 9), await asked('zeppelin')]).toEqual([
    [],
    [],
    [],
  ]);
});

test('words that a later copy has taken back are found as such, and are never offered or sent', async () => {
  await run(startClaim('claim_1', 'Naps improve recall'));
  await run({ run: (changes) => changes.update('copies', [copy.id], { createdAt: '2020-01-01T00:00:00.000Z' }) });
  const corrected = 'We were wrong, and long naps did improve recall in the end.';
  await keepPages(capture.sourceId, [corrected]);
  expect((await search('zeppelin')).texts).toMatchObject([{ words: [{ earlierAt: '2020-01-01T00:00:00.000Z' }] }]);
  expect((await search('long naps')).texts).toMatchObject([{ words: [{ text: corrected, earlierAt: undefined }] }]);
  expect(await library.evidenceFor('claim_1', 9)).toMatchObject([{ text: corrected }]);
  expect(await asked('zeppelin')).toEqual([]);
});

test.each([
  ['its copy', () => run({ run: (changes) => changes.remove('copies', [copy.id]) })],
  ['its source’s last capture', () => run(deleteCaptures([capture.id]))],
])('once %s is emptied from the trash, no word of a text is stored', async (_, remove) => {
  await search('zeppelin');
  expect(await database.textSegments.count()).toBe(1);
  await remove();
  await emptyTrash(await currentRevision());
  expect(
    await Promise.all([database.textSegments, database.texts, database.fileParts].map((table) => table.count())),
  ).toEqual([0, 0, 0]);
  expect((await search('zeppelin')).texts).toEqual([]);
});
