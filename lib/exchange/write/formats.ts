import { BOARD_FORMATS } from '@/lib/argument/board/exports/board-formats';
import { markdownOfManuscript } from '@/lib/argument/board/exports/outline';
import type { SessionContents } from '@/lib/model/session-contents';
import { Refusal } from '@/lib/text/refusal';
import { writeBibtex } from './bibtex';
import { writeCanvas } from './canvas';
import { writeCslJson } from './csl-json';
import { writeCsv } from './csv';
import { writeMarkdown } from './markdown';
import { writeMatrix } from './matrix';
import { writeModelExport } from './model-export';
import { manuscriptFor, type WriteOptions } from './options';
import { writeRis } from './ris';
import { writeW3c } from './w3c';

export interface Format {
  label: string;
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
  write(contents: SessionContents, options: WriteOptions): string;
}

const writeMarkdownOutline = (contents: SessionContents, options: WriteOptions): string =>
  markdownOfManuscript(manuscriptFor(contents, options), options.imagePaths);

/** Every screen, `GET /export` and `argus export` write through this table, so each gives the same bytes. */
export const FORMATS = {
  json: {
    label: 'JSON for a model',
    purpose: 'Quotes, weights, connections and claims, after instructions that tell a model what they mean.',
    extension: 'json',
    mimeType: 'application/json',
    takesNotes: false,
    hasCiteKeys: true,
    write: writeModelExport,
  },
  markdown: {
    label: 'Markdown',
    purpose: 'Quotes by theme, with links to each passage and Pandoc citations. For Obsidian, or Word through Pandoc.',
    extension: 'md',
    mimeType: 'text/markdown',
    takesNotes: true,
    hasCiteKeys: true,
    cites: true,
    write: writeMarkdown,
  },
  outline: {
    ...BOARD_FORMATS.outline,
    label: 'Markdown outline',
    purpose: 'The outline with Pandoc citations, for Obsidian, Pandoc or a model.',
    takesNotes: true,
    hasCiteKeys: true,
    cites: true,
    write: writeMarkdownOutline,
  },
  bibliography: {
    ...BOARD_FORMATS.bibliography,
    purpose: 'A plain list of the sources, in no citation style.',
    cites: true,
    takesNotes: false,
  },
  csv: {
    label: 'CSV',
    purpose: 'One row for each capture, for Excel, Sheets or R.',
    extension: 'csv',
    mimeType: 'text/csv',
    takesNotes: true,
    hasCiteKeys: true,
    write: writeCsv,
  },
  matrix: {
    label: 'Evidence matrix',
    purpose: 'Sources down and claims across, each cell for, against or both. As CSV, for Excel, Sheets or R.',
    extension: 'csv',
    mimeType: 'text/csv',
    takesNotes: false,
    hasCiteKeys: true,
    write: writeMatrix,
  },
  bibtex: {
    label: 'BibTeX',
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
    purpose: 'The sources with all their details, for Zotero and Pandoc, under the keys that the Markdown cites.',
    extension: 'json',
    mimeType: 'application/vnd.citationstyles.csl+json',
    takesNotes: true,
    hasCiteKeys: true,
    cites: true,
    repeatsEntries: true,
    write: writeCslJson,
  },
  w3c: {
    label: 'W3C Web Annotations',
    purpose: 'Each capture with its place on its page, for other annotation tools.',
    extension: 'jsonld',
    mimeType: 'application/ld+json',
    takesNotes: true,
    hasCiteKeys: true,
    write: writeW3c,
  },
  canvas: {
    label: 'JSON Canvas',
    purpose: 'The board, for Obsidian.',
    extension: 'canvas',
    mimeType: 'application/json',
    takesNotes: true,
    write: writeCanvas,
  },
  mermaid: {
    ...BOARD_FORMATS.mermaid,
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
