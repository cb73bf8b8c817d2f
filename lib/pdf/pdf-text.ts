import type { PDFDocumentProxy } from 'pdfjs-dist';
import { findFurniture } from './text/furniture';
import { countWords, LINE_END_HYPHEN, type Vocabulary } from './text/hyphenation';
import type { Line } from './text/lines';
import { layOutPage, type PageLayout } from './text/page-layout';
import { printedNumberOf } from './text/page-number';
import { composePassage, type Passage } from './text/passage';

/** Pages on either side that show what is a running header: two, since left and right pages differ. */
const NEIGHBOURS = 2;
/** Pages on either side whose words judge a hyphen. A fixed reach gives one passage one text, whatever was read before. */
const VOCABULARY_REACH = 10;

function remembered<Value>(work: (page: number) => Promise<Value>): (page: number) => Promise<Value> {
  const results = new Map<number, Promise<Value>>();
  return (page) => {
    if (!results.has(page)) results.set(page, work(page));
    return results.get(page) as Promise<Value>;
  };
}

/** A PDF's text as a reader sees it, worked out page by page as it is asked for. It needs no viewer. */
export class PdfText {
  #labels?: Promise<string[] | null>;

  constructor(readonly document: PDFDocumentProxy) {}

  /** Those of the pages from `first` to `last` that exist. */
  pagesBetween(first: number, last: number): number[] {
    const start = Math.max(1, first);
    return Array.from({ length: Math.min(last, this.document.numPages) - start + 1 }, (_, index) => start + index);
  }

  readonly #read = remembered(async (number) => {
    try {
      const page = await this.document.getPage(number);
      // The viewer's own options, so that the items are the spans of its text layer.
      const content = await page.getTextContent({ includeMarkedContent: true, disableNormalization: true });
      const layout = layOutPage(number, content, page.view);
      return { layout, words: countWords(layout.lines) };
    } catch {
      // One damaged page must not cost a quote from the next.
      return {
        layout: layOutPage(number, { items: [], styles: {}, lang: null }, []),
        words: new Map<string, number>(),
      };
    }
  });

  async #neighbours(page: number): Promise<PageLayout[]> {
    const others = this.pagesBetween(page - NEIGHBOURS, page + NEIGHBOURS).filter((other) => other !== page);
    return (await Promise.all(others.map(this.#read))).map(({ layout }) => layout);
  }

  /** A page's lines in the order of reading, each with its role. */
  readonly layout = remembered(async (page): Promise<PageLayout> => {
    const { layout } = await this.#read(page);
    const furniture = new Set(findFurniture(layout, await this.#neighbours(page)));
    return {
      ...layout,
      lines: layout.lines.map((line) => (furniture.has(line) ? { ...line, role: 'furniture' } : line)),
    };
  });

  /** Reads what a quote from this page will need, one page at a time so that drawing never waits long. */
  async readAround(page: number, isCancelled: () => boolean): Promise<void> {
    const pages = this.pagesBetween(page - VOCABULARY_REACH - NEIGHBOURS, page + VOCABULARY_REACH + NEIGHBOURS);
    for (const next of pages.sort((a, b) => Math.abs(a - page) - Math.abs(b - page))) {
      if (!isCancelled()) await this.#read(next);
    }
  }

  async #vocabularyAround(page: number): Promise<Vocabulary> {
    const pages = await Promise.all(
      this.pagesBetween(page - VOCABULARY_REACH, page + VOCABULARY_REACH).map(this.#read),
    );
    return (word) => pages.reduce((sum, { words }) => sum + (words.get(word) ?? 0), 0);
  }

  async compose(lines: Line[]): Promise<Passage> {
    const pages = [...new Set(lines.map((line) => line.page))];
    const layouts = await Promise.all(pages.map(this.layout));
    const vocabularies = new Map<number, Vocabulary>();
    for (const { page, text } of lines) {
      if (LINE_END_HYPHEN.test(text) && !vocabularies.has(page))
        vocabularies.set(page, await this.#vocabularyAround(page));
    }
    return composePassage(lines, layouts, vocabularies);
  }

  /** The running text of a page, then its figures and notes, without headers and footers. Empty for a scan. */
  async pageText(page: number): Promise<string> {
    const { lines } = await this.layout(page);
    const parts = ['body', 'float', 'footnote'].map((role) => this.compose(lines.filter((line) => line.role === role)));
    return (await Promise.all(parts)).flatMap(({ text }) => text || []).join('\n\n');
  }

  /** What is printed on a page as its number: the file's own label, or else the number in its header or footer. */
  async labelOf(page: number): Promise<string | undefined> {
    this.#labels ??= this.document.getPageLabels().catch(() => null);
    const label = (await this.#labels)?.[page - 1];
    if (label && label !== String(page)) return label;
    const printed = printedNumberOf((await this.#read(page)).layout, await this.#neighbours(page));
    return printed ?? (label || undefined);
  }
}
