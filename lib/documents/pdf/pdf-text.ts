import type { PDFDocumentProxy } from 'pdfjs-dist';
import type { TextContent } from 'pdfjs-dist/types/src/display/api';
import { NO_DRAWING, readDrawing } from './drawing/drawing';
import { asDrawn } from './glyphs/mend-text';
import { readSpecimens, type Specimens, specimenPdf } from './glyphs/specimens';
import { loadDictionary } from './text/dictionary';
import { LINE_END_HYPHEN, type Vocabulary, wordFrequencies } from './text/hyphenation';
import type { Line } from './text/lines';
import { composePassage, type MappedText } from './text/mapped-text';
import { layOutPage, type PageContents, type PageLayout } from './text/page-layout';
import { printedNumberOf } from './text/page-number';

/** For a document that is read and never drawn: pdf.js then gives each glyph's name and outline, and skips the pictures. */
export const READING_OPTIONS = {
  disableFontFace: true,
  fontExtraProperties: true,
  useSystemFonts: false,
  // The glyphs of old TeX fonts are small pictures.
  maxImageSize: 256 ** 2,
};

/** Pages on either side that show what is a running header: two, since left and right pages differ. */
const NEIGHBOURS = 2;
/** Pages on either side whose words judge a hyphen. A fixed reach gives one passage one text, whatever was read before. */
const VOCABULARY_REACH = 10;

/** A PDF's text as a reader sees it, worked out page by page as it is asked for. It needs no viewer. */
export class PdfText {
  #labels?: Promise<string[] | null>;
  #specimens?: Promise<Specimens>;
  readonly #memories: Map<number, unknown>[] = [];

  /** `open` opens another file as this one was opened, with `READING_OPTIONS`. */
  constructor(
    readonly document: PDFDocumentProxy,
    private readonly open: (data: Uint8Array) => Promise<PDFDocumentProxy>,
  ) {}

  /** Those of the pages from `first` to `last` that exist. */
  pagesBetween(first: number, last: number): number[] {
    const start = Math.max(1, first);
    return Array.from({ length: Math.min(last, this.document.numPages) - start + 1 }, (_, index) => start + index);
  }

  #remembered<Value>(work: (page: number) => Promise<Value>): (page: number) => Promise<Value> {
    const results = new Map<number, Promise<Value>>();
    this.#memories.push(results);
    return (page) => {
      if (!results.has(page)) results.set(page, work(page));
      return results.get(page) as Promise<Value>;
    };
  }

  /** Lets go of the earlier pages that reading on from this one does not need. */
  forgetBehind(page: number): void {
    for (const results of this.#memories)
      for (const earlier of results.keys()) if (earlier < page - VOCABULARY_REACH - 2) results.delete(earlier);
  }

  readonly #contents = this.#remembered(async (number): Promise<PageContents> => {
    try {
      const page = await this.document.getPage(number);
      const content = await page.getTextContent({ includeMarkedContent: true, disableNormalization: true });
      return { content, view: page.view };
    } catch {
      // One damaged page must not cost a quote from the next.
      return { content: { items: [], styles: {}, lang: null }, view: [] };
    }
  });

  /** A page by its text alone. That is enough to judge its neighbours by, and a map on it costs nothing. */
  readonly #skim = this.#remembered(async (number) => {
    const layout = layOutPage(number, await this.#contents(number));
    return { layout, words: wordFrequencies(layout.lines) };
  });

  /** A page's lines with no roles but footnotes, and with its glyphs as the file lists them. */
  readonly roughLayout = async (page: number): Promise<PageLayout> => (await this.#skim(page)).layout;

  /** A page with its glyphs as they are drawn, and with what its rules, frames and tags say. */
  readonly read = this.#remembered(async (number): Promise<{ content: TextContent; layout: PageLayout }> => {
    const listed = await this.#contents(number);
    if (listed.content.items.length === 0) return { content: listed.content, layout: layOutPage(number, listed) };
    const page = await this.document.getPage(number);
    const [drawing, structure] = await Promise.all([
      readDrawing(page).catch(() => NO_DRAWING),
      page.getStructTree().catch(() => null),
    ]);
    page.cleanup();
    const content = await asDrawn(
      listed.content,
      drawing.glyphs,
      () => (this.#specimens ??= this.open(specimenPdf()).then(readSpecimens)),
    );
    return {
      content,
      layout: layOutPage(number, { ...listed, content, drawing, structure }, await this.#neighbours(number)),
    };
  });

  async #neighbours(page: number): Promise<PageLayout[]> {
    const others = this.pagesBetween(page - NEIGHBOURS, page + NEIGHBOURS).filter((other) => other !== page);
    return (await Promise.all(others.map(this.#skim))).map(({ layout }) => layout);
  }

  /** A page's lines in the order of reading, each with its role. */
  readonly layout = async (page: number): Promise<PageLayout> => (await this.read(page)).layout;

  /** Reads what a quote from this page will need, one page at a time so that drawing never waits long. */
  async readAround(page: number, isCancelled: () => boolean): Promise<void> {
    const pages = this.pagesBetween(page - VOCABULARY_REACH - 1, page + VOCABULARY_REACH + 1);
    for (const next of pages.sort((a, b) => Math.abs(a - page) - Math.abs(b - page))) {
      if (!isCancelled()) await (Math.abs(next - page) <= 3 ? this.layout(next) : this.#skim(next));
    }
    await loadDictionary();
  }

  async #vocabularyAround(page: number): Promise<Vocabulary> {
    const [lookUp, ...pages] = await Promise.all([
      loadDictionary(),
      ...this.pagesBetween(page - VOCABULARY_REACH, page + VOCABULARY_REACH).map(this.#skim),
    ]);
    return { lookUp, uses: (word) => pages.reduce((sum, { words }) => sum + (words.get(word) ?? 0), 0) };
  }

  async compose(lines: Line[]): Promise<MappedText> {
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

  /**
   * A page as it is cited: the number in its header or footer, or else the file's own label, which is often only a count
   * from 0 or 1. It is empty for a page that has no number among pages that do.
   */
  async labelOf(page: number): Promise<string | undefined> {
    this.#labels ??= this.document.getPageLabels().catch(() => null);
    const label = (await this.#labels)?.[page - 1];
    const printed = printedNumberOf(await this.layout(page), await this.#neighbours(page));
    // A label such as "S3" or "A-1" says more than the digits that were found.
    if (label && /\d/.test(label) && /\D/.test(label) && label.endsWith(printed || ' ')) return label;
    return printed ?? (label === '0' ? '' : label || undefined);
  }
}
