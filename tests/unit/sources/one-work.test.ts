import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { addPassages, ensureFiled } from '@/lib/filing/store/passages';
import { mergeStates } from '@/lib/model/merge/merge-states';
import { exportedKeysOf } from '@/lib/model/source';
import { upgradeRow } from '@/lib/model/upgrades';
import { authorYear } from '@/lib/sources/citation';
import { readCorrection } from '@/lib/sources/form';
import { likelyDoubles } from '@/lib/sources/same-work';
import { describeDoubtful, needsLook, originOfField, standingOf } from '@/lib/sources/standing';
import {
  confirmSource,
  correctSource,
  keepApart,
  markKeysExported,
  mergeSources,
} from '@/lib/sources/store/edit-sources';
import { unmergeSource } from '@/lib/sources/store/split-source';
import { currentRevision } from '@/lib/store/change-feed';
import { database } from '@/lib/store/database';
import { undo } from '@/lib/store/history';
import { currentFiling } from '@/lib/store/queries/filing';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { capturesOfSource, getSource, listSources } from '@/lib/store/queries/sources';
import { emptyTrash } from '@/lib/store/trash';
import { MODIFIED_AT, write } from '../../support/imports';
import { captureText, freshLibrary, run } from '../../support/library';
import { importFile } from '../../support/random-work';
import { asPage, asPdf, dated, quoteFrom, sourceFrom, TITLE } from '../../support/works';

beforeEach(freshLibrary);

const bib = (text) => () => importFile(text, 'my.bib');
const read = (metadata) => () => quoteFrom(metadata);
const entry = (key, fields = '', title = TITLE) =>
  bib(`@article{${key}, title={${title}}, author={Author, Ann}, journal={Sleep}, year=2020, ${fields}}`);
const chapter = (key, title, fields) =>
  bib(`@incollection{${key}, title={${title}}, author={Author, Ann}, booktitle={Rest}, year=2020, ${fields}}`);
const book = (key, year) =>
  bib(
    `@book{${key}, title={Why we doze: the science of naps}, author={Le Guin, Ursula}, year=${year}, publisher={Reed}}`,
  );
const readwise = () =>
  importFile('Highlight,Book Title,Book Author\nNaps help.,Why We Doze,Ursula Le Guin', 'readwise.csv');
const correct = (id, form) => run(correctSource(id, readCorrection(form)));

const ONE = {
  'an entry and its PDF': [entry('mine'), read(asPdf())],
  'an entry and a PDF that prints no year': [entry('mine'), read(asPdf({ issued: undefined }))],
  'an entry and a PDF whose authors could not be read': [entry('mine'), read(asPdf({ author: undefined }))],
  'an entry, the publisher’s page and the PDF': [entry('mine'), read(asPage({ DOI: '10.1000/a' })), read(asPdf())],
  'an entry and a PDF with its DOI and a template’s title': [
    entry('mine', 'doi={10.1000/A}'),
    read(asPdf({ title: 'Template', DOI: '10.1000/a' })),
  ],
  'an entry with a subtitle and other accents': [
    entry('mine', '', 'Náps improve recall in {Homo} sapiens: a trial'),
    read(asPdf()),
  ],
  'an entry and its PDF, printed the year before': [
    entry('mine', 'volume=7, pages={12--19}'),
    read(asPdf({ ...dated(2019), volume: '7', page: '12-19' })),
  ],
  'a Readwise book with no year': [book('mine', 2017), readwise],
};

const SEVERAL = {
  'two editions': [book('a', 2017), book('b', 2021)],
  'a paper and a post of its author’s under its title': [
    entry('a'),
    read(asPage({ type: 'post-weblog' }, 'https://blog.test/')),
  ],
  'two papers of one title by other authors': [entry('a'), read(asPdf({ author: [{ family: 'Writer' }] }))],
  'a paper and its version of another year': [entry('a'), read(asPdf(dated(2016)))],
  'a paper and a post that carries its DOI': [
    entry('a', 'doi={10.1000/a}'),
    read(
      asPage(
        { type: 'webpage', title: 'Why that study is nonsense', author: undefined, DOI: '10.1000/a' },
        'https://blog.test/',
      ),
    ),
  ],
  'two articles that had one address': [
    entry('a', 'url={https://blog.test/latest}'),
    read(asPage({ type: 'webpage', title: 'Diets fail', author: [{ family: 'Writer' }] }, 'https://blog.test/latest')),
  ],
  'two parts under one key': [
    entry('author2020naps', 'volume=4', `${TITLE}. Part II`),
    read(asPdf({ title: `${TITLE}. Part I`, volume: '3' })),
  ],
  'two entries of two files under one key': [
    entry('a', '', 'Sleep and recall in young men'),
    entry('a', '', 'Sleep and recall in young women'),
  ],
  'a paper and its failed replication': [entry('a'), read(asPdf({ title: `${TITLE}: a failed replication` }))],
  'a short family name within another name': [entry('a'), read(asPdf({ author: [{ family: 'Tho', given: 'Wei' }] }))],
  'two DOIs': [entry('a', 'doi={10.1000/a}'), read(asPdf({ DOI: '10.1000/b' }))],
  'two editorials of one year': [entry('a', 'volume=1', 'Editorial'), entry('b', 'volume=2', 'Editorial')],
  'chapters with their book’s DOI': [
    chapter('a', 'Sleep in infants', 'doi={10.1000/book}'),
    chapter('b', 'Sleep in adults', 'doi={10.1000/book}'),
    read(asPdf({ type: 'chapter', title: 'Sleep in the old', DOI: '10.1000/book' })),
  ],
  'chapters with their book’s address': [
    chapter('a', 'Sleep in infants', 'url={https://books.test/rest}'),
    chapter('b', 'Sleep in adults', 'url={https://books.test/rest}'),
  ],
};

const inEveryOrder = (ways, judge) =>
  fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(ways, { minLength: ways.length }), async (ordered) => {
      await freshLibrary();
      for (const arrive of [...ordered, ...ordered]) await arrive();
      await judge(await listSources());
    }),
    { seed: 1, numRuns: ways.length * 3, endOnFailure: true },
  );

describe('however it arrives, and in any order', () => {
  test.each(Object.entries(ONE))('one source, with the user’s record and key: %s', async (_, ways) => {
    await ways[0]();
    const [{ csl: own }] = await listSources();
    await inEveryOrder(ways, (sources) => {
      expect(sources).toMatchObject([{ citeKey: 'mine', csl: own }]);
      const { DOI, URL, accessed, ...cited } = sources[0].csl;
      expect({ ...cited, DOI: own.DOI }).toEqual({ ...own, DOI: own.DOI });
      expect(needsLook(sources[0])).toBe(false);
    });
  });

  test.each(Object.entries(SEVERAL))('apart: %s', (_, ways) =>
    inEveryOrder(ways, (sources) => expect(sources).toHaveLength(ways.length)),
  );
});

test('a book with no year is neither of two editions, and is offered as a double of both', async () => {
  for (const arrive of [book('a', 2017), book('b', 2021), readwise]) await arrive();
  const sources = await listSources();
  const { id } = sources.find(({ csl }) => !csl.issued);
  expect(
    likelyDoubles(sources)
      .get(id)
      .map(({ citeKey }) => citeKey)
      .sort(),
  ).toEqual(['a', 'b']);
  await run(
    keepApart(
      id,
      sources.map((source) => source.id),
    ),
  );
  expect(likelyDoubles(await listSources()).size).toBe(0);
});

test('a bibliography that is imported again brings its own changes, and another only fills gaps', async () => {
  await entry('mine', 'volume=1')();
  const [{ id }] = await listSources();
  await correct(id, { title: 'My title' });
  await bib(`@article{mine, title={${TITLE}}, author={Author, Ann}, journal={Sleep Research}, year=2020, volume=1}`)();
  await importFile(
    `TY  - JOUR\nTI  - ${TITLE}\nAU  - Author, A\nJO  - SLEEP RES\nPY  - 2020\nIS  - 4\nER  - `,
    'theirs.ris',
  );
  expect(await listSources()).toMatchObject([
    { citeKey: 'mine', csl: { title: 'My title', 'container-title': 'Sleep Research', issue: '4' } },
  ]);
});

test('an entry that is mended in the bibliography is still that entry, also under a key that the user has changed', async () => {
  await entry('mine', 'volume=1', TITLE.replace('recall', 'recal'))();
  await entry('mine', 'volume=1')();
  await correct((await listSources())[0].id, { citeKey: 'renamed' });
  await entry('mine', 'volume=2')();
  expect(await listSources()).toMatchObject([{ citeKey: 'renamed', csl: { title: TITLE, volume: '2' } }]);
});

test('the key of a second bibliography names the work too, and the first stays', async () => {
  for (const key of ['mine', 'theirs', 'theirs', 'mine']) await entry(key, `publisher={${key}}`)();
  const [source, other] = await listSources();
  expect([source.citeKey, source.csl.publisher, exportedKeysOf(source), other]).toEqual([
    'mine',
    'mine',
    ['theirs'],
    undefined,
  ]);
});

test('“and others” is no author', async () => {
  await bib('@book{a, title={Naps}, author={Author, Ann and others}, year=2020}')();
  expect(authorYear((await listSources())[0].csl)).toBe('Author et al., 2020');
});

test('an entry that the user has merged away stays so when its file is imported again', async () => {
  const both = bib(`@misc{pre, title={Naps, a draft}, author={Author, Ann}, year=2019}
    @article{pub, title={${TITLE}}, author={Author, Ann}, journal={Sleep}, year=2020}`);
  await both();
  const [pub, pre] = await listSources();
  await run(mergeSources(pub.id, [pre.id]));
  await both();
  expect(await listSources()).toMatchObject([{ citeKey: 'pub', formerKeys: ['pre'], csl: pub.csl }]);
});

test('a key that was exported outlasts the Undo of the import that gave it, and is taken again', async () => {
  const { id, citeKey } = await sourceFrom(asPdf());
  await entry('mine')();
  await run(markKeysExported(['mine']));
  await undo();
  expect(await getSource(id)).toMatchObject({ citeKey, formerKeys: ['mine'] });
  await entry('mine')();
  expect(await listSources()).toMatchObject([{ citeKey: 'mine', formerKeys: [citeKey] }]);
});

describe('how sure a record is', () => {
  test('each field knows where it came from', async () => {
    await quoteFrom(
      asPdf({ DOI: '10.1000/a', volume: '7', issue: '2' }, { unprinted: { issue: 'properties', volume: 'registry' } }),
    );
    const { id } = await sourceFrom(asPage({ DOI: '10.1000/a' }));
    await correct(id, { page: '3' });
    const source = await getSource(id);
    const origins = ['title', 'volume', 'issue', 'page'].map((variable) => originOfField(source, variable));
    expect(origins).toEqual(['publisher', 'printed', 'properties', 'user']);
  });

  test('the user can confirm a record as it is, with a date that it does not have', async () => {
    const source = await sourceFrom(asPage({ issued: undefined }));
    expect([standingOf(source).missing, describeDoubtful([source])]).toEqual([
      ['issued'],
      '1 unconfirmed, 1 incomplete',
    ]);
    await run(confirmSource(source.id));
    const later = await sourceFrom(asPage({ title: `${TITLE}, updated`, ...dated(2026) }));
    expect([later.csl, describeDoubtful([later])]).toEqual([source.csl, '']);
    await undo();
    await undo();
    expect(needsLook(await getSource(source.id))).toBe(true);
  });

  test('a year that an earlier version took from the file’s properties goes when the file is read again', async () => {
    const { origins, titleKeys, ...source } = await sourceFrom(asPdf({ title: 'System Model', ...dated(1998) }));
    await database.sources.put(upgradeRow('sources', { ...source, trust: 2 }, 3));
    const { csl } = await sourceFrom(asPdf({ issued: undefined }));
    expect([csl.title, csl.issued]).toEqual([TITLE, undefined]);
  });

  test.each([
    ['before', 'src_abcdefghijklmn', ['doi:10.1000/a', 'fingerprint:naps'], [2020]],
    ['after', 'src_abcdefghijkl', ['fingerprint:naps', 'doi:10.1000/a'], undefined],
  ])('what a bibliography gave %s its PDF was read stays through that', async (_, id, keys, issued) => {
    const csl = { ...asPdf().csl, type: 'article-journal', 'container-title': 'Sleep', volume: '3' };
    const earlier = {
      id,
      kind: 'file',
      citeKey: 'mine',
      csl,
      keys,
      urls: [],
      trust: 2,
      curated: true,
      createdAt: MODIFIED_AT,
    };
    await run({ run: (changes) => changes.put('sources', upgradeRow('sources', earlier, 3)) });
    const source = await sourceFrom(asPdf({ author: undefined, issued: undefined }));
    expect(source.csl).toMatchObject({ type: csl.type, author: csl.author, 'container-title': 'Sleep', volume: '3' });
    expect(source.csl.issued?.['date-parts'][0]).toEqual(issued);
  });

  test('between two computers, a registry’s word beats a later reading of the page', () => {
    const state = (title, origin) => ({
      table: 'sources',
      id: 'src_1',
      row: { id: 'src_1', csl: { title }, origins: { title: origin } },
    });
    for (const title of ['A', 'B', 'C', 'D']) {
      const [sure, read] = [state('Right', 'registry'), state(title, 'printed')];
      for (const { row } of [mergeStates(sure, read), mergeStates(read, sure)]) expect(row).toEqual(sure.row);
    }
  });

  test('the practice capture is in no bibliography', async () => {
    const { sessionId } = await captureText('Try it.', { url: 'chrome-extension://abc/welcome.html' });
    const contents = await readSessionContents(sessionId);
    for (const format of ['bibtex', 'ris', 'csl-json', 'bibliography'])
      expect(write(format, contents)).not.toMatch(/naps|welcome/i);
    expect(write('markdown', contents)).not.toContain('[@');
    expect(describeDoubtful(contents.sources)).toBe('');
  });
});

describe('merging by hand', () => {
  const blogPost = asPage(
    { type: 'post-weblog', title: 'My nap diary', author: [{ family: 'Blogger' }], ...dated(2023) },
    'https://blog.test/',
  );

  test('the kept record wins over the other’s corrections and cleared fields', async () => {
    const [journal, blog] = [await sourceFrom(asPage()), await sourceFrom(blogPost)];
    await correct(blog.id, { title: 'Corrected diary', issued: '', volume: '9' });
    await run(mergeSources(journal.id, [blog.id]));
    expect((await getSource(journal.id)).csl).toEqual({ ...journal.csl, volume: '9' });
  });

  test.each([
    ['a page', read(blogPost)],
    ['a file with no address', read({ ...asPdf({ title: 'A thesis' }), url: '' })],
    ['a book’s highlights', readwise],
  ])('%s that was merged by mistake has its own record, key, quotes and notes again', async (_, arrive) => {
    await arrive();
    const [other] = await listSources();
    const kept = await sourceFrom(asPage({ type: 'webpage', author: undefined, issued: undefined }));
    await run(setPrivateNote('note_1', { sourceId: other.id }, 'About the other', ''));
    await run(mergeSources(kept.id, [other.id]));
    expect((await getSource(kept.id)).csl.author).toEqual(other.csl.author);
    await emptyTrash(await currentRevision());

    await run(unmergeSource(kept.id, other.id, 'src_new'));
    const facts = ({ csl, origins, citeKey, formerKeys, keys, urls }) => ({
      csl,
      origins,
      citeKey,
      formerKeys,
      keys,
      urls,
    });
    expect([facts(await getSource(kept.id)), facts(await getSource('src_new'))]).toEqual([facts(kept), facts(other)]);
    expect([(await capturesOfSource(kept.id)).length, (await capturesOfSource('src_new')).length]).toEqual([1, 1]);
    expect(await database.privateNotes.toArray()).toMatchObject([{ sourceId: 'src_new' }]);
  });
});

test('two books of one title that were merged get their own quotes and filed texts back', async () => {
  await importFile('Highlight,Book Title,Book Author\nOne.,Poems,Ann Author\nTwo.,Poems,Bo Writer', 'readwise.csv');
  const [kept, other] = await listSources();
  const { theme } = await currentFiling();
  for (const { id, citeKey } of [kept, other]) {
    const passage = { kind: 'chunk', text: citeKey, order: 0, locator: { kind: 'none' }, modelWritten: false };
    await run({
      run: async (changes) => addPassages(changes, (await ensureFiled(changes, id, theme.id)).id, [passage]),
    });
  }
  const textsOf = async (sourceId) =>
    [...(await capturesOfSource(sourceId)), ...(await database.passages.where({ sourceId }).toArray())].map(
      ({ text }) => text,
    );
  const before = [await textsOf(kept.id), await textsOf(other.id)];
  await run(mergeSources(kept.id, [other.id]));
  await run(unmergeSource(kept.id, other.id, 'src_new'));
  expect([await textsOf(kept.id), await textsOf('src_new')]).toEqual(before);
});

test.each([
  ['https://doi.org/10.1000/a_b?utm_source=x#fig1', '10.1000/a_b'],
  ['https://doi.org/10.1000/a_b#:~:text=naps', '10.1000/a_b'],
  ['10.1000/a\\_b', '10.1000/a_b'],
  ['10.1000/a{\\_}b', '10.1000/a_b'],
  ['https://proxy.test/login?url=https://doi.org/10.1000/a&x=1', '10.1000/a'],
  ['https://doi.org/10.1002/(SICI)1:4%3C1::AID-X%3E3.0.CO;2-%23', '10.1002/(sici)1:4<1::aid-x>3.0.co;2-#'],
])('the DOI in %s is taken alone', (DOI, wanted) => expect(readCorrection({ DOI }).csl.DOI).toBe(wanted));

test('a typed date is taken whole, or refused', () => {
  for (const issued of ['2020-13-45', '2021-02-30', '03/04/2020', '31 June 2020', '20201345'])
    expect(() => readCorrection({ issued })).toThrow('is no date');
  const taken = ['2020', 'Spring 2020', 'March 2020', '9.3.2020', '2020-03-09T10:00', '20200309'].map((issued) =>
    readCorrection({ issued }).csl.issued['date-parts'][0].join(),
  );
  expect(taken).toEqual(['2020', '2020', '2020,3', '2020,3,9', '2020,3,9', '2020,3,9']);
});
