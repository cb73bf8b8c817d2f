import { expect } from '@playwright/test';
import { press, toastText } from './reading';

export const servePdf = (argus, path, bytes) => argus.site.serve(path, bytes, { 'content-type': 'application/pdf' });

/**
 * The reader in a tab, or in one of a page's frames: the browser puts it in a frame under the PDF's own address.
 * Several PDFs load in any order, so `url` tells which is meant.
 */
export async function readerIn(page, url) {
  const find = () =>
    page.frames().find((frame) => frame.url().includes('/reader.html') && (!url || frame.parentFrame()?.url() === url));
  await expect.poll(find).toBeTruthy();
  return find();
}

/** Selects from the start of `first` to the end of `last`, each of which lies within one line. */
export async function selectInPdf(reader, first, last = first) {
  const spans = [first, last].map((hasText) =>
    reader.locator('.textLayer:has(.endOfContent) span:not(.markedContent)', { hasText }).first(),
  );
  const [start, end] = await Promise.all(spans.map((span) => span.elementHandle()));
  await reader.evaluate(
    ([from, to, opening, closing]) => {
      from.closest('.reader-pages').focus({ preventScroll: true });
      const offset = to.textContent.indexOf(closing) + closing.length;
      getSelection().setBaseAndExtent(from.firstChild, from.textContent.indexOf(opening), to.firstChild, offset);
    },
    [start, end, first, last],
  );
}

/** Drags the mouse from the start of `first` to the end of `last`, each of which lies within one span. */
export async function dragInPdf(page, reader, first, last = first) {
  const pointAt = async (words, isEnd) => {
    const span = reader.locator('.textLayer:has(.endOfContent) span:not(.markedContent)', { hasText: words }).first();
    await span.scrollIntoViewIfNeeded();
    const share = await span.evaluate(
      (element, [wanted, atEnd]) => {
        const offset = element.textContent.indexOf(wanted) + (atEnd ? wanted.length - 1 : 0);
        const letter = new Range();
        letter.setStart(element.firstChild, offset);
        letter.setEnd(element.firstChild, offset + 1);
        const [box, whole] = [letter.getBoundingClientRect(), element.getBoundingClientRect()];
        return (box.left + box.width * (atEnd ? 0.8 : 0.2) - whole.left) / whole.width;
      },
      [words, isEnd],
    );
    const { x, y, width, height } = await span.boundingBox();
    return [x + width * share, y + height / 2];
  };
  await reader.evaluate(() => getSelection().removeAllRanges());
  await page.mouse.move(...(await pointAt(first, false)));
  await page.mouse.down();
  await page.mouse.move(...(await pointAt(last, true)), { steps: 6 });
  await page.mouse.up();
}

export async function captureInPdf(page, reader, [first, last], weight = 'green') {
  await page.bringToFront();
  await page.evaluate(() => document.querySelector('argus-toast')?.remove());
  await selectInPdf(reader, first, last);
  await press(page, `capture_${weight}`);
  await expect.poll(() => toastText(page)).toMatch(/Saved as|Changed to/);
}

/** Where the first highlight is. The viewer takes it off for a moment whenever it draws the page anew. */
export async function pdfHighlightBox(reader) {
  let box = null;
  await expect.poll(async () => (box = await reader.locator('.pdf-highlight i').first().boundingBox())).not.toBeNull();
  return box;
}
