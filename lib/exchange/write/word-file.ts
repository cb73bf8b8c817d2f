import {
  Document,
  Footer,
  HeadingLevel,
  ImageRun,
  Packer,
  PageNumber,
  Paragraph,
  type ParagraphChild,
  TextRun,
} from 'docx';
import {
  type Cited,
  type Manuscript,
  type ManuscriptBlock,
  MISSING_IMAGE,
  wordsInLine,
} from '@/lib/argument/board/exports/manuscript';
import { AuthorYear } from './author-year';
import type { ExportedImage, WriteOptions } from './options';
import { oneLine } from './references';
import { readsRightToLeft } from './typeset';
import { allowedInXml, fieldEnd, fieldStart, textRuns, typesetRuns, wordRuns } from './word-runs';
import { COLOURS, INDENT, MANUSCRIPT_STYLES, REMARK_STYLES } from './word-styles';
import { BIBLIOGRAPHY_CODE, ZoteroFields } from './zotero-fields';

const HEADINGS = Object.values(HeadingLevel).filter((name) => name !== HeadingLevel.TITLE);

/** In pixels at 96 to the inch. It fits both A4 and Letter. */
const LARGEST_IMAGE = { width: 540, height: 600 };

const levelAt = (depth: number): number => Math.min(depth, REMARK_STYLES.length - 1);

function imageRun(image: ExportedImage | undefined, description: string): ImageRun | undefined {
  if (!image || image.type === 'image/webp') return undefined;
  const { bytes, type, width, height } = image;
  const scale = Math.min(1, LARGEST_IMAGE.width / width, LARGEST_IMAGE.height / height);
  return new ImageRun({
    type: type === 'image/png' ? 'png' : 'jpg',
    data: bytes,
    transformation: { width: Math.ceil(width * scale), height: Math.ceil(height * scale) },
    altText: { name: 'Image', description: oneLine(allowedInXml(description)) },
  });
}

class WordWriter {
  private readonly plain: AuthorYear;
  private readonly fields: ZoteroFields;

  constructor(
    private readonly manuscript: Manuscript,
    private readonly options: WriteOptions,
  ) {
    this.plain = new AuthorYear(manuscript.works);
    this.fields = new ZoteroFields(options.exportedAt);
  }

  private citation(cited: Cited | undefined): ParagraphChild[] {
    if (!cited) return [];
    const shown = textRuns(this.plain.citation(cited));
    const field = cited.work
      ? [...fieldStart(this.fields.codeOf(cited.work, cited.pages)), ...shown, fieldEnd()]
      : shown;
    return [new TextRun(' '), ...field];
  }

  private paragraphs(block: ManuscriptBlock, index: number): Paragraph[] {
    const remark = (children: ParagraphChild[], depth = 0, look = {}): Paragraph =>
      new Paragraph({ style: REMARK_STYLES[levelAt(depth)]?.id, children, ...look });
    const hint = (text: string): Paragraph => remark(textRuns(text, { italics: true, color: COLOURS.quiet }));
    if (block.kind === 'hint') return [hint(block.text)];
    if (block.kind === 'list')
      return block.items.map((item) => new Paragraph({ bullet: { level: 0 }, children: textRuns(oneLine(item)) }));
    if (block.kind === 'side')
      return [
        new Paragraph({ style: 'SideLabel', children: textRuns(block.text, { color: COLOURS[block.relation] }) }),
      ];

    const { text, cited } = block;
    const depth = block.kind === 'heading' ? 0 : block.depth;
    const bidirectional = readsRightToLeft(text) || undefined;
    const warning = (): Paragraph[] =>
      cited?.notice ? [remark(textRuns(`${cited.notice}.`, { bold: true, color: COLOURS.rebuts }), depth + 1)] : [];
    if (block.kind === 'heading') {
      const children = [...wordRuns(oneLine(wordsInLine(block))), ...this.citation(cited)];
      return [
        new Paragraph({ heading: HEADINGS[block.level - 1] ?? HEADINGS.at(-1), bidirectional, children }),
        ...warning(),
      ];
    }
    if (block.kind === 'quote') {
      // It stays one paragraph, so that its citation belongs to all of it.
      const children = [...wordRuns(text, block.pageWords), ...this.citation(cited)];
      // Word draws one bar beside neighbours whose margins are the same, as if they were one quotation.
      const nudge = this.manuscript.blocks[index + 1]?.kind === 'quote' ? 1 + (index % 2) : 0;
      const indent = depth + nudge > 0 ? { left: (levelAt(depth) + 1) * INDENT, right: INDENT + nudge } : undefined;
      return [new Paragraph({ style: 'Quote', indent, bidirectional, children }), ...warning()];
    }
    const labelled = (label: string, color?: string): ParagraphChild[] => [
      ...textRuns(`${oneLine(label)}:`, { bold: true, color }),
      ...(text ? [new TextRun(' '), ...wordRuns(wordsInLine(block))] : []),
      ...this.citation(cited),
    ];
    if (block.kind === 'remark') {
      const children = labelled(block.label, block.isPrivate ? COLOURS.quiet : undefined);
      return [remark(children, depth, { keepNext: (!text && !cited) || undefined }), ...warning()];
    }
    const image = imageRun(this.options.images?.get(block.captureId), text || (cited?.name ?? ''));
    return [
      image ? new Paragraph({ style: 'Figure', children: [image] }) : hint(MISSING_IMAGE),
      new Paragraph({ style: 'Caption', children: labelled('Image') }),
      ...warning(),
    ];
  }

  private references(): Paragraph[] {
    const { works } = this.plain;
    const entries = works.map((work, index) => {
      const start = index === 0 ? fieldStart(BIBLIOGRAPHY_CODE) : [];
      return new Paragraph({ style: 'Bibliography', children: [...start, ...typesetRuns(this.plain.reference(work))] });
    });
    const heading = new Paragraph({ heading: HeadingLevel.HEADING_1, text: 'References' });
    // As in Zotero's own files, the field ends in a paragraph of its own.
    return works.length > 0 ? [heading, ...entries, new Paragraph({ children: [fieldEnd()] })] : [];
  }

  document(): Document {
    const title = oneLine(allowedInXml(this.manuscript.title));
    const pageNumber = new TextRun({ children: [PageNumber.CURRENT], color: COLOURS.quiet, size: 18 });
    const children = [
      new Paragraph({ heading: HeadingLevel.TITLE, children: textRuns(title) }),
      ...this.manuscript.blocks.flatMap((block, index) => this.paragraphs(block, index)),
      ...this.references(),
    ];
    const footer = new Footer({ children: [new Paragraph({ alignment: 'center', children: [pageNumber] })] });
    return new Document({
      title,
      creator: 'ARGUS',
      lastModifiedBy: 'ARGUS',
      styles: MANUSCRIPT_STYLES,
      sections: [{ footers: { default: footer }, children }],
    });
  }
}

export async function writeWord(manuscript: Manuscript, options: WriteOptions): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await Packer.toArrayBuffer(new WordWriter(manuscript, options).document()));
}
