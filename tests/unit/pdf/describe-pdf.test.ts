import { expect, test } from 'vitest';
import { fingerprintOf } from '@/lib/documents/files/document-file';
import { describePdf } from '@/lib/documents/pdf/describe-pdf';
import { identityKeys, isSameWork } from '@/lib/sources/identity';
import { column, makePdf } from '../../support/make-pdf';
import { readPdf } from '../../support/read-pdf';

const front = [
  column(['Naps and the Recall of Word', 'Lists in Older Adults'], { y: 120, size: 18, leading: 22 }),
  column([['Ann Author', { text: '1', size: 7, rise: 4 }, ' and Bo Writer'], 'University of Examples'], { y: 170 }),
  column(
    [
      'Sleep after learning helps people to keep what they have',
      'learnt, and a short nap can do as much as a whole night.',
    ],
    { y: 220 },
  ),
];

async function sight(texts, options, url = 'https://example.org/naps.pdf') {
  const bytes = makePdf([texts], options);
  return describePdf(await readPdf(bytes), { url, name: 'naps.pdf', fingerprint: await fingerprintOf(bytes) });
}

const areOneWork = (a, b) =>
  identityKeys(a).some((key) => identityKeys(b).includes(key)) &&
  isSameWork({ keys: identityKeys(a) }, identityKeys(b));

test('the properties describe a scan, and are marked as unprinted', async () => {
  const xmp =
    '<dc:title>On naps</dc:title><prism:doi>10.5555/NAPS.1</prism:doi><prism:publicationName>Sleep Letters</prism:publicationName><prism:coverDate>2021-03-09</prism:coverDate>';
  const { csl, unprinted } = await sight([], { xmp, info: { Author: 'Ann Author; Bo Writer' } });
  expect(unprinted).toEqual(
    Object.fromEntries(['title', 'author', 'issued', 'container-title', 'DOI'].map((name) => [name, 'properties'])),
  );
  expect(csl).toEqual({
    type: 'article-journal',
    title: 'On naps',
    author: [
      { family: 'Author', given: 'Ann' },
      { family: 'Writer', given: 'Bo' },
    ],
    issued: { 'date-parts': [[2021, 3, 9]] },
    'container-title': 'Sleep Letters',
    DOI: '10.5555/naps.1',
  });
});

test.each(['Microsoft Word - draft3.docx', 'untitled', 'paper.dvi', 'jx_0412 1..9', 'Methods and Materials', ''])(
  'the first page gives title and authors where the properties say "%s"',
  async (Title) => {
    expect((await sight(front, { info: { Title, Author: 'Some Typist' } })).csl).toMatchObject({
      title: 'Naps and the Recall of Word Lists in Older Adults',
      author: [{ family: 'Author' }, { family: 'Writer' }],
    });
  },
);

test.each([
  [['A Randomised Trial', 'Ann Author']],
  [['Ann Author', 'Example Research']],
  [['Ann Author', 'Example Medical School']],
  [['Ann Author', 'Example General Hospital']],
])('of %j under the title, only a person is an author', async (lines) => {
  const { csl } = await sight([front[0], column(lines, { y: 170 }), front[2]]);
  expect(csl.author).toEqual([{ family: 'Author', given: 'Ann' }]);
});

test.each([
  ['© The Authors 2019', 2019],
  ['Copyright (c) 2019 Example', 2019],
  ['Copyright 1998-2019 Example', 2019],
  ['The Copyright Act of 1976 changed the law.', undefined],
  ['Received 4 May 2019; accepted 2 June 2020', undefined],
  ['Downloaded from example.org on 4 May 2024', undefined],
  ['Received 4 May 2019; Published 2 June 2020', 2020],
])('a file of 2021 that says "%s" is dated %s', async (line, year) => {
  const { csl } = await sight([...front, column([line], { y: 600 })], { info: { CreationDate: 'D:20210309' } });
  expect(csl.issued?.['date-parts'][0][0]).toBe(year);
});

test('a scan with broken metadata is named after its file', async () => {
  expect(await sight([], { xmp: '<dc:title><<', info: { CreationDate: 'never' } })).toMatchObject({
    kind: 'pdf',
    title: 'naps.pdf',
    unprinted: { title: 'name' },
  });
});

test('a page of text that prints no title does not take one from the properties', async () => {
  const prose = column(Array(30).fill('and a short nap can do as much for the memory as a whole night of sleep,'));
  expect(await sight(prose, { info: { Title: 'Company Letterhead', Author: 'Some Typist' } })).toMatchObject({
    csl: { type: 'document', title: 'naps.pdf' },
    unprinted: { title: 'name' },
  });
});

test('a file whose pages cannot be read is still a source', async () => {
  const pdf = await readPdf(makePdf([front]));
  await pdf.document.loadingTask.destroy();
  expect((await describePdf(pdf, { url: '', name: 'naps.pdf', fingerprint: 'f' })).title).toBe('naps.pdf');
});

test.each([
  ['in the footer', ['Sleep Letters 4 (2021) https://doi.org/10.5555/own'], 760, '10.5555/own'],
  ['on a line of its own', ['DOI: 10.5555/own'], 300, '10.5555/own'],
  ['in the imprint', ['© 2021 The Authors. All rights reserved.', 'https://doi.org/10.5555/own'], 600, '10.5555/own'],
  ['in a sentence', ['An earlier trial (doi:10.5555/other) found the same.'], 300, undefined],
  [
    'at the end of a sentence',
    ['The same was found by the trial that is described at', 'https://doi.org/10.5555/other'],
    300,
    undefined,
  ],
  ['among the references', ['References', '', '', 'doi:10.5555/other'], 300, undefined],
  ['that a correction corrects', ['Correction to: Sleep Letters 4', 'https://doi.org/10.5555/other'], 300, undefined],
])('a DOI %s', async (_where, lines, y, doi) => {
  expect((await sight([...front, column(lines, { y })])).csl.DOI).toBe(doi);
});

test("a publisher's page and its PDF are one work", async () => {
  const page = {
    kind: 'web',
    url: 'https://publisher.example/a/1',
    title: 'Naps',
    csl: { type: 'article-journal', DOI: '10.5555/OWN' },
  };
  expect(areOneWork(await sight([...front, column(['DOI: 10.5555/own'], { y: 300 })]), page)).toBe(true);
});

test("a download with arXiv's stamp is that paper, and one that only cites it is not", async () => {
  const abstract = { kind: 'web', url: 'https://arxiv.org/abs/2401.00001', title: 'Naps' };
  const stamp = { text: 'arXiv:2401.00001v2  [cs.CL]  5 Feb 2024', x: 32, y: 560, size: 20, angle: 90 };
  const stamped = await sight([...front, stamp], {}, 'file:///papers/naps.pdf');
  expect(areOneWork(stamped, abstract)).toBe(true);
  expect(stamped.csl.issued).toEqual({ 'date-parts': [[2024, 2, 5]] });
  expect(
    areOneWork(await sight([...front, column(['We build on arXiv:2401.00001v2 here.'], { y: 300 })]), abstract),
  ).toBe(false);
});

test('one file under two names is one work, and two files from one template are two', async () => {
  const template = { trailer: '/ID [<0123456789abcdef0123456789abcdef> <0123456789abcdef0123456789abcdef>]' };
  const first = await sight(front, template, 'file:///a.pdf');
  expect(areOneWork(first, await sight(front, template, 'file:///b.pdf'))).toBe(true);
  expect(areOneWork(first, await sight(column(['Another text.']), template, 'file:///a.pdf'))).toBe(false);
});
