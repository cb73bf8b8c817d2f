// Reads a Word document as it would be with every tracked change accepted. The XML is first flattened to a row of
// pieces, since a field can begin in one run or paragraph and end in another. Each field is then replaced by what it
// stands for, and the row is cut at its paragraph marks. So begin, the code `ADDIN ZOTERO_ITEM …`, separate,
// "(Oak 2019, 3)", end becomes one citation.
//
// mammoth cannot do this job: it drops the codes of fields and all equations, and does not number paragraphs.
import { isSignature } from '@/lib/text/quotations/blocks';
import type { Script } from '@/lib/text/scripts';
import type { Draft } from '../draft';
import { DraftWriter, type KeyedWork, type ParagraphKind } from './draft-writer';
import { codeOfControl, FieldRecords, isGeneratedList } from './word-fields';
import { childOf, readWordParts, settingOf, type WordParts, type XmlElement } from './word-package';
import { type ParagraphLook, WordStyles } from './word-styles';
import { equationText, inUnicode } from './word-symbols';

type Piece =
  | { kind: 'text'; text: string; script?: Script }
  | { kind: 'code'; text: string }
  | { kind: 'begin' | 'separate' | 'end' }
  | { kind: 'citation'; works: KeyedWork[] }
  /** Words that the user sees, and that are not checked. */
  | { kind: 'unread' }
  | { kind: 'note'; id: string }
  | { kind: 'box'; content: XmlElement }
  | { kind: 'mark'; look: ParagraphLook };

interface Paragraph extends ParagraphLook {
  pieces: Piece[];
}

interface Surroundings {
  paragraphStyle?: string;
  isInTable?: boolean;
}

const CHARACTERS = new Map([
  ...['tab', 'ptab', 'br', 'cr'].map((name) => [name, ' '] as const),
  ['noBreakHyphen', '-'],
]);
/** `rt` is the reading that stands above a word of Japanese. */
const PASSED_OVER = /^(del|moveFrom|rt)$|Pr$/;
/** A quarter of an inch, less what rounding from centimetres takes. */
const QUOTE_INDENT = 280;
/** Word's own limit is 20. */
const MAX_OPEN_FIELDS = 20;

const isDeleted = (properties: XmlElement | undefined): boolean =>
  !!properties?.children.some(({ name }) => name === 'del' || name === 'moveFrom' || name === 'cellDel');

const textOf = (pieces: Piece[]): string => pieces.map((piece) => (piece.kind === 'text' ? piece.text : '')).join('');

const isShown = (piece: Piece): boolean =>
  piece.kind === 'text' ? piece.text.trim() !== '' : /^(citation|note|unread|box)$/.test(piece.kind);

/** A dash and a name, or a citation alone, belongs to the block quotation before it. */
function isAttribution({ pieces }: Paragraph): boolean {
  const text = textOf(pieces).trim();
  return text.length < 200 && (isSignature(text) || /^(\([^()]*\))?\.?$/.test(text));
}

class WordReader {
  private readonly writer = new DraftWriter();
  private readonly fields = new FieldRecords();
  private readonly styles: WordStyles;
  private readonly notes = new Map<string, XmlElement>();

  constructor(private readonly parts: WordParts) {
    this.styles = new WordStyles(parts.styles);
    for (const note of [parts.footnotes, parts.endnotes].flatMap((part) => part?.children ?? [])) {
      this.notes.set(`${note.name}Reference ${note.attributes.id}`, note);
    }
  }

  private flattenRun(run: XmlElement, row: Piece[], around: Surroundings): void {
    const { isHidden, script, font } = this.styles.ofRun(run, around.paragraphStyle);
    const add = (text: string): unknown => row.push({ kind: 'text', text, script });
    for (const child of run.children) {
      const { name, attributes, text } = child;
      const boundary = name === 'fldChar' && attributes.fldCharType;
      if (boundary === 'begin' || boundary === 'separate' || boundary === 'end') row.push({ kind: boundary });
      else if (name === 'instrText') row.push({ kind: 'code', text });
      else if (isHidden) continue;
      else if (name === 't') add(inUnicode(text, font).replaceAll('\u00ad', ''));
      else if (name === 'sym') {
        add(inUnicode(String.fromCharCode(Number.parseInt(attributes.char ?? '', 16) || 0x20), attributes.font));
      } else if (name === 'footnoteReference' || name === 'endnoteReference') {
        row.push({ kind: 'note', id: `${name} ${attributes.id}` });
        if (/^(1|true|on)$/.test(attributes.customMarkFollows ?? '')) return;
      } else if (CHARACTERS.has(name)) add(CHARACTERS.get(name) ?? '');
      else this.flatten(child, row, around);
    }
  }

  private flatten(element: XmlElement, row: Piece[], around: Surroundings): void {
    const { name, children } = element;
    const flattenChildren = (changes?: Surroundings): void => {
      for (const child of children) this.flatten(child, row, changes ? { ...around, ...changes } : around);
    };
    if (PASSED_OVER.test(name) || (/^t[rc]$/.test(name) && isDeleted(childOf(element, `${name}Pr`)))) return;
    if (name === 'r') this.flattenRun(element, row, around);
    else if (name === 'm:oMath') row.push({ kind: 'text', text: equationText(element) });
    else if (name === 'txbxContent') row.push({ kind: 'box', content: element });
    else if (name === 'tbl') flattenChildren({ isInTable: true });
    else if (name === 'p') {
      flattenChildren({ paragraphStyle: settingOf(element, 'pPr', 'pStyle') });
      if (isDeleted(childOf(element, 'pPr', 'rPr'))) return;
      const look = this.styles.ofParagraph(element);
      row.push({ kind: 'mark', look: around.isInTable && look.role === 'prose' ? { ...look, role: 'cell' } : look });
    } else if (name === 'other:AlternateContent') {
      // Each child is the same thing, for another version of Word.
      const { length } = row;
      for (const child of children) if (row.length === length) this.flatten(child, row, around);
    } else if (name === 'fldSimple' || name === 'sdt') {
      if (childOf(element, 'sdtPr', 'showingPlcHdr')) return;
      const code = element.attributes.instr ?? codeOfControl(settingOf(element, 'sdtPr', 'tag'));
      if (code) row.push({ kind: 'begin' }, { kind: 'code', text: code }, { kind: 'separate' });
      flattenChildren();
      if (code) row.push({ kind: 'end' });
    } else flattenChildren();
  }

  /** A field that never ends hides nothing. */
  private withFieldsRead(row: Piece[]): Piece[] {
    const read: Piece[] = [];
    const open: { code: string; start: number; result?: number }[] = [];
    for (const piece of row) {
      const field = open.at(-1);
      if (piece.kind === 'begin') {
        if (open.push({ code: '', start: read.length }) > MAX_OPEN_FIELDS) open.shift();
      } else if (piece.kind === 'code' || piece.kind === 'separate') {
        if (field && piece.kind === 'code') field.code += piece.text;
        else if (field) field.result = read.length;
      } else if (piece.kind !== 'end') read.push(piece);
      else if (field) {
        open.pop();
        const shown = (): string => textOf(read.slice(field.result ?? read.length));
        const works = this.fields.worksIn(field.code, shown);
        if (!works && !isGeneratedList(field.code)) continue;
        for (const each of read.splice(field.start)) {
          if (each.kind === 'mark') read.push(each);
          else if (!works && isShown(each)) read.push({ kind: 'unread' });
        }
        if (works) read.push({ kind: 'citation', works });
      }
    }
    return read;
  }

  /** Those that show anything, since nobody counts an empty one. */
  private paragraphsOf(container: XmlElement): Paragraph[] {
    const row: Piece[] = [];
    for (const child of container.children) this.flatten(child, row, {});
    row.push({ kind: 'mark', look: { role: 'prose', indent: 0 } });
    const paragraphs: Paragraph[] = [];
    let pieces: Piece[] = [];
    for (const piece of this.withFieldsRead(row)) {
      const last = pieces.at(-1);
      if (piece.kind === 'mark') {
        if (pieces.some(isShown)) paragraphs.push({ ...piece.look, pieces });
        pieces = [];
      } else if (piece.kind === 'text' && last?.kind === 'text' && last.script === piece.script) {
        last.text += piece.text;
      } else pieces.push(piece);
    }
    return paragraphs;
  }

  private writeWords({ pieces }: Paragraph): void {
    for (const piece of pieces) {
      if (piece.kind === 'citation') this.writer.citation(piece.works);
      else if (piece.kind === 'note') this.writeNote(piece.id);
      else if (piece.kind === 'text' && piece.script) this.writer.script(piece.text, piece.script);
      else if (piece.kind === 'text') this.writer.text(piece.text);
    }
  }

  private writeNote(id: string): void {
    const note = this.notes.get(id);
    if (!note || this.writer.isInline) return;
    // A note has one mark, and a damaged file must not multiply it.
    this.notes.delete(id);
    this.writer.note(() => {
      for (const paragraph of this.paragraphsOf(note)) {
        if (paragraph.role === 'quote') this.writer.quoted(() => this.writeWords(paragraph));
        else this.writeWords(paragraph);
        this.writer.text(' ');
      }
    });
  }

  /** A text box and a note have the number of the paragraph that they hang on. */
  private writeParagraphs(container: XmlElement, isNumbered: boolean): void {
    const paragraphs = this.paragraphsOf(container);
    const indents = paragraphs.flatMap(({ role, indent }) => (role === 'prose' ? indent : [])).sort((a, b) => a - b);
    // Some documents indent all of their prose.
    const usualIndent = Math.max(0, indents[Math.floor((indents.length - 1) / 4)] ?? 0);
    function kindOf({ role, indent }: Paragraph): ParagraphKind {
      if (role === 'heading' || role === 'quote' || role === 'cell') return role;
      const isSetOff = role === 'perhapsQuote' || (role === 'prose' && indent >= usualIndent + QUOTE_INDENT);
      return isSetOff ? 'indented' : 'prose';
    }
    for (const [index, paragraph] of paragraphs.entries()) {
      if (isNumbered) this.writer.line = index + 1;
      if (paragraph.role === 'references') continue;
      const kind = kindOf(paragraph);
      // Word cannot tell two block quotations in a row from one of two paragraphs, and joining two would bend them.
      this.writer.paragraph(kind, kind === 'quote' && isAttribution(paragraph));
      this.writeWords(paragraph);
      for (const piece of paragraph.pieces) if (piece.kind === 'box') this.writeParagraphs(piece.content, false);
    }
  }

  read(): Draft {
    this.writeParagraphs(this.parts.document, true);
    return { format: 'word', ...this.writer.finish(), records: this.fields.records };
  }
}

export const readWord = (zip: Uint8Array): Draft => new WordReader(readWordParts(zip)).read();
