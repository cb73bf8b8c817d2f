import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { describeAdditions, sumOfAdditions } from '@/lib/exchange/import-preview';
import { lastingNoteId } from '@/lib/exchange/read/lasting-notes';
import { annotationText, noteText } from '@/lib/exchange/read/zotero-markup';
import { ZoteroClient } from '@/lib/exchange/zotero/client';
import { itemOf } from '@/lib/exchange/zotero/lacking';
import { chosenOf, listLibraries } from '@/lib/exchange/zotero/libraries';
import { previewSending, sendSources } from '@/lib/exchange/zotero/store/sending';
import { editTags } from '@/lib/filing/store/tags';
import { corrected } from '@/lib/sources/record';
import { standingOf } from '@/lib/sources/standing';
import { ensureSource } from '@/lib/sources/store/sources';
import { database } from '@/lib/store/database';
import { undo } from '@/lib/store/history';
import { moveTo } from '@/lib/store/position';
import { currentFiling } from '@/lib/store/queries/filing';
import { bringIn as importText } from '../../support/bring-in';
import { newJob, placed, writeJob } from '../../support/importing';
import { captureText, freshLibrary, keptHash, run } from '../../support/library';
import { column, makePdf } from '../../support/make-pdf';
import { authors, lineBox, Zotero } from '../../support/zotero';

vi.mock('@/lib/documents/pdf/page/open-pdf', () => ({
  openPdf: async (file) => (await import('../../support/importing')).openInNode(file),
}));
vi.mock('@/lib/documents/pdf/browser/pdf-reader', () => ({ keepsPdfs: { get: async () => true } }));

let zotero: Zotero;
beforeEach(async () => {
  await freshLibrary();
  zotero = await Zotero.start();
});
afterEach(() => zotero.stop());

const LINES = ['Naps improved recall in every group.', 'Coffee did not help at all.', 'The effect lasted a week.'];
const PDF = makePdf([column(['A cover sheet']), column(LINES)]);
const onLine = (row) => ({ pageIndex: 1, rects: [lineBox(row)] });

function addPaper(more = {}, library = undefined) {
  const fields = { title: 'On naps', creators: authors('Ito, Aya'), date: '2020-03', publicationTitle: 'Sleep' };
  const paper = zotero.add({ ...fields, citationKey: 'ito2020', ...more }, library);
  const pdf = zotero.addPdf(paper, 'Ito 2020.pdf', PDF.length);
  return { paper, pdf, storage: { [`storage/${pdf.key}/Ito 2020.pdf`]: PDF } };
}

async function connect({ ticks = ['user'], storage = undefined } = {}) {
  const libraries = chosenOf(await listLibraries(await ZoteroClient.connect(zotero.port)), new Set(ticks));
  const job = await newJob();
  await job.addZotero({ port: zotero.port, libraries });
  if (storage) await job.addZoteroFiles(placed(storage));
  return job;
}

const promised = (job) => describeAdditions(sumOfAdditions([...job.previews.value.values()].map(({ added }) => added)));
const bringIn = async (options) => writeJob(await connect(options));
const all = (table) => database[table].toArray();
const textsOf = async (table) => (await all(table)).map(({ text }) => text).sort();
const citeKeys = async () => (await all('sources')).map(({ citeKey }) => citeKey).sort();

test('a library gives its records, keys, tags and notes, and names what stays behind', async () => {
  const { paper, pdf } = addPaper({
    title: 'Naps in <i>Mus</i>',
    tags: [{ tag: 'sleep' }, { tag: 'memory', type: 1 }],
  });
  zotero.addChild(paper, { itemType: 'note', note: '<div data-schema-version="9"><p>Read <b>twice</b>.</p></div>' });
  zotero.addChild(paper, { itemType: 'note', note: '<p>Thrown away</p>', deleted: 1 });
  const extra = 'Citation Key: roeDreams\nDOI: 10.1234/dreams\nOriginal Date: 1900\nLent to a friend';
  zotero.add({ itemType: 'book', title: 'Dreams', creators: authors('Roe, B.'), date: '1999', extra });
  zotero.add({ title: 'In the trash', deleted: 1 });
  zotero.add({ itemType: 'note', note: '<h1>Plan</h1><p>Write.</p>' });
  zotero.annotate(pdf, 'CO<sub>2</sub> rose <i>in vivo</i>', onLine(0), {
    annotationPageLabel: '112',
    annotationComment: 'Why?',
  });
  zotero.annotate(pdf, undefined, onLine(1), { annotationType: 'image', annotationComment: 'Figure 1' });
  zotero.annotate(pdf, undefined, { pageIndex: 0, paths: [[1, 2]] }, { annotationType: 'ink' });
  zotero.annotate(pdf, undefined, onLine(2), { annotationType: 'note', annotationComment: 'Check this' });

  const job = await connect();
  expect(job.previews.value.get(0).skipped.lines).toEqual([
    'Note “Plan”: it belongs to no item. Drag it onto one in Zotero',
    '“Naps in Mus”, page 2: a picture of an area stays in Zotero, and its comment becomes a note on the source',
    '“Naps in Mus”, page 1: a drawing stays in Zotero',
  ]);
  expect(job.zoteroPdfs.value.folder).toBe('/home/reader/Zotero/storage');
  await writeJob(job);
  const [naps, dreams] = await database.sources.orderBy('citeKey').toArray();
  expect(await citeKeys()).toEqual(['ito2020', 'roeDreams']);
  expect(naps.csl).toMatchObject({ title: 'Naps in Mus', issued: { 'date-parts': [[2020, 3]] } });
  expect(naps.tags).toEqual(['memory', 'sleep']);
  expect(dreams.csl).toMatchObject({ DOI: '10.1234/dreams', 'original-date': { 'date-parts': [[1900]] } });
  expect(await all('captures')).toMatchObject([
    {
      text: 'CO₂ rose in vivo',
      sourceId: naps.id,
      weight: 'neutral',
      locator: { kind: 'pdf', page: 2, pageLabel: '112' },
    },
  ]);
  expect(await textsOf('privateNotes')).toEqual([
    'Lent to a friend',
    'Page 2: Check this',
    'Page 2: Figure 1',
    'Read twice.',
    'Why?',
  ]);
  expect((await currentFiling()).session.name).toBe('Zotero');
  expect(zotero.asked.filter((request) => !request.startsWith('GET'))).toEqual([]);
});

test('chosen collections bring their subcollections, and become themes', async () => {
  const sleep = zotero.addCollection('Sleep');
  const naps = zotero.addCollection('Naps', sleep);
  const other = zotero.addCollection('Other');
  zotero.annotate(addPaper({ collections: [other.key, naps.key] }).pdf, LINES[0], onLine(0));
  zotero.annotate(addPaper({ title: 'On tea', citationKey: 'tea', collections: [other.key] }).pdf, 'Tea', onLine(0));
  const group = zotero.addGroup('Lab');
  addPaper({ title: 'On coffee', citationKey: 'coffee' }, group);

  await bringIn({ ticks: [`user/${sleep.key}`, String(group.id)] });
  expect(await citeKeys()).toEqual(['coffee', 'ito2020']);
  const { themes, subtopics } = await currentFiling();
  expect([...themes, ...subtopics].map(({ name }) => name)).toEqual(['Sleep', 'Naps']);
  expect(await textsOf('captures')).toEqual([LINES[0]]);
});

test('items that share a cite key, or have none, each keep their own record, on every page of a long list', async () => {
  for (let index = 0; index < 1010; index++)
    zotero.add({ title: `Work ${index}`, volume: `${index}`, citationKey: index % 500 === 7 ? 'same' : '' });
  await bringIn();
  const byEntry = new Map((await all('sources')).map(({ keys, csl }) => [keys[0], csl.title]));
  expect(byEntry).toEqual(
    new Map(zotero.libraries[0].items.map(({ key, title }) => [`entry:zotero/user/${key}`, title])),
  );
});

test('with its PDF a quote is what the page prints, and what was typed over it is a note', async () => {
  const { pdf, storage } = addPaper();
  zotero.annotate(pdf, 'Naps never improved recall in every group.', onLine(0));
  zotero.annotate(pdf, 'ffee did not help at all.', onLine(1));
  const job = await connect({ storage: { ...storage, 'storage/ZZZZ2222/Ito 2020.pdf': 'Not wanted' } });
  expect(job.rows.value).toHaveLength(2);
  const { groupId } = await writeJob(job);

  const [[source], [copy], captures] = await Promise.all(['sources', 'copies', 'captures'].map(all));
  expect(captures.map(({ text }) => text)).toEqual(LINES.slice(0, 2));
  expect(captures[0].anchor).toMatchObject({ fingerprint: copy.hash, rectangles: [{ page: 2 }] });
  expect(await textsOf('privateNotes')).toEqual(['In Zotero it reads: Naps never improved recall in every group.']);
  expect([copy.sourceId, copy.title, await keptHash(copy.hash)]).toEqual([source.id, 'On naps', copy.hash]);
  expect([await database.sources.count(), await database.passages.count()]).toEqual([1, 0]);

  await undo(groupId);
  expect((await Promise.all(['sources', 'copies', 'captures', 'privateNotes'].map(all))).flat()).toEqual([]);
  await bringIn({ storage });
  expect([await textsOf('captures'), await database.copies.count()]).toEqual([LINES.slice(0, 2).sort(), 1]);
});

test('a PDF that comes later places the captures, and its kept copy serves the next repeat', async () => {
  const { pdf, storage } = addPaper();
  zotero.annotate(pdf, 'Naps improved recall [sic] in every group.', onLine(0));
  await bringIn();
  const [{ id }] = await all('captures');

  const later = await connect({ storage });
  expect(promised(later)).toBe('Adds 1 PDF, 1 private note, details to 1 source, the place in the PDF to 1 capture');
  await writeJob(later);
  expect(await all('captures')).toMatchObject([{ id, text: LINES[0], anchor: { rectangles: [{ page: 2 }] } }]);

  const idle = await connect();
  expect([promised(idle), idle.rows.value.length, idle.zoteroPdfs.value.wanted]).toEqual(['Nothing to add', 1, []]);
  zotero.annotate(pdf, 'Retyped', onLine(2));
  await bringIn();
  expect(await textsOf('captures')).toEqual([LINES[0], LINES[2]]);
});

test('a DOI or a volume that is emptied in Zotero goes here too', async () => {
  const { paper } = addPaper();
  Object.assign(paper, { DOI: '10.1000/wrong', volume: '9' });
  await bringIn();
  expect(await all('sources')).toMatchObject([{ csl: { DOI: '10.1000/wrong', volume: '9' } }]);
  Object.assign(paper, { DOI: '', volume: '' });
  await bringIn();
  const [{ csl, keys }] = await all('sources');
  expect([csl.DOI, csl.volume, keys.includes('doi:10.1000/wrong')]).toEqual([undefined, undefined, false]);
});

test('a repeat follows changes in Zotero, and leaves alone what the user has done here', async () => {
  const { session: first } = await currentFiling();
  const { paper, pdf } = addPaper();
  const marks = LINES.map((line, row) =>
    zotero.annotate(pdf, line, onLine(row), { annotationComment: `Comment ${row}` }),
  );
  await bringIn();
  const rewritten = (await all('privateNotes')).find(({ text }) => text === 'Comment 1');
  await run(setPrivateNote(rewritten.id, { captureId: rewritten.captureId }, 'My own words'));
  await run({ label: 'Delete', run: (changes) => changes.remove('captures', [`cap_zotero_user_${marks[2].key}`]) });
  await run({ run: (changes) => moveTo(changes, { sessionId: first.id }) });
  expect(promised(await connect())).toBe('Nothing to add');

  Object.assign(paper, { title: 'Another name altogether', date: '2021' });
  for (const mark of marks)
    Object.assign(mark, { annotationText: 'Retyped', annotationComment: `New ${mark.annotationComment}` });
  zotero.annotate(pdf, 'A cover sheet', { pageIndex: 0, rects: [lineBox(0)] });
  const job = await connect();
  expect(job.previews.value.get(0).remarks.join()).toContain('Left in the trash: 1 capture');
  await writeJob(job);
  expect(await all('sources')).toMatchObject([
    { csl: { title: 'Another name altogether', issued: { 'date-parts': [[2021]] } } },
  ]);
  expect(await textsOf('captures')).toEqual(['A cover sheet', LINES[1], LINES[0]]);
  expect(await textsOf('privateNotes')).toEqual(['My own words', 'New Comment 0', 'New Comment 1']);
  expect(await database.sessions.count()).toBe(2);

  marks[0].annotationComment = 'Comment 0';
  await bringIn();
  expect(await textsOf('privateNotes')).toEqual(['Comment 0', 'My own words', 'New Comment 1']);
  expect(promised(await connect())).toBe('Nothing to add');
});

test('a PDF that was read before its entry had a file ends up in that entry, with its quotes', async () => {
  const { storage } = addPaper();
  const alone = await newJob();
  await alone.add(placed({ 'download.pdf': PDF }));
  await writeJob(alone);
  await bringIn();
  expect(await database.sources.count()).toBe(2);
  await bringIn({ storage });
  const sources = await all('sources');
  expect(sources).toMatchObject([{ citeKey: 'ito2020', csl: { title: 'On naps' } }]);
  expect(await all('copies')).toMatchObject([{ sourceId: sources[0].id }]);
});

test('two chapters with one PDF stay two works, each with its own quotes', async () => {
  const chapters = ['Naps', 'Coffee'].map((title) => addPaper({ itemType: 'bookSection', title, citationKey: title }));
  for (const [row, { pdf }] of chapters.entries()) zotero.annotate(pdf, LINES[row], onLine(row));
  await bringIn({ storage: { ...chapters[0].storage, ...chapters[1].storage } });
  const keyOf = async ({ sourceId }) => (await database.sources.get(sourceId)).citeKey;
  expect(await Promise.all((await all('captures')).map(keyOf))).toEqual(['Naps', 'Coffee']);
  expect([await citeKeys(), await database.copies.count()]).toEqual([['Coffee', 'Naps'], 1]);
});

test('linked files, PDFs without an item, snapshots and EPUBs', async () => {
  const paper = zotero.add({ title: 'On naps', citationKey: 'naps' });
  const attach = (data) => zotero.addChild(paper, { itemType: 'attachment', linkMode: 'imported_url', ...data });
  const linked = attach({ linkMode: 'linked_file', contentType: 'application/pdf', path: 'D:\\Papers\\Naps.pdf' });
  zotero.annotate(linked, '', onLine(0));
  const selector = { type: 'CssSelector', value: 'p' };
  zotero.annotate(attach({ contentType: 'text/html', url: 'https://example.org/naps' }), 'a < b', selector, {
    annotationPageLabel: '',
  });
  zotero.annotate(attach({ contentType: 'application/epub+zip' }), 'In a book', selector, {
    annotationPageLabel: 'xii',
  });
  const alone = zotero.addPdf(undefined, 'loose.pdf');
  zotero.annotate(alone, 'Loose', { pageIndex: 0, rects: [lineBox(0)] });

  await bringIn({
    storage: { 'all/naps.PDF': PDF, [`all/${alone.key}/loose.pdf`]: makePdf([column(['Loose words.'])]) },
  });
  const byText = Object.fromEntries((await all('captures')).map((capture) => [capture.text, capture]));
  expect(byText).toMatchObject({
    [LINES[0]]: { locator: { kind: 'pdf', page: 2 } },
    'a < b': { url: 'https://example.org/naps', locator: { kind: 'web' }, anchor: { exact: 'a < b' } },
    'In a book': { locator: { kind: 'none', pageLabel: 'xii' } },
    'Loose words.': { locator: { page: 1 } },
  });
  expect([await database.sources.count(), await database.copies.count()]).toEqual([2, 2]);
  expect(promised(await connect())).toBe('Nothing to add');
});

const onItems = (change) => (url, answer) => (url.includes('/items') ? change(answer, url) : undefined);

test.each([
  ['is not running', () => zotero.stop(), 'Start it'],
  ['does not allow it', () => (zotero.isAllowed = false), 'Allow other applications'],
  ['is too old', () => (zotero.version = '6.0.36'), 'Check for Updates'],
  ['is too new', () => (zotero.mishap = onItems(() => [501, ''])), 'Update ARGUS'],
  [
    'is another program',
    () => (zotero.mishap = () => [302, '', { 'X-Zotero-Version': undefined, Location: '/x' }]),
    'Another program',
  ],
  ['quits', () => (zotero.mishap = onItems(() => null)), 'stopped answering halfway'],
  [
    'is cut short',
    () => (zotero.mishap = onItems(([status, text, more]) => [status, text.slice(0, 99), more])),
    'Restart Zotero',
  ],
  ['says something else', () => (zotero.mishap = onItems(() => [200, '{"items": 1}'])), 'Restart Zotero'],
  ['fails', () => (zotero.mishap = onItems(() => [500, ''])), 'error 500'],
  [
    'has too much',
    () => (zotero.mishap = onItems(([, text]) => [200, text, { 'Total-Results': 1e7 }])),
    'fewer collections',
  ],
  [
    'changes its profile',
    () => (zotero.mishap = onItems(() => void (zotero.serverId = 'second'))),
    'Another Zotero profile',
  ],
])('where Zotero %s, the remedy is named', async (_, arrange, remedy) => {
  addPaper();
  await arrange();
  const problem = await connect().then(
    (job) => job.rows.value[0].state.value.problem,
    (error) => error.message,
  );
  expect(problem).toContain(remedy);
});

test('Zotero 7 is said to withhold annotations, and one odd item costs no other', async () => {
  zotero.version = '7.0.15';
  zotero.annotate(addPaper().pdf, LINES[0], onLine(0));
  zotero.add({ title: 'Odd', tags: 'none' });
  const { added, remarks, skipped } = (await connect()).previews.value.get(0);
  expect([added.sources, remarks[0], skipped.lines]).toEqual([
    1,
    expect.stringContaining('no annotations'),
    [expect.stringMatching(/^Item Odd: /)],
  ]);
});

test('notes and annotations lose their markup, and no words', () => {
  const note = `<div data-citation-items="%5B%5D"><h1>Plan</h1>\n<p>x &lt;b&gt; 10<sup>3</sup><br>See <a href="https://example.org/?a=1&amp;b=2" title="a > b">this</a> <img data-attachment-key="A"></p>\n<ul>\n<li>\n<p>One</p>\n</li>\n<li>Two</li>\n</ul><table><tr><td><p>a</p></td><td>b</td></tr></table><pre>if\n  then</pre></div>`;
  expect(noteText(note)).toBe(
    'Plan\n\nx <b> 10³\nSee this (https://example.org/?a=1&b=2) [picture]\n\n- One\n- Two\n\na \tb\n\nif\n  then',
  );
  expect(annotationText('<b>p</b> &lt; 0.05 if a<i and <em>x</em><sup>2</sup>')).toBe(
    'p &lt; 0.05 if a<i and <em>x</em>²',
  );
  expect(noteText('<a "'.repeat(200_000))).toHaveLength(800_000);
});

const know = (metadata) =>
  run({ run: (changes) => ensureSource(changes, { kind: 'web', url: '', title: '', ...metadata }) });
const lacking = async () => previewSending(zotero.port, (await currentFiling()).session.id);
async function sendAll(goesOn = () => true) {
  const { all, target } = await lacking();
  return sendSources(zotero.port, { ids: all.ids, target }, goesOn);
}

test.each(['7.0.15', '10.0.1'])('Zotero %s gets what it lacks, with its keys, once', async (version) => {
  zotero.version = version;
  addPaper({ DOI: '10.1234/naps' }, zotero.addGroup('Lab'));
  zotero.add({ itemType: 'webpage', title: 'Binned', url: 'https://example.org/binned', deleted: 1 });
  zotero.selected.collection = zotero.addCollection('Inbox');
  const { sourceId } = await captureText('Tea helps.', { url: 'https://example.org/tea' });
  await run(setPrivateNote('note_1', { sourceId }, 'A secret'));
  await captureText('Practice.', { url: 'chrome-extension://abc/welcome.html' });
  await know({ kind: 'conversation', url: 'https://example.org/chat', title: 'A chat' });
  await know({ url: 'https://example.org/binned', title: 'Binned' });
  await know({ url: 'https://example.org/n', csl: { type: 'article-journal', title: 'On naps', DOI: '10.1234/naps' } });
  const author = [{ family: 'Berg', given: 'Jo', 'non-dropping-particle': 'van der' }];
  const tool = await know({
    kind: 'pdf',
    fingerprint: 'f',
    csl: { type: 'software', title: 'A tool', author, DOI: '10.1234/tool', annote: 'A secret' },
  });

  expect(await lacking()).toMatchObject({
    target: 'My Library › Inbox',
    session: { ids: [sourceId] },
    all: { ids: [sourceId, tool.id], doubtful: expect.stringContaining('2 unconfirmed') },
  });
  expect(await sendAll()).toEqual({ sent: 2 });
  const { items } = zotero.libraries[0];
  expect(items.at(-1)).toMatchObject({
    creators: [{ lastName: 'van der Berg' }],
    extra: `Citation Key: ${tool.citeKey}\nDOI: 10.1234/tool`,
  });
  expect(JSON.stringify(items)).not.toContain('secret');

  items.at(-1).title = 'Renamed there';
  expect(await sendAll()).toEqual({ sent: 0 });
  const before = await citeKeys();
  await bringIn();
  expect(await citeKeys()).toEqual(before);
});

test('sending that is cut off, cancelled or started twice doubles nothing', async () => {
  for (let index = 0; index < 80; index++)
    await know({ kind: 'pdf', fingerprint: `${index}`, title: `scan ${index}.pdf` });
  let imports = 0;
  zotero.mishap = (url) => (url.includes('/import') && ++imports === 2 ? null : undefined);
  expect(await sendAll()).toEqual({ sent: 25, failure: expect.stringContaining('See that it is running') });
  expect(await sendAll((done) => done === 0)).toEqual({ sent: 25 });
  await Promise.all([sendAll(), sendAll()]);
  const titles = zotero.libraries[0].items.map(({ title }) => title);
  expect([titles.length, new Set(titles).size]).toEqual([80, 80]);
});

test('nothing is sent to a read-only library, nor to another place than the one that was shown', async () => {
  await captureText('Tea helps.');
  const { all, target } = await lacking();
  zotero.selected = { library: zotero.addGroup('Lab') };
  expect((await sendSources(zotero.port, { ids: all.ids, target }, () => true)).failure).toContain(
    'now has “Lab” selected',
  );
  zotero.selected = { library: zotero.addGroup('Archive', false) };
  await expect(lacking()).rejects.toThrow('“Archive” is read-only. In Zotero, select');
  expect(zotero.libraries.flatMap(({ items }) => items)).toEqual([]);
});

test('a record that is sent unconfirmed has a tag, and stays unconfirmed until that is taken off', async () => {
  const inbox = zotero.addCollection('Inbox');
  zotero.selected.collection = inbox;
  await captureText('Tea helps.', { url: 'https://example.org/tea' });
  await importText('@book{eels, title={Eels}, author={Roe, Ben}, year={1999}, publisher={Marsh}}');
  expect(await sendAll()).toEqual({ sent: 2 });
  const { items } = zotero.libraries[0];
  const [eels, tea] = items.toSorted((a, b) => a.tags.length - b.tags.length);
  expect([eels, tea]).toMatchObject([
    { title: 'Eels', tags: [] },
    { tags: [{ tag: 'ARGUS: unconfirmed' }], collections: [inbox.key] },
  ]);

  const unconfirmed = async () => (await all('sources')).flatMap((source) => standingOf(source).unconfirmed);
  await bringIn();
  expect([await unconfirmed(), await all('privateNotes')]).toEqual([['title'], []]);
  tea.tags = [];
  await bringIn();
  expect([await unconfirmed(), await database.sources.count()]).toEqual([[], 2]);
});

test('a title goes to Zotero with its italics, and as corrected once it has been', async () => {
  await importText(String.raw`@book{eels, title={On \emph{Anguilla}}}`);
  const [source] = await all('sources');
  const titles = [source, corrected(source, { title: 'On eels' })].map((each) => itemOf(each).title);
  expect(titles).toEqual(['On <i>Anguilla</i>', 'On eels']);
});

test('a highlight keeps its tags, and the notes in which an earlier import listed them stay as they are', async () => {
  const { pdf } = addPaper();
  const highlights = LINES.map((line, row) => zotero.annotate(pdf, line, onLine(row)));
  await bringIn();
  const captures = (await all('captures')).sort((a, b) => LINES.indexOf(a.text) - LINES.indexOf(b.text));
  const listed = 'Why?\n\nTags: method';
  for (const [row, { id }] of captures.entries()) {
    await run(
      setPrivateNote(
        lastingNoteId(id.slice('cap_'.length), listed),
        { captureId: id },
        row === 1 ? 'Rewritten' : listed,
      ),
    );
    Object.assign(highlights[row], { annotationComment: row === 2 ? 'Why not?' : 'Why?', tags: [{ tag: 'method' }] });
  }
  const job = await connect();
  expect(promised(job)).toBe('Adds 1 private note, tags to 3 captures');
  await writeJob(job);
  expect(await textsOf('privateNotes')).toEqual(['Rewritten', 'Why not?', listed, listed]);
  expect(await database.captures.where({ tags: 'method' }).count()).toBe(3);

  await run(editTags('captures', [captures[0].id], { remove: ['method'] }));
  expect(promised(await connect())).toBe('Nothing to add');
});

test('each source is sent with its own tags, and gains none from its item afterwards', async () => {
  await importText(`@book{eels, title={Eels}, author={Roe, Ben}, year={1999}, publisher={Marsh}, keywords={Fish, Long; eels}}
    @book{tea, title={Tea}, author={Roe, Ben}, year={2001}, publisher={Marsh}, keywords={drinks}}`);
  expect(await sendAll()).toEqual({ sent: 2 });
  expect(zotero.libraries[0].items.map(({ tags }) => tags.map(({ tag }) => tag))).toEqual([
    ['eels', 'Fish Long'],
    ['drinks'],
  ]);
  await bringIn();
  expect(await database.sources.orderBy('tags').keys()).toEqual(['Fish, Long', 'drinks', 'eels']);
});
