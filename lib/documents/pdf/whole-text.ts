// All the words of a PDF, as captures from it would have them. The running text is read on from page to page, and what
// interrupts it comes after. Where page 1 ends "naps im-" over a footnote, and page 2 goes on "proved recall" under its
// header, the text is "naps improved recall", with page 2 beginning at "proved", and then the footnote, on page 1 again.

import type { Locator } from '@/lib/model/locator';
import { APART, MAX_TEXT_LENGTH, type ReadText, type WholeText } from '@/lib/model/whole-text';
import { counted } from '@/lib/text/excerpt';
import { chain } from './drawing/chain';
import type { PdfText } from './pdf-text';
import { locatorOfPages } from './quote';
import { runningLines } from './selected-lines';
import type { Line } from './text/lines';
import { isGarbled } from './text/scripts';

const MAX_PAGES = 5000;
const MAX_MEGABYTES = 200;

/** The meaning of a line's end depends on no more than this many lines on either side. */
const REACH = 6;

export const IS_SCAN = 'It has no extractable text, as with a scan. Run it through OCR, or capture regions of it.';

/** Why a PDF is too much to read from end to end, if it is. */
export function excessOf(bytes: number, pageCount: number): string | undefined {
  if (bytes > MAX_MEGABYTES * 2 ** 20)
    return `It is larger than ${MAX_MEGABYTES} MB, the limit for a PDF's text. Split it first.`;
  if (pageCount > MAX_PAGES)
    return `It has more than ${counted(MAX_PAGES, 'page')}, the limit for a PDF's text. Split it first.`;
}

/** Takes the running lines a page at a time, and writes each once those that follow it are known. */
class RunningText {
  readonly whole: WholeText = { text: '', places: [] };
  private written: Line[] = [];
  private waiting: Line[] = [];
  private page = 0;

  constructor(
    private readonly pdf: PdfText,
    private readonly locators: Map<number, Locator>,
  ) {}

  async add(lines: Line[]): Promise<void> {
    this.waiting = this.waiting.concat(lines);
    if (this.waiting.length > REACH) await this.write(this.waiting.length - REACH);
  }

  /** What is added after this is not read on from what came before. */
  async end(): Promise<void> {
    await this.write(this.waiting.length);
    this.written = [];
  }

  private async write(count: number): Promise<void> {
    const { whole } = this;
    const due = new Set(this.waiting.slice(0, count));
    if (due.size === 0) return;
    const { pieces } = await this.pdf.compose(this.written.concat(this.waiting));
    if (whole.text && this.written.length === 0) whole.text += APART;
    const duePieces = pieces.filter(({ line }) => due.has(line));
    for (const [page, onPage] of Map.groupBy(duePieces, ({ line }) => line.page)) {
      const start = whole.text.length + (onPage[0]?.gap.length ?? 0);
      if (page !== this.page) whole.places.push({ start, locator: this.locators.get(page) as Locator });
      this.page = page;
      whole.text += onPage.map(({ gap, text }) => gap + text.replaceAll(APART, ' ')).join('');
    }
    this.written = [...this.written, ...due].slice(-REACH);
    this.waiting = this.waiting.slice(count);
  }
}

/** A page's running lines, and the groups of its other lines: each float, and then its footnotes. */
async function partsOf(pdf: PdfText, page: number): Promise<{ running: Line[]; apart: Line[][] }> {
  const layouts = await Promise.all(pdf.pagesBetween(page - 1, page + 1).map(pdf.layout));
  const running = new Set(runningLines(layouts.flatMap((layout) => layout.lines)));
  const { lines } = await pdf.layout(page);
  const content = lines.filter(({ role }) => role === 'body' || role === 'float');
  const groups = chain(content, (next, above) => !running.has(next) && !running.has(above));
  return {
    running: lines.filter((line) => running.has(line)),
    apart: [
      ...groups.filter(([first]) => !running.has(first as Line)),
      lines.filter(({ role }) => role === 'footnote'),
    ],
  };
}

/**
 * It has `pdf` forget the pages that it has passed, so that only the caches of pdf.js grow with a book. `beforePage` may
 * make it wait, or throw to cancel.
 */
export async function wholeTextOf(pdf: PdfText, beforePage?: () => Promise<void>): Promise<ReadText> {
  const { numPages } = pdf.document;
  const excess = excessOf(0, numPages);
  if (excess) return { text: '', places: [], problem: excess };

  const locators = new Map<number, Locator>();
  const running = new RunningText(pdf, locators);
  const others: { text: string; locator: Locator }[] = [];
  const problems: string[] = [];
  let [othersLength, garbled, blank] = [0, 0, 0];
  for (const page of pdf.pagesBetween(1, numPages)) {
    await beforePage?.();
    pdf.forgetBehind(page);
    const parts = await partsOf(pdf, page);
    const rough = [parts.running, ...parts.apart].flatMap((lines) => lines.map(({ text }) => text)).join(' ');
    if (running.whole.text.length + othersLength + rough.length > MAX_TEXT_LENGTH * 0.98) {
      problems.push(`Its text is too long to keep whole, and ends before page ${page}.`);
      break;
    }
    if (!rough || isGarbled(rough)) {
      if (rough) garbled++;
      else blank++;
      // The page may be a scan, whose words the sentence before it goes on with.
      await running.end();
    } else {
      const locator = await locatorOfPages(pdf, [page]);
      locators.set(page, locator);
      await running.add(parts.running);
      for (const lines of parts.apart) {
        const { text } = await pdf.compose(lines);
        if (text) others.push({ text: text.replaceAll(APART, ' '), locator });
        othersLength += text.length + 1;
      }
    }
  }
  await running.end();

  const { whole } = running;
  for (const { text, locator } of others) {
    if (whole.text) whole.text += APART;
    whole.places.push({ start: whole.text.length, locator });
    whole.text += text;
  }
  if (garbled > 0) problems.push(`The fonts on ${counted(garbled, 'page')} do not say which letters they print.`);
  // Any book has some blank pages and plates.
  if (blank === numPages) problems.push(IS_SCAN);
  else if (blank > Math.max(1, numPages / 3))
    problems.push(`There is no text on ${counted(blank, 'page')}, as with a scan.`);
  return { ...whole, ...(problems.length > 0 && { problem: problems.join(' ') }) };
}
