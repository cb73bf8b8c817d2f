import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { startClaim } from '@/lib/argument/store/claims';
import { saveQuote } from '@/lib/capture/store/save-quote';
import { seedLibrary } from '@/lib/filing/store/sessions';
import { newId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { readCorrection } from '@/lib/sources/form';
import { correctSource, mergeSources } from '@/lib/sources/store/edit-sources';
import { applyLookUp } from '@/lib/sources/store/look-ups';
import { confirmProxy } from '@/lib/sources/store/proxies';
import { splitSource } from '@/lib/sources/store/split-source';
import { commit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { redo, undo } from '@/lib/store/history';
import { capturesOfSource, getSource, listSources } from '@/lib/store/queries/sources';

async function emptyLibrary() {
  await Promise.all(database.tables.map((table) => table.clear()));
  await commit(seedLibrary(DEFAULT_CONFIG));
}
beforeEach(emptyLibrary);

const page = (url, more = {}) => ({
  kind: 'web',
  url: new URL(url, 'https://example.org').href,
  title: 'Naps',
  ...more,
});
const pdf = (url, fingerprint, more = {}) => page(url, { kind: 'pdf', fingerprint, ...more });
const canonical = (url, canonicalUrl, title = 'Naps') => page(url, { canonicalUrl: page(canonicalUrl).url, title });
const doi = (DOI, more = {}) => ({ csl: { type: 'article-journal', DOI, ...more } });
const PUBLISHED = doi('10.1000/naps', {
  title: 'On naps',
  author: [{ family: 'Author' }],
  issued: { 'date-parts': [[2020]] },
});

async function quoteFrom(metadata, more = {}) {
  const quote = {
    text: newId('words'),
    locator: { kind: metadata.kind === 'pdf' ? 'pdf' : 'web' },
    metadata,
    anchor: { exact: '', fingerprint: metadata.fingerprint },
    ...more,
  };
  return (await commit(saveQuote({ id: newId('cap'), createdAt: now(), quote, weight: 'green' }))).result.capture;
}
const sourceOf = async (metadata) => getSource((await quoteFrom(metadata)).sourceId);
const correct = (id, form) => commit(correctSource(id, readCorrection(form)));

const post = (url, title, family = '', year = 0, more = {}) =>
  page(url, {
    title,
    csl: {
      type: 'webpage',
      title,
      ...(family && { author: [{ family }] }),
      ...(year && { issued: { 'date-parts': [[year]] } }),
      ...more,
    },
  });
const BLOG = post('https://blog.test/naps', 'What I think of “On naps”', 'Blogger', 2021, { DOI: '10.1000/naps' });

const ONE = {
  'fragments and tracking': [page('/post'), page('/post#methods'), page('/post?utm_source=x&fbclid=y')],
  'schemes and slashes': [page('/post'), page('http://www.example.org/post/')],
  'versions on arXiv': [
    page('https://arxiv.org/abs/2401.00001'),
    pdf('https://arxiv.org/pdf/2401.00001v2', 'a'),
    page('https://arxiv.org/html/2401.00001v1'),
    pdf('file:///paper.pdf', 'b', doi('10.48550/arXiv.2401.00001')),
  ],
  'a headline that was edited': [
    post('/a', 'Naps help recall', 'Author'),
    post('/a', 'Naps may help recall', 'Author'),
  ],
  'a headline that was rewritten on its day': [
    post('/a', 'Naps', 'Author', 2020),
    post('/a', 'Why to doze', 'Author', 2020),
  ],
  'a PDF with the title of its template': [
    page('/article/1', PUBLISHED),
    pdf('/1.pdf', 'a', doi('10.1000/naps', { title: 'Template', author: [{ given: 'A.', family: 'Author' }] })),
  ],
  'a document that was given a name': [post('/d/1', 'Untitled document'), post('/d/1', 'Interview notes')],
  'a preprint that was renamed': [
    post('https://arxiv.org/abs/2401.00001v1', 'Naps', 'Author', 2020),
    post('https://arxiv.org/abs/2401.00001v2', 'Why to doze', 'Author', 2021),
  ],
  'a conversation that was given a name': [
    post('https://claude.ai/chat/1', 'Claude'),
    post('https://claude.ai/chat/1', 'Naps'),
  ],
  'a page and its PDF': [
    page('/article/1', PUBLISHED),
    pdf('/1.pdf', 'a', doi('10.1000/NAPS')),
    page('/doi/10.1000/naps'),
  ],
  'two file names': [pdf('file:///a.pdf', 'a', { title: 'a.pdf' }), pdf('file:///b.pdf', 'a', { title: 'b.pdf' })],
  'a PDF stamped at each download': [pdf('/1.pdf', 'a'), pdf('/1.pdf', 'b')],
  'a canonical link': [page('/post'), canonical('/post/amp', '/post'), canonical('https://other.test/copy', '/post')],
};

const TWO = {
  'routes in the fragment': [canonical('/app#/paper/1', '/app'), canonical('/app#/paper/2', '/app')],
  'topics of a forum': [
    canonical('/viewtopic.php?t=1', '/viewtopic.php'),
    canonical('/viewtopic.php?t=2', '/viewtopic.php'),
  ],
  'the home page as canonical link': [canonical('/a', '/'), canonical('/b', '/')],
  'a section as canonical link': [canonical('/blog/a', '/blog'), canonical('/blog/b', '/blog')],
  'a canonical link copied between pages': [canonical('/a', '/a', 'Naps'), canonical('/b', '/a', 'Mood')],
  'two files under one name': [pdf('file:///paper.pdf', 'a'), pdf('file:///paper.pdf', 'b', { title: 'Mood' })],
  'a post with the DOI of a paper': [page('/article/1', PUBLISHED), BLOG],
  'a post with the DOI of a PDF': [pdf('/1.pdf', 'a', PUBLISHED), BLOG],
  'a column under one title': [
    post('/latest', 'Briefing', 'Author', 2020),
    post('/latest', 'Briefing', 'Writer', 2021),
  ],
  'two issues of a series': [
    post('/latest', 'Briefing for 2020', 'Author', 2020),
    post('/latest', 'Briefing for 2021', 'Author', 2021),
  ],
  'two authors at one address': [post('/latest', 'Naps', 'Author'), post('/latest', 'Naps and mood', 'Writer')],
  'two articles of one author at one address': [
    post('/latest', 'Naps', 'Author', 2020),
    post('/latest', 'Diet', 'Author', 2021),
  ],
  'two unsigned articles at one address': [
    post('/latest', 'Naps help | The Daily'),
    post('/latest', 'Diets fail | The Daily'),
  ],
  'an address that only looks like a proxy': [
    page('https://example-org.proxy.example.net/a'),
    page('https://example.org/a'),
  ],
  'a login page that names another site': [page('https://myproxy.test/login?url=https://example.org/a'), page('/a')],
  'two DOIs at one address': [page('/latest', doi('10.1000/a')), page('/latest', doi('10.1000/b'))],
};

describe('which source it is, in any order and on any later visit', () => {
  const cases = [...Object.entries(ONE).map((row) => [1, ...row]), ...Object.entries(TWO).map((row) => [2, ...row])];
  test.each(cases)('%i from %s', async (count, _, visits) => {
    const orders = fc.shuffledSubarray(visits, { minLength: visits.length });
    const property = fc.asyncProperty(orders, async (visits) => {
      await emptyLibrary();
      for (const metadata of [...visits, ...visits]) await quoteFrom(metadata);
      const sources = await listSources();
      expect(sources).toHaveLength(count);
      for (const { id } of sources) expect(await capturesOfSource(id)).toHaveLength((visits.length * 2) / count);
    });
    await fc.assert(property, { seed: 1, numRuns: 4 });
  });
});

test('a capture from arXiv remembers its version', async () => {
  const capture = await quoteFrom(pdf('https://arxiv.org/pdf/2401.00001v2', 'a'), {
    text: 'Naps help.',
    locator: { kind: 'pdf', page: 3, lastPage: 4 },
  });
  expect(capture.version).toBe('v2');
  expect((await quoteFrom(page('https://arxiv.org/abs/2401.00001', { version: 'v3' }))).version).toBe('v3');
});

test.each([
  ['before', [BLOG, page('/article/1', PUBLISHED), BLOG]],
  ['after', [page('/article/1', PUBLISHED), BLOG, BLOG]],
])('a post that is read %s the paper whose DOI it carries is cited without it', async (_when, visits) => {
  for (const metadata of visits) await quoteFrom(metadata);
  const records = (await listSources()).map(({ csl }) => [csl.author[0].family, csl.DOI]).sort();
  expect(records).toEqual([
    ['Author', '10.1000/naps'],
    ['Blogger', undefined],
  ]);
  expect((await sourceOf(pdf('/1.pdf', 'a', doi('10.1000/naps')))).csl.title).toBe('On naps');
});

test('once its proxy is confirmed, a page is cited at the publisher and opened through the proxy', async () => {
  const [proxied, plain] = ['https://www-jstor-org.ezproxy.example.edu/stable/1', 'https://www.jstor.org/stable/1'];
  const direct = await quoteFrom(page(plain));
  const early = await quoteFrom(page(proxied));
  const alone = await quoteFrom(page(`${proxied}0`));
  expect(early.sourceId).not.toBe(direct.sourceId);
  expect(await database.proxies.toArray()).toMatchObject([{ id: 'ezproxy.example.edu', state: 'asked' }]);

  await commit(confirmProxy('ezproxy.example.edu'));
  const late = await quoteFrom(page(proxied), { text: 'Naps help.' });
  expect(await capturesOfSource(direct.sourceId)).toMatchObject([
    { pageKey: plain },
    { pageKey: plain },
    { pageKey: plain },
  ]);
  expect(late.url).toBe(proxied);
  expect((await getSource(late.sourceId)).csl.URL).toBe(plain);
  expect(await getSource(alone.sourceId)).toMatchObject({ csl: { URL: `${plain}0` }, urls: [`${proxied}0`] });
  expect((await quoteFrom(page('https://www-jstor-org.ezproxy.other.edu/stable/1'))).sourceId).not.toBe(
    direct.sourceId,
  );
});

test('confirming a proxy does not merge two works that had one address', async () => {
  await quoteFrom(post('https://example.org/latest', 'Naps', 'Author'));
  await quoteFrom(post('https://example-org.ezproxy.example.edu/latest', 'Diet', 'Writer'));
  await commit(confirmProxy('ezproxy.example.edu'));
  expect(await listSources()).toHaveLength(2);
});

test('the publisher improves on a PDF, never the other way round, and the cite key stays', async () => {
  const fromPdf = pdf('/1.pdf', 'a', doi('10.1000/naps', { title: 'Template', volume: '7' }));
  const first = await sourceOf(fromPdf);
  await quoteFrom(page('/article/1', PUBLISHED));
  expect(await sourceOf(fromPdf)).toMatchObject({ citeKey: first.citeKey, csl: { ...PUBLISHED.csl, volume: '7' } });
});

test('metadata that is not CSL never blocks a capture', async () => {
  expect((await sourceOf(page('/a', { csl: { author: 'nobody' } }))).csl).toMatchObject({
    type: 'webpage',
    title: 'Naps',
  });
});

test('like works get cite keys of their own', async () => {
  const keys = [];
  for (let number = 0; number < 30; number++) keys.push((await sourceOf(page(`/${number}`))).citeKey);
  expect(keys.slice(0, 2)).toEqual(['examplenaps', 'examplenapsb']);
  expect(new Set(keys).size).toBe(30);
});

test('a session lists each of its sources once, however many it has, and not those of another', async () => {
  const first = await quoteFrom(page('/a'));
  const source = await getSource(first.sourceId);
  const ids = Array.from({ length: 520 }, (_, index) => `src_${index}`);
  await database.sources.bulkAdd([...ids, 'src_elsewhere'].map((id) => ({ ...source, id })));
  await database.captures.bulkAdd([...ids, ...ids].map((sourceId) => ({ ...first, id: newId('cap'), sourceId })));
  expect(await listSources(first.sessionId)).toHaveLength(521);
  expect(await listSources()).toHaveLength(522);
});

test('what the user set or cleared outlasts visits, look-ups and a merge into it', async () => {
  const { id } = await sourceOf(page('/article/1'));
  await correct(id, { title: 'My title', issued: '' });
  await quoteFrom(page('/article/1', PUBLISHED));
  await commit(applyLookUp(id, { csl: { ...PUBLISHED.csl, publisher: 'Example Press' }, notices: [] }));
  const other = await sourceOf(post('/other', 'Other', 'Writer', 2021));
  await commit(mergeSources(id, [other.id]));
  const { csl } = await sourceOf(page('/article/1', PUBLISHED));
  expect(csl).toMatchObject({ title: 'My title', author: [{ family: 'Author' }], publisher: 'Example Press' });
  expect(csl.issued).toBeUndefined();
});

test('a corrected DOI draws in its own work, and the wrong one no longer does', async () => {
  const { id } = await sourceOf(page('/review', doi('10.1000/wrong')));
  await correct(id, { DOI: 'https://doi.org/10.1000/Right' });
  expect((await sourceOf(page('/review', doi('10.1000/wrong')))).id).toBe(id);
  expect((await sourceOf(pdf('/right.pdf', 'a', doi('10.1000/right')))).id).toBe(id);
  expect((await sourceOf(page('/wrong', doi('10.1000/wrong')))).id).not.toBe(id);
});

test('a correction that cannot be right is refused with the reason', async () => {
  const [first, second] = [await sourceOf(page('/a')), await sourceOf(page('/b'))];
  await expect(correct(first.id, { citeKey: second.citeKey })).rejects.toThrow('Another source has the cite key');
  expect(() => readCorrection({ citeKey: 'two words' })).toThrow('letters and digits');
  expect(() => readCorrection({ issued: 'soon' })).toThrow('Write the date as');
  expect(() => readCorrection({ URL: 'example' })).toThrow('A link starts with');
});

test('a merge moves captures, notes and later visits, and Undo parts them again', async () => {
  const [kept, other] = [await sourceOf(page('/a', doi('10.1000/a'))), await sourceOf(page('/b', doi('10.1000/b')))];
  const notes = [kept, other].map(({ id }, index) => ({
    id: `note_${index}`,
    sourceId: id,
    text: `Note ${index}`,
    updatedAt: now(),
  }));
  await commit({ run: (changes) => changes.putAll('privateNotes', notes) });
  const ownersOfNotes = async () => (await database.privateNotes.toArray()).map(({ sourceId }) => sourceId);

  await commit(mergeSources(kept.id, [other.id]));
  expect(await capturesOfSource(kept.id)).toHaveLength(2);
  expect(await ownersOfNotes()).toEqual([kept.id, kept.id]);

  await undo();
  expect((await listSources()).map(({ keys }) => keys)).toEqual([other.keys, kept.keys]);
  expect(await capturesOfSource(other.id)).toHaveLength(1);
  expect(await ownersOfNotes()).toEqual([kept.id, other.id]);

  await redo();
  expect((await sourceOf(page('/b', doi('10.1000/b')))).id).toBe(kept.id);
});

test('a split stays split, although both still name one DOI', async () => {
  const [article, comment] = [
    page('/article', PUBLISHED),
    pdf('/comment.pdf', 'a', { title: 'A comment', ...doi('10.1000/naps') }),
  ];
  const { id } = await sourceOf(article);
  await quoteFrom(comment);
  await commit(splitSource(id, comment.url, 'src_new'));
  await undo();
  expect(await listSources()).toHaveLength(1);
  await redo();

  expect(await sourceOf(comment)).toMatchObject({ id: 'src_new', kind: 'pdf', csl: { title: 'A comment' } });
  expect((await sourceOf({ ...comment, url: 'file:///copy.pdf' })).id).toBe('src_new');
  expect(await sourceOf(article)).toMatchObject({ id, urls: [article.url] });
  expect(await capturesOfSource('src_new')).toHaveLength(3);
});

test('splitting a mistaken merge gives each work its own DOI back', async () => {
  const [kept, other] = [await sourceOf(page('/a', doi('10.1000/a'))), await sourceOf(page('/b', doi('10.1000/b')))];
  await commit(mergeSources(kept.id, [other.id]));
  await expect(commit(splitSource(kept.id, kept.urls[0], 'src_new'))).rejects.toThrow('can be split off');
  await commit(splitSource(kept.id, other.urls[0], 'src_new'));
  expect((await sourceOf(pdf('/b.pdf', 'b', doi('10.1000/b')))).id).toBe('src_new');
  expect((await sourceOf(pdf('/a.pdf', 'a', doi('10.1000/a')))).id).toBe(kept.id);
});

test('a claim that was quoted at an address is cited to the work that is split off with it', async () => {
  const [kept, other] = [await sourceOf(page('/a')), await sourceOf(page('/b'))];
  await commit(startClaim('claim_a', { text: 'Naps help.', locator: { kind: 'web' }, metadata: page('/a') }));
  await commit(startClaim('claim_b', { text: 'Naps harm.', locator: { kind: 'web' }, metadata: page('/b') }));
  await commit(mergeSources(kept.id, [other.id]));
  await commit(splitSource(kept.id, other.urls[0], 'src_new'));
  expect((await database.claims.toArray()).map(({ sourceId }) => sourceId)).toEqual([kept.id, 'src_new']);
});

test('a page that is known by its title for search engines is the same work under its printed heading', async () => {
  const title = 'Ten reasons why you should nap at work';
  const { id } = await sourceOf(post('/a', title, 'Daily'));
  expect((await sourceOf({ ...post('/a', 'Eyes shut', 'Author', 2020), title: `${title} | Daily` })).id).toBe(id);
});
