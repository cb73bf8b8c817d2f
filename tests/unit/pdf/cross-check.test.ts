import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quoteSelection } from '@/lib/documents/pdf/quote';
import { column, makePdf } from '../../support/make-pdf';
import { readPdf } from '../../support/read-pdf';

const raised = (text) => ({ text, size: 7, rise: 4 });
const pdf = await readPdf(
  makePdf([
    [
      column([
        ['The ﬁrst 10', raised('6'), ' cells were kept for a week.', raised('1')],
        'Sleep after learning helps people to con-',
        'solidate what they have learnt by then.',
      ]),
      column(['Figure 1. Recall after a nap.'], { y: 200, size: 8 }),
      column(['A short nap can do as much as a night', 'in bed, although the effect is small.'], { y: 240 }),
      column([[raised('1'), 'A note on the cells.']], { y: 700, size: 8 }),
    ],
  ]),
);
const spans = (await pdf.layout(1)).lines.flatMap(({ runs }) =>
  runs.map(({ item, text }) => ({ page: 1, item, offset: 0, text })),
);
const plainOf = (held) => held.map(({ text }) => text).join('\n');

const selections = fc
  .tuple(fc.nat(spans.length - 1), fc.nat(spans.length - 1), fc.nat(40), fc.nat(40))
  .map(([a, b, from, to]) => {
    const held = spans.slice(Math.min(a, b), Math.max(a, b) + 1).map((span) => ({ ...span }));
    const [first, last] = [held[0], held.at(-1)];
    last.text = last.text.slice(0, to + 1);
    first.offset = Math.min(from, first.text.length - 1);
    first.text = first.text.slice(first.offset);
    return held.filter(({ text }) => text.trim());
  });

test('wherever a selection starts and ends, its quote is borne out', async () => {
  await fc.assert(
    fc.asyncProperty(selections, async (held) => {
      expect((await quoteSelection(pdf, held, plainOf(held)))?.doubt).toBeUndefined();
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('with the spans tied to the wrong items, the plain selection is saved and doubted', async () => {
  const held = spans.slice(4, 6);
  for (const shift of [-3, -2, -1, 1, 2, 3]) {
    const shifted = held.map((span) => ({ ...span, item: span.item + shift }));
    expect(await quoteSelection(pdf, shifted, plainOf(held))).toMatchObject({
      text: 'Sleep after learning helps people to con- solidate what they have learnt by then.',
      doubt: 'mismatch',
      locator: { page: 1 },
    });
  }
});

test('words that the layer holds in place of a left-out part are not passed over', async () => {
  const held = spans
    .slice(5, 8)
    .map((span) => (span.text.startsWith('Figure') ? { ...span, text: 'It did not.' } : span));
  expect((await quoteSelection(pdf, held, plainOf(held))).doubt).toBe('mismatch');
});
