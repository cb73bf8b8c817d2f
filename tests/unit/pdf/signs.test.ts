import { expect, test } from 'vitest';
import { column, makePdf } from '../../support/make-pdf';
import { readPdf, select } from '../../support/read-pdf';

const sign = (text, more = {}) => ({ text, font: 'signs', ...more });
const named = (text) => ({ text, font: 'named' });
const quoteOf = async (...parts) =>
  select(await readPdf(makePdf([column([['It was ', ...parts, ' there.']])])), 'It was', 'there.');

test.each([
  ['−3.1', [sign('−'), '3.1']],
  ['+5.37 °C', [sign('+'), '5.37 ', sign('°'), 'C']],
  ['4±2', ['4', sign('±'), '2']],
  ['2×3', ['2', sign('×'), '3']],
  ['≥97%', [sign('≥'), '97%']],
  ['10 μM', ['10 ', sign('μ'), 'M']],
  ['β-carotene', [sign('β'), '-carotene']],
])('%s is told by its shapes, where the font lists other characters', async (printed, parts) => {
  const quote = await quoteOf(...parts);
  expect([quote.text, quote.doubt]).toEqual([`It was ${printed} there.`, undefined]);
});

test('a sign that its font lists as a line feed is not lost', async () => {
  expect((await quoteOf('p ', sign('≤'), '0.05')).text).toBe('It was p ≤0.05 there.');
});

test.each([
  ['−4 to +5°', [named('−4 to +5°')]],
  ['the fluorescence', [named('the ﬂuorescence')]],
  ['a well-known case', [named('a well-known case')]],
])('%s is told by the names of its glyphs', async (printed, parts) => {
  expect((await quoteOf(...parts)).text).toBe(`It was ${printed} there.`);
});

test('letters and digits that are listed rightly stay, also in a font that sets no words', async () => {
  const signs = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789(),.:;=<>/|-'].join(' ');
  for (const font of ['roman', 'bold', 'code', 'named'])
    expect(await (await readPdf(makePdf([column([signs], { font, size: 5 })]))).pageText(1)).toBe(signs);
});

test('a glyph that can be told in no way is marked, and puts its quote in doubt', async () => {
  expect(await quoteOf(sign('ℵ'), '3')).toMatchObject({ text: 'It was \ufffd3 there.', doubt: 'unreadable' });
});

test('a ligature that only its word tells is spelt out', async () => {
  expect((await quoteOf('a signi', sign('ℵ'), 'cant gain')).text).toBe('It was a significant gain there.');
});

test('a raised ring is a degree sign, and an ordinal stays as it is printed', async () => {
  const raised = (text, font = 'roman') => ({ text, size: 7, rise: 4, font });
  expect((await quoteOf('25', raised('◦', 'wide'), 'C in the 99.9', raised('th '), 'case')).text).toBe(
    'It was 25°C in the 99.9th case there.',
  );
});

test("a note's mark with a space of its own goes, and the space stays", async () => {
  const mark = (text) => ({ text, size: 7, rise: 4 });
  const pdf = await readPdf(
    makePdf([
      [
        column([
          ['Most of these errors', mark('1 '), 'evolve slowly over the years.'],
          'Few of them are ever found at all.',
        ]),
        column([[mark('1'), 'A note.']], { y: 700, size: 8 }),
      ],
    ]),
  );
  expect((await select(pdf, 'Most of', 'evolve')).text).toBe('Most of these errors evolve');
});

test('a space that pdf.js leaves in a raised run stays between the words, and out of the script', async () => {
  const raised = (text) => ({ text, size: 7, rise: 4 });
  const line = ['It rose.', raised('12'), 'By the 18', raised('th'), 'day it had 5 m', raised('2'), 'of room.'];
  const pdf = await readPdf(makePdf([[column([line, 'Few of them are ever found at all.'])]]));
  const [first] = (await pdf.layout(1)).lines;
  for (const run of first.runs) if (run.size === 7) run.text += ' ';
  expect((await pdf.compose([first])).text).toBe('It rose. By the 18th day it had 5 m² of room.');
});

test('a subscript that is only a scaled font ends where the line goes on', async () => {
  const parts = [
    { text: 'It was ', x: 72, y: 120 },
    { text: 'k', x: 100, y: 120, font: 'bold' },
    { text: 'col', x: 105.6, y: 121.5, scale: 0.75 },
    { text: 'and no other one there.', x: 117.6, y: 120 },
  ];
  const quote = await select(await readPdf(makePdf([parts])), 'It was', 'there.');
  expect(quote.text).toBe('It was k_{col} and no other one there.');
});
