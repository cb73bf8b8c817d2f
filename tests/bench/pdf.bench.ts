import { Argus } from '../support/launch';
import { column, makePdf } from '../support/make-pdf';
import { readerIn, selectInPdf, servePdf } from '../support/pdf-reader';
import { press } from '../support/reading';
import { percentile, round } from './figures';

const PAGES = 400;
const PRESSES = 15;

/** A two-column book in which every line is its own, and every other one ends in a divided word. */
function book(edition) {
  const lines = (page, side) =>
    Array.from({ length: 50 }, (_, row) =>
      row % 2
        ? `solidation in trial ${page}${side}${row} was found to be small`
        : `while group ${page}${side}${row} slept, the effect on con-`,
    );
  const pages = Array.from({ length: PAGES }, (_, page) => [
    column(lines(page, 'a')),
    column(lines(page, 'b'), { x: 320 }),
  ]);
  return makePdf(pages, { info: { Title: 'A long book', Producer: edition } });
}

async function timed(work) {
  const start = performance.now();
  await work();
  return round(performance.now() - start);
}

const painted = (reader, count) =>
  reader.waitForFunction((least) => document.querySelectorAll('.pdf-highlight').length >= least, count, {
    timeout: 120_000,
  });

/** In a book of 400 pages: from the address to selectable text, from a key to its highlight, and finding quotes in another edition. */
export async function run() {
  const argus = await Argus.launch();
  try {
    const page = await argus.context.newPage();
    const url = servePdf(argus, '/book.pdf', book('first'));
    const openMs = await timed(async () => {
      await page.goto(url);
      await (await readerIn(page)).waitForFunction(() => document.querySelector('.endOfContent'));
    });
    const reader = await readerIn(page);
    const presses = [];
    for (let count = 1; count <= PRESSES; count++) {
      await selectInPdf(reader, `group 0a${2 * count} `, `trial 0a${2 * count + 1} `);
      presses.push(await timed(() => press(page, 'capture_green').then(() => painted(reader, count))));
    }
    servePdf(argus, '/book.pdf', book('second'));
    const otherVersionMs = await timed(async () => {
      await page.reload();
      await painted(await readerIn(page), PRESSES);
    });
    return { openMs, firstPressMs: presses[0], pressToPaintMs: percentile(presses, 50), otherVersionMs };
  } finally {
    await argus.close();
  }
}
