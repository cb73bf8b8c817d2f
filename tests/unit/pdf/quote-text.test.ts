import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isGarbled } from '@/lib/documents/pdf/text/scripts';
import { column, makePdf } from '../../support/make-pdf';
import { readPdf, select } from '../../support/read-pdf';

const textOf = async (...texts) => (await readPdf(makePdf([texts.flat()]))).pageText(1);
const raised = (text) => ({ text, size: 7, rise: 4 });
const backwards = (text) => [...text].reverse().join('');

describe("a hyphen at a line's end", () => {
  test.each([
    ['hard to com-', 'pile at all', 'hard to compile at all'],
    ['for dynamically-', 'typed languages', 'for dynamically-typed languages'],
    ['the ana-', 'lyzed cases', 'the analyzed cases'],
    ['a self-', 'report scale', 'a self-report scale'],
    ['a mixed-', 'mode engine', 'a mixed-mode engine'],
    ['an evidence-', 'based policy', 'an evidence-based policy'],
    ['an in-', 'dependent check', 'an independent check'],
    ['the state-of-the-', 'art method', 'the state-of-the-art method'],
    ['a well-under-', 'stood effect', 'a well-understood effect'],
    ['after COVID-', '19 spread', 'after COVID-19 spread'],
    ['a 10-', 'and 20-fold rise', 'a 10- and 20-fold rise'],
    ['in closed-', 'ended questions', 'in closed-ended questions'],
    ['as it high-', 'lights them', 'as it highlights them'],
    ['a 3-', 'fold rise', 'a 3-fold rise'],
    ['the Anglo-', 'Saxon kings', 'the Anglo-Saxon kings'],
    ['an MRI-', 'guided probe', 'an MRI-guided probe'],
    ['both pre-', 'and post-test scores', 'both pre- and post-test scores'],
    ['see https://example.org/long-', 'name for it', 'see https://example.org/long-name for it'],
    ['on pages 12–', '15 of it', 'on pages 12–15 of it'],
  ])('%s | %s', async (first, second, expected) => {
    expect(await textOf(column([first, second]))).toBe(expected);
  });

  test.each(['co-operate', 'cooperate'])('follows a document that writes "%s" on another page', async (word) => {
    const pdf = await readPdf(
      makePdf([column(['Few of them co-', 'operate at first.']), column([`Later they ${word} well.`])]),
    );
    expect((await select(pdf, 'Few', 'first.')).text).toBe(`Few of them ${word} at first.`);
  });
});

test('ligatures are spelt out, also in a selection that starts after one', async () => {
  const pdf = await readPdf(makePdf([column(['The ﬁrst ﬂight was efﬁcient and brief.'])]));
  expect((await select(pdf, 'efﬁcient and')).text).toBe('efficient and');
});

test('an accent that is printed over its letter joins it', async () => {
  expect(
    await textOf([
      { text: 'caf´', x: 72, y: 100 },
      { text: 'e society', x: 84, y: 100 },
    ]),
  ).toBe('café society');
});

test('words that are placed one by one get their spaces, in whatever order they are drawn', async () => {
  const words = 'naps after lunch improved the recall of most but not all adults'.split(' ');
  const placed = words.map((text, index) => {
    const before = words.slice(index - (index % 6), index);
    return { text, font: 'code', x: 72 + before.join('').length * 6 + before.length * 4, y: index < 6 ? 120 : 132 };
  });
  const orders = fc.shuffledSubarray(placed, { minLength: placed.length });
  await fc.assert(
    fc.asyncProperty(orders, async (drawn) => {
      expect(await textOf(drawn)).toBe(words.join(' '));
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('text that is printed twice to look bold is quoted once', async () => {
  expect(await textOf(column(['A bold claim']), column(['A bold claim'], { x: 72.3 }))).toBe('A bold claim');
});

test('a drop capital belongs to its word', async () => {
  const rest = column(['leep comes in cycles of about an hour', 'and a half, all through the night.'], { x: 89 });
  expect(await textOf([{ text: 'S', size: 28, x: 72, y: 132 }], rest)).toBe(
    'Sleep comes in cycles of about an hour and a half, all through the night.',
  );
});

test('exponents and indices stay, and the markers of notes go', async () => {
  const text = await textOf(
    column([
      [
        'About 10',
        raised('6'),
        ' cells in H',
        { text: '2', size: 7, rise: -2 },
        'O covered 4 m',
        raised('2'),
        ' in the 5',
        raised('th'),
        ' trial.',
        raised('1'),
      ],
      ['The cohort numbered 40', raised('2'), ' adults, and none left.'],
    ]),
    column(
      [
        [raised('1'), 'A first note.'],
        [raised('2'), 'A second note.'],
      ],
      { y: 700, size: 8 },
    ),
  );
  expect(text).toContain('About 10⁶ cells in H₂O covered 4 m² in the 5th trial. The cohort numbered 40 adults,');
});

test('an exponent stays where the note of that number has another marker', async () => {
  const text = await textOf(
    column([
      [
        'Of 2',
        raised('3'),
        ' cases, (a+b)',
        raised('2'),
        ' terms and sin',
        raised('2'),
        'x, little is known.',
        raised('2'),
      ],
      ['The others', raised('3'), ' were never studied at all.'],
    ]),
    column(
      [
        [raised('2'), 'A first note.'],
        [raised('3'), 'A second note.'],
      ],
      { y: 700, size: 8 },
    ),
  );
  expect(text).toContain('Of 2³ cases, (a+b)² terms and sin²x, little is known. The others were never');
});

test("an isotope's number is no marker", async () => {
  const line = ['It was dated. ', raised('14'), 'C decays, ', raised('13'), 'C does not (', raised('3'), 'H does).'];
  const text = await textOf(column([line]), column([[raised('3'), 'A note.']], { y: 700, size: 8 }));
  expect(text).toContain('It was dated. ¹⁴C decays, ¹³C does not (³H does).');
});

test('a tall bracket stays in its formula, and a slanted variable gains no space', async () => {
  const tall = (text) => ({ text, rise: 8, font: 'code' });
  const variable = [
    { text: 'An', x: 72, y: 120 },
    { text: 'N', x: 87, y: 120, font: 'bold' },
    { text: '-bit sum of f', x: 95.7, y: 120 },
  ];
  expect(await textOf(variable, [tall('('), { text: 'a + b' }, tall(')'), { text: ' is kept.' }])).toBe(
    'An N-bit sum of f(a + b) is kept.',
  );
});

test('headings, paragraphs, lists, tables and code keep their breaks', async () => {
  const cells = (x, ...texts) => texts.map((text, row) => ({ text, x, y: 260 + row * 12 }));
  const [left, right] = [cells(72, 'Dose', '10'), cells(160, 'Cases', '25')];
  const text = await textOf(
    column(['Method'], { y: 100, size: 14, font: 'bold' }),
    column(['We asked each of the adults to sleep for an hour.', 'All of them agreed to do so, and most of them did.']),
    column(['Then we woke them, and gave them two tasks in a'], { x: 84, y: 144 }),
    column(['quiet room:', '• a list of words', '• a maze'], { y: 156 }),
    [left[0], right[0], left[1], right[1]],
    column(['wake();', 'score();'], { y: 320, font: 'code' }),
  );
  expect(text.split('\n\n')).toEqual([
    'Method',
    'We asked each of the adults to sleep for an hour. All of them agreed to do so, and most of them did.',
    'Then we woke them, and gave them two tasks in a quiet room:\n• a list of words\n• a maze',
    'Dose\tCases\n10\t25\nwake();\nscore();',
  ]);
});

test('Chinese and Japanese gain no space across lines, written across or down', async () => {
  const lines = ['睡眠は記憶の定着を助け', 'ることが知られている。'];
  expect(await textOf(column(lines, { font: 'wide' }))).toBe(lines.join(''));
  expect(await textOf(lines.map((text, index) => ({ text, font: 'vertical', x: 400 - index * 15, y: 100 })))).toBe(
    lines.join(''),
  );
});

test('Japanese that is stacked one upright character at a time reads down the page', async () => {
  const stack = (text, x) =>
    [...text].map((character, row) => ({ text: character, font: 'wide', x, y: 100 + row * 10 }));
  expect(await textOf(stack('睡眠は記憶を助け', 400), stack('ると言われる。', 385))).toBe(
    '睡眠は記憶を助けると言われる。',
  );
});

test('Hebrew brackets open and close the right way round', async () => {
  expect(
    await textOf([
      { text: `${backwards('ילדים')} (${backwards('טובה')}) ${backwards('שינה')}`, font: 'wide', x: 72, y: 120 },
    ]),
  ).toBe('שינה (טובה) ילדים');
});

test('Korean keeps the space between words across lines', async () => {
  expect(await textOf(column(['수면은', '기억을'], { font: 'wide' }))).toBe('수면은 기억을');
});

test('Arabic comes in logical order and plain letters, with a Latin word and a number in their places', async () => {
  const visual = ['.', backwards('ﻳﻮﻡ'), '12', backwards('ﻓﻲ'), 'REM', backwards('ﺍﻟﻨﻮﻡ')];
  let x = 100;
  const placed = visual.map((text, index) => {
    const run = { text, font: 'wide', size: 10 + index / 100, x, y: 120 };
    x += text.length * 10 + (index === 0 ? 0 : 7);
    return run;
  });
  for (const drawn of [placed, placed.toReversed()]) expect(await textOf(drawn)).toBe('النوم REM في 12 يوم.');
});

test.each([90, 180, 270])('text that is turned by %i degrees reads as upright text does', async (angle) => {
  const [sin, cos] = [Math.sin, Math.cos].map((ratio) => ratio((angle * Math.PI) / 180));
  const lines = ['Sleep helps to con-', 'solidate memory.'].map((text, row) => ({
    text,
    angle,
    x: 300 + 12 * row * sin,
    y: 400 + 12 * row * cos,
  }));
  const quote = await select(await readPdf(makePdf([lines], { page: `/Rotate ${angle}` })), 'Sleep', 'memory.');
  expect(quote.text).toBe('Sleep helps to consolidate memory.');
  const [left, bottom, right, top] = quote.anchor.rectangles[0].box;
  expect([left <= 300, right >= 300, bottom <= 392, top >= 392]).toEqual([true, true, true, true]);
});

test('a glyph that its font does not name leaves a mark, and many of them make a text garbled', async () => {
  const text = await textOf(column(['an e\u001ecient nap'], { font: 'wide' }));
  expect([text, isGarbled(text)]).toEqual(['an e\ufffdcient nap', false]);
  expect(isGarbled(await textOf(column(['\ue001\ue002\ue003 a \ue004'], { font: 'wide' })))).toBe(true);
});

test('a scan has no text', async () => {
  expect(await textOf()).toBe('');
});
