import { expect, test } from 'vitest';
import { PdfLocator } from '@/lib/documents/pdf/page/locate';
import { quoteUnder } from '@/lib/documents/pdf/quote-under';
import { column, makePdf } from '../../support/make-pdf';
import { readPdf, select } from '../../support/read-pdf';

const LEFT = [
  'Sleep after learning helps people to keep',
  'what they have learnt, and a short nap in',
  'the afternoon can do as much for the con-',
];
const RIGHT = [
  'solidation of a list of words as a whole',
  'night in bed, although the effect is small',
  'and fades in the weeks that follow the',
];
const ACROSS = 'a short nap in the afternoon can do as much for the consolidation of a list';
const [left, right] = [column(LEFT), column(RIGHT, { x: 320 })];
const note = column([[{ text: '1', size: 6, rise: 3 }, 'A note on naps, which runs'], 'over two lines.'], {
  y: 690,
  size: 8,
  leading: 10,
});
const headerAndFooter = (number, title = 'Journal of Examples') => [
  { text: title, x: 72, y: 70 },
  { text: String(number), x: 300, y: 740 },
];

test.each([
  ['one after the other', [left, right]],
  ['row by row', left.flatMap((line, row) => [line, right[row]])],
  ['right one first', [right, left]],
  ['with a footnote between them', [left, note, right]],
  [
    'with a figure between them',
    [
      left,
      column(['Recall', '0 10 20', 'Figure 1. Recall after a nap of an hour.'], { x: 320, y: 70, size: 8 }),
      right,
    ],
  ],
])('a selection across columns that are drawn %s is in reading order', async (_order, texts) => {
  const quote = await select(await readPdf(makePdf([texts])), 'a short nap', 'of a list');
  expect(quote.text).toBe(ACROSS);
  expect(quote.anchor.rectangles).toHaveLength(3);
});

test('a selection across pages is one quote with a page range, and without headers, notes or a stamp', async () => {
  const stamp = { text: 'Downloaded by a library on a Monday', x: 30, y: 600, angle: 90 };
  const pdf = await readPdf(
    makePdf([
      [headerAndFooter(211), left, note, stamp],
      [column(RIGHT), headerAndFooter(212, 'A. Author'), stamp],
      [headerAndFooter(213), column(['test itself.'])],
      [headerAndFooter(214, 'A. Author'), column(['Nothing more is known.'])],
    ]),
  );
  expect(await select(pdf, 'a short nap', 'of a list')).toMatchObject({
    text: ACROSS,
    locator: { kind: 'pdf', page: 1, lastPage: 2, pageLabel: '211–212' },
    anchor: { pages: [1, 2] },
  });
  expect((await select(pdf, 'and fades', 'itself.')).text).toBe('and fades in the weeks that follow the test itself.');
  expect((await select(pdf, 'A note', 'two lines.')).text).toBe('A note on naps, which runs over two lines.');
  expect((await select(pdf, 'Journal of Examples')).text).toBe('Journal of Examples');
});

test("a manuscript's line numbers stay out, and a table's first column stays in", async () => {
  const lines = [...LEFT, ...RIGHT];
  const numbered = (texts, x) => column(texts).flatMap((line, row) => [{ text: String(row + 1), x, y: line.y }, line]);
  expect((await select(await readPdf(makePdf([numbered(lines, 40)])), 'a short nap', 'of a list')).text).toBe(ACROSS);
  const ranks = ['First', 'Second', 'Third', 'Fourth', 'Fifth'].map((rank) => `${rank} place in the whole trial`);
  expect(await (await readPdf(makePdf([numbered(ranks, 40)]))).pageText(1)).toContain('2\tSecond place');
});

test("a quote has the file's page label, its heading and the sentences around it", async () => {
  const body = column([
    'Nobody knew. We ran a trial. Naps improved recall by a fifth in',
    'the older group. The rest saw no gain. That is all.',
  ]);
  const pdf = await readPdf(
    makePdf([[column(['2 Results'], { y: 100, size: 14 }), body]], {
      catalog: '/PageLabels << /Nums [0 << /S /r /St 12 >>] >>',
    }),
  );
  expect(await select(pdf, 'improved recall')).toMatchObject({
    locator: { kind: 'pdf', page: 1, pageLabel: 'xii' },
    context: {
      heading: '2 Results',
      before: 'We ran a trial. Naps ',
      after: ' by a fifth in the older group. The rest saw no gain.',
    },
  });
});

const footer = (text) => ({ text, x: 300, y: 750 });
const top = (text, size = 10) => ({ text, x: 72, y: 70, size });

test.each([
  ['in roman numerals', (n) => footer(['xiii', 'xiv', 'xv'][n]), ['xiii', 'xiv', 'xv']],
  ['in brackets', (n) => footer(`[${21 + n}]`), ['21', '22', '23']],
  ['with their total', (n) => footer(`${21 + n}/30`), ['21', '22', '23']],
  ['in a running header', (n) => top(`Journal of Examples ${41 + n}`), ['41', '42', '43']],
  ['under something else that counts', (n) => [top(`Patient ${7 + n}`), footer(`${41 + n}`)], ['41', '42', '43']],
  ['on all but the opening page', (n) => (n > 0 ? footer(`${41 + n}`) : []), ['41', '42', '43']],
  ['out of a total, in a running header', (n) => top(`Examples 2016, 6, 17 ${n + 1} of 17`), ['1', '2', '3']],
  [
    'after a cover sheet',
    (n) => [[], [top('On the Use of Naps', 18), footer('249')], footer('250')][n],
    ['', '249', '250'],
  ],
  ['from the second on', (n) => (n > 0 ? footer(`${n}`) : []), ['', '1', '2']],
  ['on either side of a plate', (n) => (n === 1 ? [] : footer(`${41 + n / 2}`)), [undefined, undefined, undefined]],
  ['not at all, but whose tables are', (n) => top(`Table ${7 + n}`), [undefined, undefined, undefined]],
  ['not at all, but whose headings are', (n) => top(`Trial ${7 + n}`, 16), [undefined, undefined, undefined]],
])('the labels of pages that are numbered %s', async (_how, margins, labels) => {
  const pdf = await readPdf(makePdf([0, 1, 2].map((n) => [margins(n), column(LEFT, { y: 200 })].flat())));
  expect(await Promise.all([1, 2, 3].map((page) => pdf.labelOf(page)))).toEqual(labels);
});

test("the printed number beats a file's own labels", async () => {
  const pages = [0, 1, 2].map((n) => [top(`Page ${n + 1} of 3`), column(LEFT, { y: 200 })].flat());
  const catalog = '/PageLabels << /Nums [0 << /S /D /St 1 /P () >> 1 << /S /D /St 1 >>] >>';
  const pdf = await readPdf(makePdf(pages, { catalog }));
  expect(await Promise.all([1, 2, 3].map((page) => pdf.labelOf(page)))).toEqual(['1', '2', '3']);
});

test('a last word that is spelled with the letters of roman numerals is no page number', async () => {
  const pdf = await readPdf(makePdf([[left], [top('ill'), column(RIGHT, { y: 200 })]]));
  expect(await pdf.pageText(2)).toMatch(/^ill/);
});

test('the text under the rectangles of a highlight is its quote', async () => {
  const pdf = await readPdf(makePdf([[left, right]]));
  const { anchor } = await select(pdf, 'a short nap', 'of a list');
  expect((await quoteUnder(pdf, anchor.rectangles)).text).toBe(ACROSS);
  expect(await quoteUnder(pdf, [{ page: 1, box: [0, 0, 50, 50] }])).toBeUndefined();
});

test('in another version of the file a quote is found by its words, and says whether they changed', async () => {
  const version = (claim, options) =>
    makePdf([
      column(
        [
          'We followed two teams of adults for a year.',
          ...claim,
          'Team Beta raised its score by 9% in the same winter.',
        ],
        options,
      ),
    ]);
  const first = await readPdf(version(['Team Alpha raised its score by 12% in the win-', 'ter of the second trial.']));
  const anchor = { ...(await select(first, 'Team Alpha', 'second trial.')).anchor, fingerprint: 'first' };
  const locateIn = async (bytes) => new PdfLocator(await readPdf(bytes), 'second').locate(anchor);

  expect(await new PdfLocator(first, 'first').locate(anchor)).toMatchObject({
    state: 'exact',
    rectangles: anchor.rectangles,
  });
  const moved = await locateIn(
    version(['Team Alpha raised its score by 12% in the winter of the sec-', 'ond trial.'], { y: 400 }),
  );
  expect(moved.state).toBe('exact');
  expect(moved.rectangles[0].box[3]).toBeLessThan(400);
  expect(
    await locateIn(version(['Team Alpha raised its score by 2% in the winter of the second trial.'])),
  ).toMatchObject({
    state: 'changed',
    text: expect.stringContaining('by 2%'),
  });
  expect(await locateIn(version([]))).toEqual({ state: 'missing' });
});
