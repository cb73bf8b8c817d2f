// Writes the Markdown of a `Draft` for the readers of Word and LaTeX, which say what they meet and on which line. What
// the author typed stays text, and a line of Markdown ends where the file's does. The words `2*3 holds` on line 7 of a
// block quotation become `> 2\*3 holds`, with 7 in `lines`.
import { pandocCitation } from '@/lib/text/markdown-text';
import { ATTRIBUTION } from '@/lib/text/quotations/blocks';
import { type Script, writeScript } from '@/lib/text/scripts';

/** An indented paragraph may be a quotation, so the check reports it only if the library knows its words. */
export type ParagraphKind = 'prose' | 'heading' | 'quote' | 'indented' | 'cell';

/** One work in a citation. */
export interface KeyedWork {
  key: string;
  before?: string;
  /** The place in the work, and any remark. A bare number is a page. */
  after?: string;
  omitsAuthor?: boolean;
}

const MARGINS: Record<ParagraphKind, string> = { prose: '', heading: '# ', quote: '> ', indented: '    ', cell: '| ' };

/** Only what the check would take for markup is escaped, so that most quotations are reported with no backslash. */
const SIGNS = new RegExp(
  [
    /(?<harmless>\[(?!!)[^[\]@^\\*_`<&{]{0,200}\](?![(:]))/,
    /[[\]*`@]|\\(?![\p{L}\p{N} ])|\^(?=\[|$)/u,
    /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
    /<(?=[a-zA-Z/!])|&(?=#?\w{1,8};)|\{(?=[#.])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);
const OPENS_BLOCK = /^(?:[-+>#|~]|\d{1,9}[.)](?!\S))/;

/** So that a line which goes on a paragraph does not start a list, a heading or a quotation. */
export const withoutOpening = (line: string): string =>
  line.replace(OPENS_BLOCK, (opening) => `${opening.slice(0, -1)}\\${opening.at(-1)}`);

const escaped = (text: string): string =>
  text.normalize('NFC').replace(SIGNS, (sign, harmless?: string) => harmless ?? `\\${sign}`);

const PAGE = String.raw`(?:\d+|[ivxlc]+(?![\p{L}.]))`;
const BARE_PAGES = new RegExp(String.raw`^${PAGE}(?<more>\s?[-–,]+\s?${PAGE})?(?=(?:ff?|n\d*)?(?![\p{L}\d]))`, 'u');

function withPageLabel(place: string): string {
  const pages = BARE_PAGES.exec(place);
  return pages ? `${pages.groups?.more ? 'pp.' : 'p.'} ${place}` : place;
}

/** A longer remark is prose, which may hold a quotation of its own. */
const fitsInCitation = (remark: string): boolean => remark.length <= 40 && !/[[\]@\\"“„«‘]/.test(remark);

export class DraftWriter {
  private readonly markdown: string[] = [];
  private readonly lines: number[] = [];
  private kind: ParagraphKind = 'prose';
  /** The line of Markdown so far, and the author's words after it, which are escaped together. */
  private written = '';
  private words = '';
  private writtenLine = 1;
  private gap: 'none' | 'optional' | 'space' = 'none';
  private openMarks = 0;
  private isInNote = false;
  private diverted?: string;
  private lastCharacter = '';
  /** Those that the author typed in this paragraph, as far as one can tell without looking ahead. */
  private typedMarks = 0;

  /** The line or paragraph of the file that is being read. */
  line = 1;

  private endLine(): void {
    const line = this.written + escaped(this.words);
    [this.written, this.words] = ['', ''];
    if (!line) return;
    this.markdown.push(MARGINS[this.kind] + withoutOpening(line));
    this.lines.push(this.writtenLine);
  }

  /** A line can end only where a space is, and not before what would read as the start of a block. */
  private makeRoom(next: string): void {
    const mayBreak = this.gap !== 'none' && this.kind !== 'heading';
    if (mayBreak && this.line !== this.writtenLine && !OPENS_BLOCK.test(next) && !ATTRIBUTION.test(next))
      this.endLine();
    if (!this.written && !this.words) this.writtenLine = this.line;
    else if (this.gap === 'space') this.words += ' ';
    this.gap = 'none';
  }

  private markup(markdown: string): void {
    this.makeRoom(markdown);
    this.written += escaped(this.words) + markdown;
    this.words = '';
  }

  text(text: string): void {
    if (this.diverted !== undefined) {
      this.diverted += text;
      return;
    }
    const words = text.trim().replace(/\s+/g, ' ');
    if (/^\s/.test(text) && this.gap !== 'optional') this.gap = 'space';
    if (!words) return;
    for (const { index } of text.matchAll(/["“”„«»‘]|[’'](?!\p{L})/gu)) {
      const before =
        text[index - 1] ?? (this.gap === 'none' && (this.words || this.written) ? this.lastCharacter : ' ');
      this.typedMarks = Math.max(0, this.typedMarks + (/[\s([—–“„«]/.test(before) ? 1 : -1));
    }
    this.lastCharacter = text.slice(-1);
    // The first word may have to stay on the line before.
    const firstEnd = words.includes(' ') ? words.indexOf(' ') : words.length;
    this.makeRoom(words.slice(0, firstEnd));
    this.words += words.slice(0, firstEnd);
    if (firstEnd < words.length) {
      this.gap = 'space';
      this.makeRoom(words.slice(firstEnd + 1, firstEnd + 20));
      this.words += words.slice(firstEnd + 1);
    }
    if (/\s/.test(text.slice(-1))) this.gap = 'space';
  }

  script(text: string, script: Script): void {
    this.text(text.replace(/\S+/g, (word) => writeScript(word, script, this.lastCharacter)));
  }

  /** Whether a new paragraph would be only a space, as it is in a note or between marks. */
  get isInline(): boolean {
    return this.isInNote || this.openMarks > 0 || this.diverted !== undefined;
  }

  get mayBeInQuotation(): boolean {
    return this.diverted === undefined && (this.kind === 'quote' || this.openMarks + this.typedMarks > 0);
  }

  /** `continues` keeps it in the same block quotation as the paragraph before. */
  paragraph(kind: ParagraphKind, continues = false): void {
    if (this.isInline) {
      this.text(' ');
      return;
    }
    this.endLine();
    const between = continues && kind === 'quote' && this.kind === 'quote' ? '>' : '';
    if (this.markdown.at(-1) === '>') this.markdown[this.markdown.length - 1] = between;
    else if (this.markdown.at(-1)) {
      this.markdown.push(between);
      this.lines.push(this.writtenLine);
    }
    this.kind = kind;
    this.typedMarks = 0;
  }

  /** Gives the words that `write` writes, and keeps them out of the draft. */
  wordsOf(write: () => void): string {
    const outer = this.diverted;
    this.diverted = '';
    write();
    const words = this.diverted.replace(/\s+/g, ' ');
    this.diverted = outer;
    return words;
  }

  quoted(write: () => void): void {
    const [opening, closing] = this.openMarks++ % 2 === 0 ? ['“', '”'] : ['‘', '’'];
    this.text(opening);
    write();
    this.gap = 'none';
    this.text(closing);
    this.openMarks--;
  }

  note(write: () => void): void {
    if (this.diverted !== undefined) return;
    if (this.isInNote) {
      this.text(' ');
      write();
      return;
    }
    const { openMarks } = this;
    this.gap = 'none';
    this.markup('^[');
    Object.assign(this, { isInNote: true, openMarks: 0, gap: 'optional' });
    write();
    Object.assign(this, { isInNote: false, openMarks, gap: 'none' });
    this.markup(']');
  }

  /** `namesAuthor` where the citation is part of the sentence, as in "Oak (2019) found". Gives its line and Markdown. */
  citation(works: KeyedWork[], namesAuthor = false): string | undefined {
    if (this.diverted !== undefined || works.length === 0) return undefined;
    const [leading, trailing]: [string[], string[]] = [[], []];
    const parts = works.map(({ key, before = '', after = '', omitsAuthor }) => {
      const [prefix, suffix] = [before.trim(), withPageLabel(after.replace(/^[\s,:]+/, '').trim())];
      const place = fitsInCitation(suffix) ? suffix : (/^\p{L}{1,6}\. ?\d[\d–-]{0,12}/u.exec(suffix)?.[0] ?? '');
      const isPrefixed = !namesAuthor && fitsInCitation(prefix);
      if (!isPrefixed) leading.push(prefix);
      trailing.push(suffix.slice(place.length));
      const name = (omitsAuthor ? '-' : '') + pandocCitation(key.replace(/[\s[\]{}@]/g, '')).slice(1, -1);
      if (namesAuthor) return place ? `${name} [${place}]` : name;
      return `${isPrefixed && prefix ? `${prefix} ` : ''}${name}${place && `, ${place}`}`.replaceAll(';', ',');
    });
    if (leading.some(Boolean)) this.text(`${leading.join(' ')} `);
    const markdown = namesAuthor ? parts.join(', ') : `[${parts.join('; ')}]`;
    this.markup(markdown);
    const placed = `${this.writtenLine} ${markdown}`;
    this.text(
      trailing
        .filter(Boolean)
        .join(' ')
        .replace(/^[^\s,;:.]/, ' $&'),
    );
    return placed;
  }

  finish(): { markdown: string; lines: number[] } {
    this.endLine();
    return { markdown: this.markdown.join('\n'), lines: this.lines };
  }
}
