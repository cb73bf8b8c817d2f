import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readWholePdf } from '@/lib/documents/pdf/whole-file';
import { readOwnHighlights } from '@/lib/exchange/read/documents';
import { column, makePdf } from '../../support/make-pdf';
import { readPdf, select } from '../../support/read-pdf';

const OPENING = [
  'Sleep after learning helps people to keep much more of',
  'what they have learnt, and so we asked a large group of',
  'older adults to lie down for an hour after they had eaten',
];
const CLOSING = [
  'Most of them slept for at least half of that hour, and so',
  'we tested all of them on the same list of forty words in',
  'the early evening, when the effect should have been gone.',
];
const cells = (rows, { y = 200, ...style } = {}) =>
  rows.flatMap((row, line) => row.map((text, place) => ({ text, x: 76 + place * 80, y: y + line * 12, ...style })));
const ROWS = [
  ['Group', 'Before', 'After'],
  ['Nap', '12.5', '19.0'],
  ['No nap', '12.1', '13.2'],
  ['Both', '12.3', '16.1'],
];
const WORDY_ROWS = [
  ['Group', 'Task', 'Outcome'],
  ['Nap', 'Word list', 'Better'],
];
const small = (lines, y, more = {}) => column(lines, { y, size: 8, leading: 10, ...more });

/** Each stands between 190 and 270 points down the page. */
const FLOATS = {
  'a table under its caption': [small(['Table 1 Recall in both groups'], 190), cells(ROWS, { y: 206, size: 8 })],
  'a table in the type of the text, between rules': [
    { rule: [72, 190, 230] },
    cells(WORDY_ROWS),
    { rule: [72, 218, 230] },
  ],
  'a table with no rules and no caption': cells(ROWS),
  'a figure with labels': [small(['Recall', '0 10 20'], 200, { x: 140 }), small(['Fig. 2 Recall after a nap'], 250)],
  'a scheme in the type of the text': [
    { text: 'Scheme 3.', font: 'bold', x: 72, y: 230 },
    { text: ' The route by which the drug was made in the lab.' },
  ],
  'a caption with spaced capitals': small(['F I G U R E 4 Recall after a nap'], 230),
  'the credit of a photograph': small(['Photo by the authors'], 230, { x: 200 }),
  'a tinted box': [
    { box: [68, 186, 240, 70] },
    column(
      [
        'Key points',
        'A nap is a short sleep that is taken during the hours of day,',
        'and most adults take one at least once in every single week.',
      ],
      { y: 204 },
    ),
  ],
  'an aside that only its tags tell': column(
    [
      'A nap is a short sleep that is taken during the hours of day,',
      'and most adults take one at least once in every single week.',
    ],
    { y: 210, tag: 'Aside' },
  ),
};

describe.each([
  ['interrupts a sentence', ' ', OPENING, [`their lunch, and ${CLOSING[0].slice(16)}`, ...CLOSING.slice(1)]],
  ['stands between two sentences', '\n\n', [...OPENING, 'their lunch.'], CLOSING],
])('what %s is left out', (_where, joint, above, below) => {
  test.each(Object.entries(FLOATS))('%s', async (_what, float) => {
    const pdf = await readPdf(makePdf([[column(above), [float].flat(2), column(below, { y: 300 })]]));
    expect(await select(pdf, 'Sleep after', 'been gone.')).toMatchObject({
      text: above.join(' ') + joint + below.join(' '),
      skipsFloat: true,
    });
  });
});

test('a selection that starts or ends in a table quotes it', async () => {
  const pdf = await readPdf(
    makePdf([[column([...OPENING, 'their lunch.']), cells(ROWS), column(CLOSING, { y: 300 })]]),
  );
  expect((await select(pdf, 'Nap', '13.2')).text).toBe('Nap\t12.5\t19.0\nNo nap\t12.1\t13.2');
  expect((await select(pdf, 'their lunch.', 'After')).text).toBe('their lunch.\n\nGroup\tBefore\tAfter');
  expect((await select(pdf, 'Both', 'Most of them')).text).toBe('Both\t12.3\t16.1\n\nMost of them');
});

test.each([
  ['a heading', column(['Results'], { y: 176, font: 'bold' }), 'Results'],
  [
    'a formula',
    [
      { text: 'r = a + b', x: 150, y: 174 },
      { text: '(1)', x: 290, y: 174 },
    ],
    'r = a + b',
  ],
  [
    'a long quotation in small type',
    small(
      ['Sleep that knits up the ravelled sleave of care, the', 'death of each day, the bath of sore labour.'],
      172,
      { x: 90 },
    ),
    'sleave of care',
  ],
  [
    'a centred heading in small capitals',
    small(['II. THE RESULTS'], 178, { x: 150, size: 9, font: 'bold' }),
    'II. THE RESULTS',
  ],
  ['a list', column(['• a list of words', '• a maze'], { y: 170 }), '• a maze'],
])('%s is running text, also next to a figure', async (_what, part, words) => {
  const figure = small(['Figure 1. Recall after a nap.'], 330);
  const pdf = await readPdf(
    makePdf([
      [
        column([...OPENING, 'their lunch.']),
        part,
        column(CLOSING, { y: 198 }),
        figure,
        column(['Nothing more is known of what they did for the rest of it.'], { y: 370 }),
      ],
    ]),
  );
  const { text } = await select(pdf, 'Sleep after', 'rest of it.');
  expect(text).toContain(words);
  expect(text).not.toContain('Figure');
});

test('a sentence that ends in the name of a figure keeps it', async () => {
  const pdf = await readPdf(
    makePdf([
      column([...OPENING.slice(0, 2), 'older adults to lie down for an hour, as can be seen in']),
      column(['Figure 2. Most of them slept for at least half of that hour,', ...CLOSING.slice(1)]),
    ]),
  );
  expect((await select(pdf, 'as can be', 'been gone.')).text).toMatch(/^as can be seen in Figure 2. Most of them/);
});

test.each([' (left) shows that', ' A–C show that', 'A–C show that', ' shows that'])(
  'a paragraph that opens with a bold "Figure 2"%s is no caption',
  async (words) => {
    const opening = [{ text: 'Figure 2', font: 'bold' }, `${words} most of them slept for half of that hour,`];
    const pdf = await readPdf(
      makePdf([
        [
          column([...OPENING, 'their lunch.']),
          column([opening, ...CLOSING.slice(1)], { y: 190 }),
          column(['Nothing more is known.'], { y: 240 }),
        ],
      ]),
    );
    expect((await select(pdf, 'Sleep after', 'is known.')).text).toContain(`Figure 2${words}`);
  },
);

test('a chart of very many strokes leaves its page readable', async () => {
  const strokes = Array.from({ length: 8000 }, (_, index) => ({
    rule: [72 + (index % 100) * 4, 400 + index / 100, 4],
  }));
  expect(await (await readPdf(makePdf([[column(OPENING), strokes]]))).pageText(1)).toBe(OPENING.join(' '));
});

test('a header that only one page has, and the addresses under a column, stay out', async () => {
  const filler = Array.from({ length: 4 }, () => OPENING).flat();
  const addresses = small(
    ['Department of Sleep, University of Examples', 'Received in March, and accepted in May'],
    690,
  );
  const pdf = await readPdf(
    makePdf([
      [column([...filler, 'and then they all went home.'], { y: 100 }), addresses],
      [{ text: 'Research Article', x: 72, y: 60, font: 'bold' }, column([...CLOSING, ...filler], { y: 100 })],
    ]),
  );
  expect((await select(pdf, 'went home.', 'Most of them')).text).toBe('went home.\n\nMost of them');
});

test('text that a figure crops away is in no quote', async () => {
  const cropped = column(['An earlier draft of this page, of which only the figure shows.'], {
    y: 126,
    clip: [72, 400, 200, 100],
  });
  const pdf = await readPdf(makePdf([[column(OPENING), cropped]]));
  expect(await pdf.pageText(1)).toBe(OPENING.join(' '));
});

test('a first page with a long abstract in large type keeps its running text', async () => {
  const many = (lines, times) => Array.from({ length: times }, () => lines).flat();
  const abstract = column(many(CLOSING, 5), { size: 12, leading: 15 });
  const pdf = await readPdf(
    makePdf([[abstract, column(OPENING, { y: 640 })], column(many(OPENING, 15)), column(many(OPENING, 15))]),
  );
  expect(new Set((await pdf.layout(1)).lines.map(({ role }) => role))).toEqual(new Set(['body']));
});

describe('files that break other readers', () => {
  const open = (name) => readPdf(readFileSync(join(import.meta.dirname, '../../fixtures/pdfs', name)));

  test('widely set Chinese has no spaces', async () => {
    expect(await (await open('pdf-spaced-chinese.pdf')).pageText(1)).toBe('河水在春天上涨，村民把船拖到岸上。');
  });

  test('a scan that divides its words with ¬ has them whole', async () => {
    expect(await (await open('pdf-not-sign-hyphen.pdf')).pageText(1)).toMatch(/the fishermen of .* and liberty came/);
  });

  test('a mark on one letter imports its word', async () => {
    const facts = { name: 'a.pdf', modifiedAt: '2026-01-01T00:00:00.000Z', fingerprint: 'a' };
    const { contents } = readOwnHighlights(
      await readWholePdf(await open('pdf-one-letter-strikeout.pdf'), facts, () => {}),
      facts,
    );
    expect(contents.captures).toMatchObject([{ text: 'are' }, { text: 'Widths' }]);
  });
});
