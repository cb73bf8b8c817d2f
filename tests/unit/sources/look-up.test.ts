import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { checkPlan } from '@/lib/argument/board/checks';
import { planOfSession } from '@/lib/argument/board/reconcile';
import { startClaim } from '@/lib/argument/store/claims';
import { summaryOf } from '@/lib/critique/draft/checked-draft';
import { readCorrection } from '@/lib/sources/form';
import { Unanswered } from '@/lib/sources/look-up/registries';
import { readRegistryRecord } from '@/lib/sources/look-up/registry-record';
import { describeDoubtful, needsLook } from '@/lib/sources/standing';
import { confirmSource, correctSource } from '@/lib/sources/store/edit-sources';
import {
  applyLookUp,
  cancelLookUps,
  dropOffer,
  getLookUp,
  lookUpSource,
  offerFor,
  queueDueSince,
  queueLookUps,
  settleOffer,
  waitingLookUps,
} from '@/lib/sources/store/look-ups';
import { currentRevision } from '@/lib/store/change-feed';
import { database } from '@/lib/store/database';
import { undo } from '@/lib/store/history';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { getSource, listSources } from '@/lib/store/queries/sources';
import { checkMarkdown, libraryOfCaptures } from '../../support/checking';
import { write } from '../../support/imports';
import { freshLibrary, run } from '../../support/library';
import { importFile } from '../../support/random-work';
import { crossrefWork, RETRACTION, Registries } from '../../support/registries';
import { asPage, asPdf, dated, quoteFrom, sourceFrom, TITLE } from '../../support/works';

const DOI = '10.1000/naps';
let registries = new Registries();
let today = Date.now();

beforeEach(async () => {
  registries = new Registries();
  registries.crossref = [crossrefWork(DOI)];
  vi.stubGlobal('fetch', registries.fetch);
  vi.useFakeTimers({ toFake: ['Date'], now: (today += 86_400_000 * 100), shouldAdvanceTime: true });
  await freshLibrary();
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

async function lookedUp(metadata) {
  const { id } = await sourceFrom(metadata);
  const { match } = await lookUpSource(id);
  const source = await getSource(id);
  return { source, match, offer: offerFor(source, await getLookUp(id)) };
}

describe('a registry’s record', () => {
  const cslOf = (more) => readRegistryRecord(crossrefWork(DOI, more)).csl;

  test('has no markup, and the year of its volume', () => {
    expect(cslOf({ 'published-print': { 'date-parts': [[2021, 1]] }, 'article-number': 'e7' })).toEqual({
      type: 'article-journal',
      title: TITLE,
      author: [{ family: 'Author', given: 'Ann' }, { literal: 'Sleep Consortium' }],
      issued: { 'date-parts': [[2021, 1]] },
      'container-title': 'Sleep & Memory',
      publisher: 'Example Press',
      volume: '7',
      page: '12-19',
      number: 'e7',
      DOI,
    });
  });

  test('of a chapter names the book, its series and its editors', () => {
    const chapter = { type: 'book-chapter', 'container-title': ['Lecture Notes', 'Rest'], editor: [{ family: 'Oak' }] };
    expect(cslOf(chapter)).toMatchObject({
      type: 'chapter',
      'container-title': 'Rest',
      'collection-title': 'Lecture Notes',
      editor: [{ family: 'Oak' }],
    });
    expect(cslOf({ type: 'monograph', 'container-title': ['A Series'] })['container-title']).toBeUndefined();
  });

  test('keeps what it can of an odd answer', () => {
    const odd = {
      issued: { 'date-parts': [[null]] },
      author: 'nobody',
      volume: 7,
      title: 'Naps?',
      subtitle: ['A trial'],
    };
    expect(cslOf(odd)).toMatchObject({ title: 'Naps? A trial', volume: '7' });
    expect(cslOf(odd)).not.toHaveProperty('issued');
    expect([null, {}, { DOI: 'none' }].map(readRegistryRecord)).toEqual([undefined, undefined, undefined]);
  });

  test.each([
    ['once, whoever lists it', RETRACTION, ['retraction']],
    ['by its title alone', { title: [`RETRACTED: ${TITLE}`] }, ['retraction']],
    [
      'of each kind',
      { 'updated-by': [{ type: 'erratum' }, { type: 'expression_of_concern' }, { type: 'new_version' }] },
      ['correction', 'concern'],
    ],
    [
      'not once it is reinstated',
      { 'updated-by': [...RETRACTION['updated-by'], { type: 'reinstatement', updated: { 'date-parts': [[2024]] } }] },
      [],
    ],
    ['not for the notice itself', { 'update-to': RETRACTION['updated-by'], title: ['Retraction: Naps'] }, []],
  ])('has a notice %s', (_, more, kinds) => {
    const { csl, notices } = readRegistryRecord(crossrefWork(DOI, more));
    expect(notices.map(({ kind }) => kind)).toEqual(kinds);
    expect(csl.title).not.toContain('RETRACTED');
  });
});

test('a DOI that agrees with the page confirms the record, and is all that is sent', async () => {
  const { source } = await lookedUp(asPdf({ DOI, issue: '99' }));
  expect(source.csl).toMatchObject({ type: 'article-journal', 'container-title': 'Sleep & Memory', page: '12-19' });
  expect(source.csl.issue).toBeUndefined();
  expect(needsLook(source)).toBe(false);
  expect(registries.asked).toEqual([`https://api.crossref.org/works/${DOI}`]);
  expect((await sourceFrom(asPdf({ DOI, issue: '99' }))).csl).toEqual(source.csl);
});

test('arXiv and Zenodo are found at doi.org', async () => {
  const item = { title: TITLE, author: [{ literal: 'Author, Ann' }], ...dated(2024) };
  registries.others = [
    { ...item, DOI: '10.48550/ARXIV.2401.00001', type: 'article', publisher: 'arXiv' },
    { ...item, DOI: '10.5281/ZENODO.1', type: 'dataset', publisher: 'Zenodo', version: '2' },
  ];
  const preprint = await lookedUp({
    kind: 'web',
    url: 'https://arxiv.org/abs/2401.00001v2',
    title: `[2401.00001] ${TITLE}`,
  });
  expect(preprint.source.csl).toMatchObject({
    title: TITLE,
    author: [{ family: 'Author' }],
    number: 'arXiv:2401.00001',
  });
  expect(registries.asked).toEqual(['https://doi.org/10.48550/arxiv.2401.00001']);
  const data = await lookedUp(asPage({ DOI: '10.5281/zenodo.1' }));
  expect(data.source.csl).toMatchObject({ type: 'dataset', publisher: 'Zenodo', version: '2' });
});

test.each([
  [
    'a post that names the paper’s DOI',
    asPage({ type: 'webpage', title: 'What I think of naps', author: [{ family: 'Blogger' }], DOI }),
  ],
  ['a post under the paper’s own title', asPage({ type: 'webpage', author: [{ family: 'Blogger' }], DOI })],
  ['another paper of the same authors', asPdf({ title: 'Naps improve mood in older adults', DOI })],
  ['a PDF whose title could not be read', asPdf({ title: undefined, author: undefined, DOI })],
])('%s is not changed, and the record is offered', async (_, metadata) => {
  registries.crossref = [crossrefWork(DOI, RETRACTION)];
  const { source, offer } = await lookedUp(metadata);
  expect([source.csl.title, source.notices]).toEqual([metadata.csl.title ?? 'scan.pdf', undefined]);
  await run(applyLookUp(source.id, offer));
  expect(await getSource(source.id)).toMatchObject({ csl: { title: TITLE }, notices: [{ kind: 'retraction' }] });
});

test('an offer that was declined is not made again', async () => {
  const { source } = await lookedUp(asPdf({ title: 'Something else', DOI }));
  await dropOffer(source.id);
  await lookUpSource(source.id);
  expect((await getLookUp(source.id)).offer).toBeUndefined();
});

test('a chapter with its book’s DOI does not become the book', async () => {
  registries.crossref = [crossrefWork(DOI, { type: 'edited-book', title: ['Rest'] })];
  const { source, offer } = await lookedUp(asPdf({ type: 'chapter', 'container-title': 'Rest', DOI }));
  expect([source.csl.title, offer]).toEqual([TITLE, undefined]);
});

describe('by title and author', () => {
  const reprint = crossrefWork('10.1000/reprint', dated(2031));
  const others = [
    crossrefWork('10.1000/review', { author: [{ family: 'Reviewer' }] }),
    crossrefWork('10.1000/other', { title: ['Sleep spindles of the fruit fly'] }),
  ];

  test.each([
    ['the one that fits among others', {}, [reprint, ...others, crossrefWork(DOI)], DOI, undefined],
    ['nothing among strangers', {}, others, undefined, undefined],
    [
      'the original of a replication only as an offer',
      { title: `${TITLE}: a failed replication` },
      [crossrefWork(DOI)],
      undefined,
      DOI,
    ],
    ['a reprint only as an offer', {}, [reprint], undefined, reprint.DOI],
    ['another volume only as an offer', { volume: '3' }, [crossrefWork(DOI)], undefined, DOI],
    [
      'either of two only as an offer, with no year to go by',
      { issued: undefined },
      [crossrefWork(DOI), reprint],
      undefined,
      DOI,
    ],
  ])('it takes %s', async (_, read, works, taken, offered) => {
    registries.crossref = works;
    const { source, offer } = await lookedUp(asPdf(read));
    expect([source.csl.DOI, offer?.csl.DOI]).toEqual([taken, offered]);
    expect(registries.asked).toEqual([
      `https://api.crossref.org/works?query.bibliographic=${(read.title ?? TITLE).replaceAll(' ', '+')}+Author&rows=5`,
    ]);
  });

  test('a paper that turns out to be an entry of the bibliography joins it', async () => {
    await importFile(
      `@article{mine, title={${TITLE}}, author={Author, Ann}, year=2021, journal={Sleep}, doi={${DOI}}}`,
      'my.bib',
    );
    const capture = await quoteFrom(asPdf());
    expect(await listSources()).toHaveLength(2);
    await lookUpSource(capture.sourceId);
    const [source, other] = await listSources();
    expect([source.citeKey, source.csl['container-title'], other]).toEqual(['mine', 'Sleep', undefined]);
    expect((await database.captures.get(capture.id)).sourceId).toBe(source.id);
  });
});

test('a look-up by hand is a step of Undo, and one by the setting is none', async () => {
  const before = await sourceFrom(asPdf({ DOI }));
  await lookUpSource(before.id, { isUndoable: true });
  expect(await undo()).toBe('Look up source');
  expect(await getSource(before.id)).toMatchObject({ csl: before.csl, origins: before.origins });
  await lookUpSource(before.id);
  expect(await undo()).toBe('Capture');
});

test.each([{ DOI }, {}])('a look-up that the user has undone is not made again by the setting (%j)', async (read) => {
  const before = await sourceFrom(asPdf(read));
  await lookUpSource(before.id, { isUndoable: true });
  await undo();
  for (let count = 0; count < 2; count++) await lookUpSource(before.id);
  expect((await getSource(before.id)).csl).toEqual(before.csl);
  expect((await lookUpSource(before.id, { isUndoable: true })).isNews).toBe(true);
});

test('a DOI that the user vouches for brings its retraction, also under a translated title', async () => {
  registries.crossref = [crossrefWork(DOI, RETRACTION), crossrefWork('10.1000/b', RETRACTION)];
  await importFile(`@article{mine, title={Siesta und Gedächtnis}, author={Author, Ann}, doi={${DOI}}}`, 'my.bib');
  const [entry] = await listSources();
  await lookUpSource(entry.id);
  const { source } = await lookedUp(asPdf({ title: 'Misread', DOI: '10.1000/b' }));
  await run(confirmSource(source.id));
  await settleOffer(source.id);
  expect((await listSources()).map(({ csl, notices }) => [csl.title, notices[0].kind])).toEqual([
    ['Misread', 'retraction'],
    ['Siesta und Gedächtnis', 'retraction'],
  ]);
});

test('a corrected DOI ends the confirmation and the notices of the wrong one', async () => {
  registries.crossref = [crossrefWork(DOI, RETRACTION)];
  const { source } = await lookedUp(asPdf({ DOI }));
  await run(correctSource(source.id, readCorrection({ DOI: '10.1000/other' })));
  const corrected = await getSource(source.id);
  expect([corrected.notices, needsLook(corrected)]).toEqual([undefined, true]);
});

test.each([
  ['offline', null, 'could not be reached'],
  ['down', { status: 503, body: '' }, 'error 503'],
  ['behind a login page', { status: 200, body: '<html>' }, 'could not be reached'],
])('a registry that is %s changes nothing', async (_, mishap, message) => {
  const before = await sourceFrom(asPdf({ DOI }));
  registries.mishaps = [{ ...mishap, headers: { 'x-rate-limit-limit': '1000', 'x-rate-limit-interval': '1s' } }].map(
    (each) => mishap && each,
  );
  await expect(lookUpSource(before.id)).rejects.toThrow(message);
  expect([await getSource(before.id), await getLookUp(before.id)]).toEqual([before, undefined]);
});

test('after a 429 nothing is sent until the time that it names', async () => {
  const { id } = await sourceFrom(asPdf({ DOI }));
  registries.mishaps = [{ status: 429, body: '', headers: { 'retry-after': '120' } }];
  for (let count = 0; count < 2; count++) await expect(lookUpSource(id)).rejects.toThrow(Unanswered);
  expect(registries.asked).toHaveLength(1);
  vi.setSystemTime(Date.now() + 121_000);
  expect((await lookUpSource(id)).isNews).toBe(true);
});

test('Cancel also stops a list that is still being queued', async () => {
  const queueing = queueLookUps(
    Array.from({ length: 1000 }, (_, index) => `src_${index}`),
    'user',
  );
  await cancelLookUps('user');
  await queueing;
  expect(await waitingLookUps()).toEqual([]);
});

test('only quoted papers are queued, and each again after a week', async () => {
  await quoteFrom(asPage({ type: 'webpage', title: 'Re: your test results' }, 'https://mail.test/1'));
  await quoteFrom(asPdf({ title: 'Statement of account', author: undefined }, { fingerprint: 'bank' }));
  await quoteFrom(asPdf({ title: 'Minutes' }, { fingerprint: 'minutes', unprinted: { author: 'properties' } }));
  await importFile('@article{idle, title={Unread}, author={Oak, B.}, doi={10.1000/idle}}', 'my.bib');
  await importFile('Highlight,Book Title,Book Author\nSell.,Merger memo,Bo Writer', 'readwise.csv');
  const cleared = await quoteFrom(asPdf({ title: 'Wrongly matched', DOI: '10.1000/wrong' }, { fingerprint: 'wrong' }));
  await run(correctSource(cleared.sourceId, readCorrection({ DOI: '' })));
  const paper = await quoteFrom(asPdf({ DOI }));
  const revision = await queueDueSince(0);
  expect(await waitingLookUps()).toEqual([paper.sourceId]);
  await lookUpSource(paper.sourceId);

  const idle = await quoteFrom(
    asPdf({ title: 'Unread', author: undefined, DOI: '10.1000/idle' }, { fingerprint: 'idle' }),
  );
  expect(await queueDueSince(revision)).toBe(await currentRevision());
  expect(await waitingLookUps()).toEqual([idle.sourceId]);
  vi.setSystemTime(Date.now() + 8 * 86_400_000);
  await queueDueSince(0);
  expect((await waitingLookUps()).sort()).toEqual([idle.sourceId, paper.sourceId].sort());
});

test('a retraction that comes later reaches the claim, the outline, the export and the draft check', async () => {
  await run(
    startClaim('claim_1', {
      text: 'Naps help.',
      locator: { kind: 'web' },
      metadata: asPage({}, 'https://other.test/'),
    }),
  );
  const capture = await quoteFrom(asPdf({ DOI, title: TITLE }), 'Naps improved recall in every age group.');
  await lookUpSource(capture.sourceId);
  const contents = () => readSessionContents(capture.sessionId);
  const checks = async () => checkPlan(planOfSession(await contents())).map(({ check }) => check);
  expect(await checks()).not.toContain('retracted_source');

  registries.crossref = [crossrefWork(DOI, RETRACTION)];
  await lookUpSource(capture.sourceId);
  const { captures, sources } = await contents();
  expect((await checks())[0]).toBe('retracted_source');
  for (const format of ['outline', 'markdown', 'bibliography'])
    expect(write(format, await contents())).toMatch(/\*\*Retracted\.?\*\*/);
  expect(describeDoubtful(sources)).toContain('1 retracted');
  expect(
    summaryOf(await checkMarkdown(`They say “${capture.text}”`, { ...libraryOfCaptures(captures), sources })),
  ).toContain('1 exact. 1 is from a retracted source');
});
