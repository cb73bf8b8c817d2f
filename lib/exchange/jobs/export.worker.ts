import { expose } from 'comlink';
import { type Manuscript, type ManuscriptBlock, manuscriptOf } from '@/lib/argument/board/exports/manuscript';
import { outlineOf } from '@/lib/argument/board/outline';
import { planOfSession } from '@/lib/argument/board/reconcile';
import type { SessionContents } from '@/lib/model/session-contents';
import { exportedKeysOf, unexportedCiteKeys } from '@/lib/model/source';
import { now } from '@/lib/model/time';
import { describeDoubtful, isPractice } from '@/lib/sources/standing';
import { pictureOf } from '@/lib/store/queries/images';
import { type Part, privateNotesIn, readPart } from '../store/export-part';
import { AuthorYear } from '../write/author-year';
import { type FormatName, formatNamed } from '../write/formats';
import { type ExportedImage, exportedImage, noteLookup, type WriteOptions } from '../write/options';

export interface ExportRequest {
  part: Part;
  formatName: FormatName;
  withNotes: boolean;
  withoutEarlierKeys?: boolean;
  withoutUnfiled?: boolean;
}

/** The start of a Word file, each block with its citation as that shows it. */
export interface PagePreview {
  title: string;
  blocks: (ManuscriptBlock & { citation?: string })[];
  isCut: boolean;
}

export interface Export {
  /** What Copy gives. A Word file has none. */
  text?: Blob;
  /** What Download saves, which can be a zip. */
  file: Blob;
  extension: string;
  preview: string | PagePreview;
  captures: number;
  sources: number;
  images: number;
  tokens: number;
  /** Such as "2 unconfirmed, 1 incomplete", of the sources. */
  doubts: string;
  /** How many entries the format repeats under an earlier key, or would. */
  earlierKeys: number;
  /** The cite keys that have not left ARGUS before. */
  newKeys: string[];
  /** Of the outline: how many claims it has, and how much stands under none, whether or not that goes out. */
  outline?: { claims: number; unfiled: number };
  /** The captures in it that have a private note, whether or not that goes out. */
  notedIds: string[];
}

const PREVIEW_LENGTH = 6000;
const PREVIEW_BLOCKS = 80;

/** A rule of thumb across tokenisers. Counting bytes gives other scripts their greater cost. */
const BYTES_PER_TOKEN = 3.5;

function pageOf({ title, blocks, works }: Manuscript): PagePreview {
  const plain = new AuthorYear(works);
  const first = blocks.slice(0, PREVIEW_BLOCKS).map((block) => ({
    ...block,
    citation: 'cited' in block && block.cited ? plain.citation(block.cited) : undefined,
  }));
  return { title, blocks: first, isCut: blocks.length > first.length };
}

async function imagesOf(captures: SessionContents['captures']): Promise<Map<string, ExportedImage>> {
  const images = new Map<string, ExportedImage>();
  for (const { id } of captures.filter(({ kind }) => kind === 'region')) {
    const row = await pictureOf(id);
    const image = row && exportedImage(row);
    if (image) images.set(id, image);
  }
  return images;
}

/** What an export holds of a session. */
interface Held extends Pick<SessionContents, 'captures' | 'sources'>, Pick<Export, 'outline'> {
  manuscript?: Manuscript;
}

function outlined(contents: SessionContents, options: WriteOptions): Held {
  const outline = outlineOf(planOfSession(contents));
  const manuscript = manuscriptOf(outline, { noteOn: noteLookup(options), withoutUnfiled: options.withoutUnfiled });
  const claims = [...outline.claims.values()].filter(({ number }) => number).length;
  return {
    manuscript,
    captures: contents.captures.filter(({ id }) => manuscript.cardIds.has(id)),
    sources: manuscript.works.map(({ source }) => source),
    outline: { claims, unfiled: outline.unfiled.length },
  };
}

export async function writeExport(request: ExportRequest): Promise<Export> {
  const { part, formatName, withNotes, withoutEarlierKeys, withoutUnfiled } = request;
  const format = formatNamed(formatName);
  const contents = await readPart(part);
  const notes = format.takesNotes ? await privateNotesIn(contents) : undefined;
  const options: WriteOptions = { exportedAt: now(), withoutUnfiled, privateNotes: withNotes ? notes : undefined };
  const { captures, sources, outline, manuscript }: Held =
    format.group === 'Manuscript' ? outlined(contents, options) : contents;
  const images = format.zip || format.isBinary ? await imagesOf(captures) : undefined;

  const withKeys = contents.sources.map((source) =>
    format.repeatsEntries && withoutEarlierKeys ? { ...source, formerKeys: [] } : source,
  );
  const written = await format.write({ ...contents, sources: withKeys }, { ...options, images });
  const whole = new Blob([written], { type: format.mimeType });
  const zip = format.isProject || images?.size ? format.zip?.(contents, { ...options, images }) : undefined;
  // A preamble says nothing of what the document holds.
  const text =
    typeof written === 'string' ? written.slice(format.isProject ? written.indexOf('\n\\title{') + 1 : 0) : '';
  const notedIds = new Set(notes?.map(({ captureId }) => captureId));
  return {
    text: format.isBinary ? undefined : whole,
    file: zip ? new Blob([zip], { type: 'application/zip' }) : whole,
    extension: zip ? 'zip' : format.extension,
    preview:
      format.isBinary && manuscript
        ? pageOf(manuscript)
        : text.length > PREVIEW_LENGTH
          ? `${text.slice(0, PREVIEW_LENGTH)}\n…`
          : text,
    captures: captures.length,
    sources: sources.filter((source) => !isPractice(source)).length,
    images: images?.size ?? 0,
    tokens: Number((whole.size / BYTES_PER_TOKEN).toPrecision(2)),
    doubts: describeDoubtful(sources),
    earlierKeys: format.repeatsEntries ? contents.sources.flatMap(exportedKeysOf).length : 0,
    newKeys: format.hasCiteKeys ? unexportedCiteKeys(contents.sources) : [],
    outline,
    notedIds: captures.flatMap(({ id }) => (notedIds.has(id) ? id : [])),
  };
}

expose(writeExport);
