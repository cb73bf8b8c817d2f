import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describePdf } from '@/lib/documents/pdf/describe-pdf';
import { readPrintedRecord } from '@/lib/documents/pdf/record/printed-record';
import { NO_PROPERTIES } from '@/lib/documents/pdf/record/properties';
import { column, makePdf } from '../../support/make-pdf';
import { readPdf } from '../../support/read-pdf';

const TITLE = 'Naps and the Recall of Word Lists in Older Adults';
const raised = (text) => ({ text, size: 7, rise: 4 });
const title = column(['Naps and the Recall of Word', 'Lists in Older Adults'], { y: 150, size: 18, leading: 22 });
const byline = (lines, style) => column(lines, { y: 200, size: 12, leading: 14, ...style });
const authors = byline(['Ann Author and Bo Writer']);
const prose = (y, count = 12) =>
  column(Array(count).fill('and a short nap can do as much for what was learnt as a whole night of sleep,'), { y });
const text = [...column(['Abstract'], { y: 330, font: 'bold' }), ...prose(345)];
const small = (lines, y, x = 72) => column(lines, { x, y, size: 8, leading: 9.5 });

async function read(pages, options) {
  const { csl } = await describePdf(await readPdf(makePdf(pages, options)), {
    url: '',
    name: 'a.pdf',
    fingerprint: '',
  });
  return csl;
}

const namesOf = ({ author = [] }) => author.map(({ given, family }) => `${given} ${family}`);
const yearOf = ({ issued }) => issued?.['date-parts'][0][0];
const placeOf = (csl) => [csl['container-title'], yearOf(csl), csl.volume, csl.issue, csl.page].join('|');

describe('the journal', () => {
  test.each([
    ['Sleep Letters 4 (2021) 12–19', 'Sleep Letters|2021|4||12-19'],
    ['A. Author, B. Writer / Sleep Letters 4 (2021) 12–19', 'Sleep Letters|2021|4||12-19'],
    ['Author et al. BMC Sleep (2021) 4:12', 'BMC Sleep|2021|4||12'],
    ['Author and Writer BMC Sleep 2021, 4:12', 'BMC Sleep|2021|4||12'],
    ['Author and Writer. eSleep 2021;4:e1234. DOI: 10.5555/own', 'eSleep|2021|4||e1234'],
    ['Author A, Writer B. Sleep Open 2021;4:e1234. doi:10.5555/own', 'Sleep Open|2021|4||e1234'],
    ['Int. J. Sleep Res. 2021, 4, 1234', 'Int. J. Sleep Res.|2021|4||1234'],
    ['J Sleep Med. 2021 Mar 4;4(2):e60', 'J Sleep Med|2021|4|2|e60'],
    ['Sleep Res. Lett., 4, 12–19, 2021', 'Sleep Res. Lett.|2021|4||12-19'],
    ['Sleep Reports 4, 12–19, May 7, 2021', 'Sleep Reports|2021|4||12-19'],
    ['Somnology, 4(2), 2021, 12–19', 'Somnology|2021|4|2|12-19'],
    ['Sleep Research, 2021, Vol. 4, No. 2 12–19', 'Sleep Research|2021|4|2|12-19'],
    ['Nature and Science of Naps 2021:4 12–19', 'Nature and Science of Naps|2021|4||12-19'],
    ['SLEEP COMMUNICATIONS | (2021) 4:12 | www.example.org', 'Sleep Communications|2021|4||12'],
    ['IEEE TRANSACTIONS ON SLEEP, VOL. SL-4, NO. 2, MARCH 1981', 'IEEE Transactions on Sleep|1981|SL-4|2|'],
    ['Sleep and Rest • www.example.org • Vol. 4, No. 2, March 2021', 'Sleep and Rest|2021|4|2|'],
    ['PNAS 2021 Vol. 4 No. 2 e2012345', 'Proceedings of the National Academy of Sciences|2021|4|2|e2012345'],
    ['S100Research 2021, 4:12 Last updated: 3 MAY 2023', 'S100Research|2021|4||12'],
    ['Acta Somn. (2021). E4, 12–19', 'Acta Somn|2021|E4||12-19'],
    ['Word Lists in Older Adults 4 (2021) 12–19', 'Word Lists in Older Adults|2021|4||12-19'],
    ['JOURNAL OF LATEX CLASS FILES, VOL. 14, NO. 8, AUGUST 2015', '||||'],
    ['Preprint submitted to Journal of Sleep', '||||'],
  ])('in the running head "%s"', async (head, place) => {
    expect(placeOf(await read([[small([head], 40), title, authors, text]]))).toBe(place);
  });

  test.each([
    [
      [
        'Citation: Author A, Writer B (2021) Naps and the Recall of',
        'Word Lists in Older Adults. PLoS Sleep 4(2): e1234.',
        'doi:10.5555/journal.',
        'own.0001',
      ],
      'PLoS Sleep|2021|4|2|e1234',
      '10.5555/journal.own.0001',
    ],
    [
      [
        'CITATION',
        'Author A and Writer B (2021) Naps and the',
        'recall of word lists in older adults.',
        'Front. Sleep 4:1234.',
        'doi: 10.5555/own',
      ],
      'Front. Sleep|2021|4||1234',
      '10.5555/own',
    ],
    [
      [
        'Cite this article: Author A, Writer B. 2021 Naps and the',
        'recall of word lists in older adults. R. Soc. sleep sci. 4: 1234.',
        'https://doi.org/10.5555/',
        'own',
      ],
      'R. Soc. sleep sci.|2021|4||1234',
      '10.5555/own',
    ],
    [
      [
        'ACM Reference Format:',
        `Ann Author and Bo Writer. 2021. ${TITLE}.`,
        'In Proceedings of the 4th Conference on Sleep (NAP 2021), May 3, 2021,',
        'Oslo. ACM, 9 pages. https://doi.org/10.5555/own',
      ],
      'Proceedings of the 4th Conference on Sleep (NAP 2021)|2021|||',
      '10.5555/own',
    ],
  ])('after a label: %j', async (lines, place, doi) => {
    const csl = await read([[title, authors, text, small(lines, 540)]]);
    expect([placeOf(csl), csl.DOI]).toEqual([place, doi]);
  });

  test('is spelt out by its masthead, which is no title', async () => {
    const masthead = column(['Sleep Research Letters'], { y: 90, size: 28 });
    const csl = await read([[small(['Sleep Res. Lett. 4 (2021) 12–19'], 40), masthead, title, authors, text]]);
    expect(csl).toMatchObject({ type: 'article-journal', title: TITLE, 'container-title': 'Sleep Research Letters' });
  });

  test('has its name and its numbers on several lines of the foot', async () => {
    const foot = [
      small(['Communications', 'of', 'the Sleep Club'], 742, 330),
      small(['May 1982', 'Volume 4', 'Number 2'], 742, 450),
    ];
    const pages = [
      [title, authors, text, ...foot],
      [prose(100, 40), ...foot],
    ];
    expect(placeOf(await read(pages))).toBe('Communications of the Sleep Club|1982|4|2|');
  });

  test.each([
    [[[{ text: '1', size: 5, rise: 3 }, ' See Sleep Letters 4 (1999) 12–19, doi:10.5555/other.']]],
    [
      [
        'This is a revised text of a paper that was presented at the Fourth',
        'Annual Symposium on Sleep, Oslo, May 1999.',
      ],
    ],
    [['A preliminary version of this paper', 'appeared in Proceedings of the 4th Conference on Sleep, 1999.']],
  ])('is not that of a work in a note: %j', async (lines) => {
    const csl = await read([[title, authors, text, small(lines, 700)]]);
    expect([placeOf(csl), csl.DOI]).toEqual(['||||', undefined]);
  });

  test('gives its DOI only after the references', async () => {
    const head = small(['Author et al. BMC Sleep 2014, 4:12'], 40);
    const end = small(['doi:10.5555/own', `Cite this article as: Author et al.: ${TITLE}.`], 500);
    const cited = small(['1. Scribe C: Dreams. Sleep 1999, 1:2.', 'doi:10.5555/other'], 400);
    expect((await read([[head, title, authors, text], [prose(100)], [prose(100)], [prose(100), cited, end]])).DOI).toBe(
      '10.5555/own',
    );
  });
});

test.each([
  [
    [
      'Permission to make copies is granted without fee.',
      "NAP'08, May 3–4, 2008, Oslo, Norway.",
      'Copyright 2008 ACM $5.00.',
    ],
    { type: 'paper-conference', 'container-title': "NAP'08" },
    2008,
  ],
  [
    ['C. Scribe (Ed.): NAP 2001, LNCS 2139, pp. 12–19, 2001.'],
    { type: 'paper-conference', 'container-title': 'NAP 2001', page: '12-19' },
    2001,
  ],
  [
    ['C. Scribe (ed.), A Handbook of Sleep, DOI 10.5555/978-3_4,', '© Example Publishing 2015'],
    { type: 'chapter', 'container-title': 'A Handbook of Sleep' },
    2015,
  ],
  [
    ['31st Conference on Sleep Systems (CSS 2017), Long Beach, CA, USA.'],
    { type: 'paper-conference', 'container-title': '31st Conference on Sleep Systems (CSS 2017)' },
    2017,
  ],
  [['To appear in NAP 2004'], { type: 'paper-conference', 'container-title': 'NAP 2004' }, 2004],
  [['Technical Report No. 57', 'Copyright 1995 Example'], { type: 'report', number: '57' }, 1995],
])('the foot %j tells the kind of work', async (lines, fields, year) => {
  const csl = await read([[title, authors, text, small(lines, 720)]]);
  expect(csl).toMatchObject(fields);
  expect(yearOf(csl)).toBe(year);
});

describe('the authors', () => {
  test.each([
    ['with signs', [['Ann Author', raised('1,2'), '*, Bo van Writer', raised('a'), ' & Cy Scribe', raised('3')]]],
    ['in capitals', ['ANN AUTHOR, BO VAN WRITER, AND CY SCRIBE']],
    ['with degrees', ['Ann Author, MD, PhD; Bo van Writer, MSc; Cy Scribe, Senior Member, IEEE']],
    ['with a name over two lines', ['Ann Author, Bo van Writer and Cy', 'Scribe']],
    [
      'each with an address',
      ['Ann Author and Bo van Writer, Example University', 'Cy Scribe, Sample Labs, Long Beach'],
    ],
    ['over an address in their type', ['Ann Author, Bo van Writer, Cy Scribe', 'Example University', 'Long Beach']],
    ['over an acronym', ['Ann Author, Bo van Writer, Cy Scribe', 'TU Example']],
    [
      'with signs after the commas',
      [['Ann Author,', raised('a'), ' Bo van Writer,', raised('b'), ' and Cy scribe', raised('c')]],
    ],
    ['over an editor', ['Ann Author, Bo van Writer, Cy Scribe', 'Edited by', 'Di Reader']],
    ['for a group', ['Ann Author, Bo van Writer, Cy Scribe, on behalf of the Nap Study Group']],
  ])('%s', async (_how, lines) => {
    expect(namesOf(await read([[title, byline(lines), text]]))).toEqual(['Ann Author', 'Bo van Writer', 'Cy Scribe']);
  });

  test('in a grid are read row by row', async () => {
    const person = (name, x, y) => [...byline([name], { x, y }), ...small(['Long Beach', 'me@example.org'], y + 13, x)];
    const grid = [person('Ann Author', 72, 200), person('Cy Scribe', 200, 260), person('Bo Writer', 400, 200)];
    expect(namesOf(await read([[title, ...grid, text]]))).toEqual(['Ann Author', 'Bo Writer', 'Cy Scribe']);
  });

  test('stand over a title that is only in capitals', async () => {
    const head = [column(['Ann Author'], { y: 120 }), column(['WHAT NAPS DO FOR RECALL'], { y: 150 })];
    expect(await read([[...head, text]])).toMatchObject({
      title: 'WHAT NAPS DO FOR RECALL',
      author: [{ family: 'Author' }],
    });
  });
});

describe('the title', () => {
  test('has its subtitle, and neither the label over it nor the sign of its note', async () => {
    const head = [
      column(['Research Article', ['Naps and Recall', { text: '1', size: 10, rise: 7 }]], {
        y: 128,
        size: 18,
        leading: 22,
      }),
      column(['What older adults keep of word lists'], { y: 174, size: 14 }),
    ];
    expect((await read([[...head, authors, text]])).title).toBe(
      'Naps and Recall: What older adults keep of word lists',
    );
  });

  test.each([
    ['in capitals', TITLE.toUpperCase()],
    ['misread by a scanner', TITLE.replace('Recall', 'Reca1l')],
  ])('is spelt as in the properties where it is %s', async (_how, printed) => {
    const page = [column([printed], { y: 160, size: 14 }), authors, text];
    expect((await read([page], { info: { Title: TITLE } })).title).toBe(TITLE);
  });
});

describe('a cover sheet', () => {
  test("of a repository gives way to the paper, and lends it neither its year nor another's DOI", async () => {
    const cover = [
      column(['Example University Research Repository'], { y: 80, size: 24 }),
      column([TITLE, 'Author, Ann; Writer, Bo'], { y: 200 }),
      column(['You may also like', 'Dreams, Sleep Letters 1 (1999) 2–3, doi:10.5555/other'], { y: 400 }),
      small(['© 2024 Example University'], 750),
    ];
    const csl = await read([cover, [small(['Sleep Letters 4 (2021) 12–19'], 40), title, authors, text]]);
    expect([csl.title, namesOf(csl), placeOf(csl), csl.DOI]).toEqual([
      TITLE,
      ['Ann Author', 'Bo Writer'],
      'Sleep Letters|2021|4||12-19',
      undefined,
    ]);
  });

  test('of an archive describes the scan behind it', async () => {
    const lines = [
      TITLE,
      'Author(s): Ann Author and Bo Writer',
      'Source: The Sleep Review, Vol. 4, No. 2 (Mar., 1950), pp. 12-19',
      'Published by: Example Press',
      'Stable URL: https://example.org/stable/1',
      'Accessed: 04-05-2024 10:00 UTC',
    ];
    const csl = await read([column(lines, { y: 150, size: 11, leading: 16 }), []]);
    expect([csl.title, namesOf(csl), placeOf(csl)]).toEqual([
      TITLE,
      ['Ann Author', 'Bo Writer'],
      'The Sleep Review|1950|4|2|12-19',
    ]);
  });

  test('of a publisher says how to cite the paper', async () => {
    const cite = [
      `To cite this article: Ann Author & Bo Writer (2021) ${TITLE},`,
      'Sleep Letters, 4:2, 12-19, DOI: 10.5555/own',
    ];
    const csl = await read([
      [title, authors, small(cite, 260)],
      [title, authors, text],
    ]);
    expect([placeOf(csl), csl.DOI]).toEqual(['Sleep Letters|2021|4|2|12-19', '10.5555/own']);
  });
});

test('a thesis has its university, and its committee are no authors', async () => {
  const at = (y, lines, font = 'roman') => column(lines, { x: 150, y, size: 12, leading: 15, font });
  const page = [
    at(100, ['UNIVERSITY OF EXAMPLES']),
    at(220, [TITLE], 'bold'),
    at(320, [
      'A dissertation submitted in partial fulfillment',
      'of the requirements for the degree of',
      'Doctor of Philosophy',
    ]),
    at(420, ['by']),
    at(450, ['Ann Author']),
    at(500, ['Committee:', 'Bo Writer', 'Cy Scribe']),
    at(620, ['May 2010']),
  ];
  expect(await read([page])).toEqual({
    type: 'thesis',
    title: TITLE,
    author: [{ family: 'Author', given: 'Ann' }],
    publisher: 'University of Examples',
    issued: { 'date-parts': [[2010, 5]] },
  });
});

test('any jumble of front matter is read without an error, and gives no year that it does not print', async () => {
  const words = fc.constantFrom(
    ...'Ann Author by and , * ( ) | 1 4:12 2021 Vol. Journal of Abstract Citation: doi: 10.5555/ Copyright'.split(' '),
  );
  const part = fc.record({
    text: fc.array(words, { minLength: 1, maxLength: 8 }).map((some) => some.join(' ')),
    x: fc.integer({ min: 0, max: 500 }),
    y: fc.integer({ min: 10, max: 790 }),
    size: fc.constantFrom(5, 8, 10, 12, 24),
  });
  const pages = fc.array(fc.array(part, { maxLength: 30, size: 'max' }), { minLength: 1, maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(pages, async (some) => {
      const record = await readPrintedRecord(await readPdf(makePdf(some)), NO_PROPERTIES);
      expect([undefined, 2021]).toContain(yearOf(record));
    }),
    { seed: 1, numRuns: 40 },
  );
});
