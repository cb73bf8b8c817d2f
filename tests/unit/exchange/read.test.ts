import { expect, test } from 'vitest';
import { readWholePdf } from '@/lib/documents/pdf/whole-file';
import { readOwnHighlights } from '@/lib/exchange/read/documents';
import { refuseIfTooLarge } from '@/lib/exchange/read/limits';
import { readImport } from '@/lib/exchange/read/read-file';
import { readTime } from '@/lib/exchange/read/written-time';
import { fixture, MODIFIED_AT, readFile } from '../../support/imports';
import { column, makePdf } from '../../support/make-pdf';
import { readPdf } from '../../support/read-pdf';

const [READWISE, HYPOTHESIS, BIBTEX, RIS] = ['readwise.csv', 'hypothesis.json', 'library.bib', 'library.ris'].map(
  fixture,
);
const textsOf = (rows) => rows.map(({ text }) => text);

test('Readwise highlights arrive unrated whatever their colour, with their notes private', async () => {
  const { format, contents, privateNotes } = await readFile(READWISE);
  expect(format).toBe('Readwise CSV');
  expect(contents.captures).toMatchObject([
    {
      text: 'Naps improved recall, but only "short" ones.',
      locator: { pageLabel: '12' },
      createdAt: '2024-03-15T09:30:00.000Z',
    },
    { text: 'Caffeine hid the debt.\nIt did not repay it.', title: 'On naps' },
    { text: 'Le café n’y change rien.' },
  ]);
  expect(contents.captures.map(({ weight }) => weight)).toEqual(['neutral', 'neutral', 'neutral']);
  expect(contents.sources.map(({ citeKey }) => citeKey)).toEqual(['authornaps', 'scribecafe']);
  expect(textsOf(privateNotes)).toEqual(['Check the sample size']);
});

test('a Hypothesis highlight keeps its anchor, and replies and page notes become private notes', async () => {
  const { contents, privateNotes, skipped } = await readFile(HYPOTHESIS);
  expect(contents.captures).toMatchObject([
    {
      id: 'h1',
      text: 'Naps improved recall.',
      pageKey: 'https://example.org/naps',
      createdAt: '2024-03-15T09:30:00.123Z',
      anchor: { exact: 'Naps improved\n  recall.', prefix: 'We found: ', position: { start: 10, end: 33 } },
    },
  ]);
  expect(privateNotes).toMatchObject([
    { captureId: 'h1', text: 'My own remark' },
    { sourceId: contents.sources[0].id, text: 'About the whole page' },
    { captureId: 'h1', text: 'Reply: I agree' },
  ]);
  expect(skipped).toEqual(['Annotation 4: it quotes no text']);
});

test('a W3C annotation is read alone, in a list or in a collection, with its PDF page', async () => {
  const selector = {
    type: 'FragmentSelector',
    value: 'page=7',
    refinedBy: { type: 'TextQuoteSelector', exact: 'Words' },
  };
  const annotation = {
    id: 'urn:x:1',
    body: { value: 'Mine' },
    target: { source: 'https://example.org/a.pdf', selector },
  };
  for (const file of [annotation, [annotation], { first: { items: [annotation] } }]) {
    const { contents, privateNotes } = await readFile(file);
    expect(contents.captures).toMatchObject([
      { text: 'Words', locator: { page: 7 }, url: 'https://example.org/a.pdf' },
    ]);
    expect(textsOf(privateNotes)).toEqual(['Mine']);
  }
});

test('BibTeX, RIS and CSL-JSON give sources under their own cite keys', async () => {
  const article = {
    title: 'Naps & DNA repair',
    'container-title': 'Journal of Sleep',
    page: '12-19',
    DOI: '10.1234/naps_1',
  };
  const csl = [{ id: 'Author:2020', type: 'article-journal', issued: { 'date-parts': [['2020']] }, ...article }];
  for (const file of [BIBTEX, RIS, csl]) {
    expect((await readFile(file)).contents.sources[0]).toMatchObject({ citeKey: 'Author:2020', csl: article });
  }
  const { contents, privateNotes } = await readFile(BIBTEX);
  expect(contents.sources[0].csl.author).toEqual([
    { family: 'Müller', given: 'Ann' },
    { literal: 'Some Agency' },
    { family: '王', given: '小明' },
  ]);
  expect(textsOf(privateNotes)).toEqual(['Read again']);
});

test('a date without its year is no date', async () => {
  const { contents } = await readFile([{ type: 'book', title: 'Undated', issued: { 'date-parts': [['n/a', 3]] } }]);
  expect(contents.sources[0].csl).toEqual({ type: 'book', title: 'Undated' });
});

const EVERY_READER = {
  'a byte-order mark': (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'a code block around it': (text) => `\`\`\`text\n${text}\`\`\`\n`,
  'empty lines around it': (text) => `\n\n${text}\n\n`,
};
test.each(Object.keys(EVERY_READER))('with %s, every file reads the same', async (name) => {
  for (const text of [
    READWISE,
    HYPOTHESIS,
    BIBTEX,
    RIS,
    ...['pubmed.nbib', 'clippings.txt', 'hypothesis.csv'].map(fixture),
  ]) {
    expect(await readFile(EVERY_READER[name](text))).toEqual(await readFile(text));
  }
});

const SHEET = 'Quote,Title,Date\nFirst words,On naps,2024-03-15\nSecond words,On naps,2024-04-02\n';
test.each([
  [SHEET, SHEET.replaceAll(',', ';')],
  [SHEET, SHEET.replaceAll(',', '\t')],
  [SHEET, `Quotes\nExported in May,,\n,,\n${SHEET.replace('Quote,Title', ' QUOTE , title')},,\n`],
  [SHEET, SHEET.replace('2024-03-15', '15/03/2024').replace('2024-04-02', '02/04/2024')],
  [SHEET, SHEET.replace('2024-03-15', '3/15/24').replace('2024-04-02', '4/2/24')],
  [SHEET, SHEET.replace('2024-03-15', '"March 15, 2024"').replace('2024-04-02', '45384')],
  [SHEET, SHEET.replaceAll(',', ', ')],
  ['Quote\n"One, two"\n', 'Quote\nOne, two\n'],
  [RIS, RIS.replace('TI  -', 'TI  –')],
  [RIS, RIS.replace('TI  - ', 'TI\u00A0\u00A0-\u00A0')],
  [fixture('clippings.txt'), fixture('clippings.txt').replace(/^- .*/gm, (line) => line.replaceAll(' ', '\u00A0'))],
  [fixture('hypothesis.csv'), fixture('hypothesis.csv').replace(',12,', ',12.0,')],
  [BIBTEX, `My library\n${BIBTEX.replace('@article', '@ARTICLE').replace('title =', 'TITLE =')}`],
  [RIS, `Provider: a database\n\n${RIS.replace(/^\w\w {2}-/gm, (tag) => tag.toLowerCase().replace('  ', ' '))}`],
])('a file as people save it reads like the clean one (%#)', async (clean, variant) => {
  expect(await readFile(variant)).toEqual(await readFile(clean));
});

test('a bad row is named by its number, and the rest imports', async () => {
  const sheet = await readFile(
    'Quote,Title,Date\nGood,A,\n,No quote,\nToo,many,cells,here\nDated,B,03/04/2024\nTotal,,4\n',
  );
  expect(textsOf(sheet.contents.captures)).toEqual(['Good', 'Dated']);
  expect(sheet.skipped).toEqual(
    [/^Row 3: .*no quote/, /^Row 4: .*4 cells/, /^Row 5.*ambiguous/, /^Row 6: .*total/].map((line) =>
      expect.stringMatching(line),
    ),
  );
  const bibliography = await readFile(`@book{broken, title = }\n${BIBTEX}`);
  expect(bibliography.contents.sources).toHaveLength(2);
  expect(bibliography.skipped).toEqual([expect.stringMatching(/^Entry broken: its title has no value/)]);
});

test.each([
  [READWISE.slice(0, READWISE.indexOf('It did not')), /cut short/],
  [READWISE.slice(0, READWISE.indexOf('change rien')), /cut short in row 4/],
  [HYPOTHESIS.slice(0, 300), /cut short/],
  [BIBTEX.slice(0, -20), /cut short/],
  [RIS.slice(0, -12), /cut short/],
  ['Quote,Quote\na,b\n', /Two columns/],
  ['id,title,kind\n1,A,quote\n2,B,quote\n', /no column of quotes/],
  ['name,price\npear,2\n', /no column of quotes/],
  ['{"bookmarks":[]}', /another kind/],
  ['%PDF-1.7', /in the browser/],
  ['  \n', /empty/],
  ['['.repeat(1_000_000), /more than 64 levels/],
  [`@book{a, title = ${'{'.repeat(9000)}${'}'.repeat(9000)}}`, /more than 64 levels/],
  [`Quote\n${'a\n'.repeat(500_001)}`, /more than 500,000 rows/],
])('a truncated, ambiguous, foreign or absurd file is refused with its cause (%#)', async (text, cause) => {
  await expect(readFile(text)).rejects.toThrow(cause);
});

test('UTF-16, as PowerShell and Notepad write it, reads as the same file in UTF-8 does', async () => {
  const textsIn = async (bytes) =>
    (await readImport(bytes, { name: 'a.csv', modifiedAt: MODIFIED_AT })).contents.captures.map(({ text }) => text);
  const wide = () => Buffer.from(`\uFEFF${READWISE}`, 'utf16le');
  for (const bytes of [wide(), wide().swap16()])
    expect(await textsIn(bytes)).toEqual(await textsIn(Buffer.from(READWISE)));
});

test('another encoding and an oversized file are refused', async () => {
  const file = { name: 'a.csv', modifiedAt: MODIFIED_AT };
  await expect(readImport(Buffer.from('Quote\ncafé\n', 'latin1'), file)).rejects.toThrow(/not UTF-8/);
  expect(() => refuseIfTooLarge(2 ** 30)).toThrow(/256 MiB/);
});

test.each([
  ['2024-03-15T09:30:00-05:00', '2024-03-15T14:30:00.000Z'],
  ['15 March 2024 9:30 PM', '2024-03-15T21:30:00.000Z'],
  ['15.03.2024 09:30', '2024-03-15T09:30:00.000Z'],
  ['2024-02-30', undefined],
])('the time %s', (written, time) => expect(readTime(written)).toBe(time));

test("a PDF's own highlights give the words under them, and its comments private notes", async () => {
  const mark = (box, rest = '') => `<< /Subtype /Highlight /Rect [0 0 600 700] /QuadPoints [${box}] ${rest} >>`;
  const annotations = [
    mark('70 682 400 682 70 669 400 669', "/Contents (So what?) /M (D:20240315093000+01'00')"),
    mark('70 100 400 100 70 90 400 90'),
    '<< /Subtype /Text /Rect [0 0 9 9] /Contents (A sticky note) >>',
  ];
  const pages = [column(['Naps improved recall in every group.', 'Caffeine did not.'])];
  const pdf = await readPdf(makePdf(pages, { page: `/Annots [${annotations.join(' ')}]` }));
  const file = { name: 'naps.pdf', modifiedAt: MODIFIED_AT, fingerprint: 'abc' };
  const { contents, privateNotes, skipped } = readOwnHighlights(await readWholePdf(pdf, file, () => undefined), file);
  expect(contents.captures).toMatchObject([
    {
      text: 'Naps improved recall in every group.',
      locator: { page: 1 },
      createdAt: '2024-03-15T08:30:00.000Z',
      anchor: { fingerprint: 'abc' },
    },
  ]);
  expect(contents.sources).toMatchObject([{ kind: 'pdf', keys: ['fingerprint:abc'] }]);
  expect(textsOf(privateNotes)).toEqual(['So what?', 'Page 1: A sticky note']);
  expect(skipped).toEqual([expect.stringMatching(/^Page 1, highlight 2: .*no text/)]);
});

test("a formula's error is no page, and JSON with a comment is told that it is not JSON", async () => {
  const { captures } = (await readFile('Quote,Page\nNaps help.,#N/A\nNaps harm.,xii')).contents;
  expect(captures.map(({ locator }) => locator.pageLabel)).toEqual([undefined, 'xii']);
  await expect(readFile('// exported today\n{"captures": []}')).rejects.toThrow('It is not JSON');
});
