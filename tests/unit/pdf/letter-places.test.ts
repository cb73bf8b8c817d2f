import fc from 'fast-check';
import { expect, test } from 'vitest';
import { positionIn } from '@/lib/documents/pdf/letter-places';
import { column, makePdf } from '../../support/make-pdf';
import { readPdf } from '../../support/read-pdf';

/** Courier's letters are all six points wide at this size. */
const WIDTH = 6;

test('each word is placed where it is printed, however unevenly its line is spaced', async () => {
  const gaps = fc.array(fc.integer({ min: -3, max: 0 }), { minLength: 3, maxLength: 8 });
  const isPlaced = fc.asyncProperty(gaps, fc.constantFrom(0, 90), async (widenings, angle) => {
    const line = [...widenings.map((gap) => ({ text: 'word ', gap })), 'word'];
    const { lines } = await (await readPdf(makePdf([column([line], { font: 'code', y: 500, angle })]))).layout(1);
    const starts = lines[0].runs.flatMap((run) =>
      [...run.text.matchAll(/w/g)].map(({ index }) => positionIn(run, index)),
    );
    expect(starts.slice(1).map((start, index) => Math.round(start - starts[index]))).toEqual(
      widenings.map((gap) => 5 * WIDTH + gap),
    );
  });
  await fc.assert(isPlaced, { seed: 1, numRuns: 12 });
});
