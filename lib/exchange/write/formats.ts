import { BOARD_FORMATS } from '@/lib/argument/board/exports/board-formats';
import { markdownOfManuscript } from '@/lib/argument/board/exports/outline';
import type { SessionContents } from '@/lib/model/session-contents';
import { Refusal } from '@/lib/text/refusal';
import { writeBibtex } from './bibtex';
import { writeCanvas } from './canvas';
import { writeCslJson } from './csl-json';
import { writeCsv } from './csv';
import { overleafFiles, writeLatex } from './latex';
import { writeMarkdown } from './markdown';
import { writeMatrix } from './matrix';
import { writeModelExport } from './model-export';
import { manuscriptFor, type WriteOptions } from './options';
import { writeRis } from './ris';
import { writeW3c } from './w3c';
import { obsidianZipOf, zipOf } from './zip';

export interface Format {
  label: string;
  /** The formats of a manuscript all hold the outline. */
  group: 'Manuscript' | 'Tables' | 'References' | 'Other tools';
  purpose: string;
  extension: string;
  mimeType: string;
  /** Whether it has a place for private notes. */
  takesNotes: boolean;
  hasCiteKeys?: true;
  /** It goes into a manuscript, so the command line warns of records that may be wrong. */
  cites?: true;
  /** It repeats a work's entry under each earlier key that a draft may cite. */
  repeatsEntries?: true;
  /** It is no text, and holds its images itself. */
  isBinary?: true;
  /** The dialog gives its zip even where there is no image. */
  isProject?: true;
  write(contents: SessionContents, options: WriteOptions): string | Promise<Uint8Array<ArrayBuffer>>;
  /** With its images and its bibliography. */
  zip?(contents: SessionContents, options: WriteOptions): Uint8Array<ArrayBuffer>;
}

const writeMarkdownOutline = (contents: SessionContents, options: WriteOptions): string =>
  markdownOfManuscript(manuscriptFor(contents, options), options.imagePaths);

/** Every screen, `GET /export` and `argus export` write through this table, so each gives the same bytes. */
export const FORMATS = {
  docx: {
    label: 'Word',
    group: 'Manuscript',
    purpose: 'The outline, with its images and references. Zotero can set its citations in any style.',
    extension: 'docx',
    mimeType: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
    takesNotes: true,
    hasCiteKeys: true,
    cites: true,
    isBinary: true,
    // Its library is larger than all the other writers together.
    write: async (contents, options) =>
      (await import('./word-file')).writeWord(manuscriptFor(contents, options), options),
  },
  latex: {
    label: 'LaTeX',
    group: 'Manuscript',
    purpose: 'The outline as a project for Overleaf, which cites by the keys of the BibTeX export.',
    extension: 'tex',
    mimeType: 'application/x-tex',
    takesNotes: true,
    hasCiteKeys: true,
    cites: true,
    isProject: true,
    write: writeLatex,
    zip: zipOf(overleafFiles),
  },
  outline: {
    ...BOARD_FORMATS.outline,
    label: 'Markdown outline',
    group: 'Manuscript',
    purpose: 'The outline with Pandoc citations, for Obsidian, Pandoc or a model.',
    takesNotes: true,
    hasCiteKeys: true,
    cites: true,
    write: writeMarkdownOutline,
    zip: obsidianZipOf(writeMarkdownOutline),
  },
  matrix: {
    label: 'Evidence matrix',
    group: 'Tables',
    purpose: 'Sources down and claims across, each cell for, against or both. As CSV, for Excel, Sheets or R.',
    extension: 'csv',
    mimeType: 'text/csv',
    takesNotes: false,
    hasCiteKeys: true,
    write: writeMatrix,
  },
  csv: {
    label: 'CSV',
    group: 'Tables',
    purpose: 'One row for each capture, for Excel, Sheets or R.',
    extension: 'csv',
    mimeType: 'text/csv',
    takesNotes: true,
    hasCiteKeys: true,
    write: writeCsv,
  },
  bibtex: {
    label: 'BibTeX',
    group: 'References',
    purpose: 'The sources, for LaTeX and Pandoc, under the keys that the Markdown cites.',
    extension: 'bib',
    mimeType: 'application/x-bibtex',
    takesNotes: true,
    hasCiteKeys: true,
    cites: true,
    repeatsEntries: true,
    write: writeBibtex,
  },
  ris: {
    label: 'RIS',
    group: 'References',
    purpose: 'The sources, for Zotero, Mendeley and EndNote.',
    extension: 'ris',
    mimeType: 'application/x-research-info-systems',
    takesNotes: true,
    hasCiteKeys: true,
    cites: true,
    repeatsEntries: true,
    write: writeRis,
  },
  'csl-json': {
    label: 'CSL-JSON',
    group: 'References',
    purpose: 'The sources with all their details, for Zotero and Pandoc, under the keys that the Markdown cites.',
    extension: 'json',
    mimeType: 'application/vnd.citationstyles.csl+json',
    takesNotes: true,
    hasCiteKeys: true,
    cites: true,
    repeatsEntries: true,
    write: writeCslJson,
  },
  bibliography: {
    ...BOARD_FORMATS.bibliography,
    group: 'References',
    purpose: 'A plain list of the sources, in no citation style.',
    cites: true,
    takesNotes: false,
  },
  json: {
    label: 'JSON for a model',
    group: 'Other tools',
    purpose: 'Quotes, weights, connections and claims, after instructions that tell a model what they mean.',
    extension: 'json',
    mimeType: 'application/json',
    takesNotes: false,
    hasCiteKeys: true,
    write: writeModelExport,
  },
  markdown: {
    label: 'Markdown by theme',
    group: 'Other tools',
    purpose: 'Quotes by theme, with links to each passage and Pandoc citations. For Obsidian, or Word through Pandoc.',
    extension: 'md',
    mimeType: 'text/markdown',
    takesNotes: true,
    hasCiteKeys: true,
    cites: true,
    write: writeMarkdown,
    zip: obsidianZipOf(writeMarkdown),
  },
  w3c: {
    label: 'W3C Web Annotations',
    group: 'Other tools',
    purpose: 'Each capture with its place on its page, for other annotation tools.',
    extension: 'jsonld',
    mimeType: 'application/ld+json',
    takesNotes: true,
    hasCiteKeys: true,
    write: writeW3c,
  },
  canvas: {
    label: 'JSON Canvas',
    group: 'Other tools',
    purpose: 'The board, for Obsidian.',
    extension: 'canvas',
    mimeType: 'application/json',
    takesNotes: true,
    write: writeCanvas,
  },
  mermaid: {
    ...BOARD_FORMATS.mermaid,
    group: 'Other tools',
    purpose: 'The board as a diagram in text, for GitHub, Notion and Obsidian.',
    takesNotes: false,
  },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;

export function formatNamed(name: string): Format {
  const format = Object.entries(FORMATS).find(([known]) => known === name.toLowerCase())?.[1];
  if (!format) throw new Refusal(`"${name}" is not a format. Choose from: ${Object.keys(FORMATS).join(', ')}`);
  return format;
}
