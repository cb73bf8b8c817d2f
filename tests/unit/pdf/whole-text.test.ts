import { expect, test } from 'vitest';
import { wholeTextOf } from '@/lib/documents/pdf/whole-text';
import { APART, locatorOfSpan } from '@/lib/model/whole-text';
import { column, makePdf } from '../../support/make-pdf';
import { readPdf, select } from '../../support/read-pdf';

const prose = (name, count) =>
  Array.from(
    { length: count },
    (_, line) => `line ${name}${line} of a study in which the adults slept for an hour and`,
  );
const sheet = (number, lines, ...more) => [
  column(['Journal of Naps'], { y: 50, size: 8 }),
  column(lines),
  ...more,
  column([String(number)], { x: 300, y: 760 }),
];
const spanOf = ({ text }, words) => ({ start: text.indexOf(words), end: text.indexOf(words) + words.length });

test('a sentence is read on over a footnote and a header, with the words and pages that its capture has', async () => {
  const note = column([[{ text: '1', size: 6, rise: 3 }, ' Naps were timed by a nurse.']], { y: 720, size: 8 });
  const file = makePdf([
    sheet(41, [...prose('a', 44), 'then woke, and it was found in all of the groups that short naps im-'], note),
    sheet(42, ['proved recall in adults.', ...prose('b', 30)]),
    sheet(43, prose('c', 30)),
  ]);
  const whole = await wholeTextOf(await readPdf(file));
  const quote = await select(await readPdf(file), 'short naps', 'recall');
  expect(quote.text).toBe('short naps improved recall');
  expect(locatorOfSpan(whole, spanOf(whole, quote.text))).toEqual(quote.locator);
  expect(whole.text.slice(whole.places[1].start)).toMatch(/^proved recall/);
  expect(whole.text).not.toContain('Journal of Naps');
  expect(whole.text.split(APART)[1]).toContain('Naps were timed by a nurse.');
  expect(locatorOfSpan(whole, spanOf(whole, 'a nurse'))).toEqual({ kind: 'pdf', page: 1, pageLabel: '41' });
  expect(whole.problem).toBeUndefined();
});

test('a book that is forgotten as it is read has the text of one selection over all of it', async () => {
  const pages = Array.from({ length: 30 }, (_, page) => sheet(page + 1, prose(`p${page}x`, page % 7 === 3 ? 2 : 12)));
  const { text, places } = await wholeTextOf(await readPdf(makePdf(pages)));
  const last = 'line p29x11 of a study in which the adults slept for an hour and';
  expect(text).toBe((await select(await readPdf(makePdf(pages)), 'line p0x0 ', last)).text);
  expect(places.map(({ start }) => /\d+/.exec(text.slice(start))[0])).toEqual(pages.map((_, page) => String(page)));
});

test('a scan says so, and so does a file that is mostly one', async () => {
  expect(await wholeTextOf(await readPdf(makePdf([[], []])))).toEqual({
    text: '',
    places: [],
    problem: expect.stringContaining('scan'),
  });
  const mixed = await wholeTextOf(await readPdf(makePdf([column(['A cover sheet.']), [], []])));
  expect(mixed).toMatchObject({ text: 'A cover sheet.', problem: 'There is no text on 2 pages, as with a scan.' });
});

test('no sentence is read on over a page that has no text, as a scanned one', async () => {
  const file = makePdf([
    [column([...prose('a', 44), 'the new drug was'])],
    [],
    [column(['safe for all.', ...prose('b', 9)])],
  ]);
  expect((await wholeTextOf(await readPdf(file))).text).toContain(`the new drug was${APART}safe for all.`);
});
