import { expose } from 'comlink';
import { exportedKeysOf, unexportedCiteKeys } from '@/lib/model/source';
import { now } from '@/lib/model/time';
import { describeDoubtful, isPractice } from '@/lib/sources/standing';
import { pictureOf } from '@/lib/store/queries/images';
import { type Part, privateNotesIn, readPart } from '../store/export-part';
import { type FormatName, formatNamed } from '../write/formats';
import { writeObsidianZip } from '../write/obsidian-zip';

export interface ExportRequest {
  part: Part;
  formatName: FormatName;
  withNotes: boolean;
  withoutEarlierKeys?: boolean;
}

export interface Export {
  text: Blob;
  /** What Download saves: the text, or a zip where Markdown has images. */
  file: Blob;
  extension: string;
  preview: string;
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
}

const PREVIEW_LENGTH = 6000;

/** A rule of thumb across tokenisers. Counting bytes gives other scripts their greater cost. */
const BYTES_PER_TOKEN = 3.5;

export async function writeExport({ part, formatName, withNotes, withoutEarlierKeys }: ExportRequest): Promise<Export> {
  const { write, extension, mimeType, takesNotes, hasCiteKeys, repeatsEntries } = formatNamed(formatName);
  const contents = await readPart(part);
  const options = {
    exportedAt: now(),
    ...(withNotes && takesNotes && { privateNotes: await privateNotesIn(contents) }),
  };
  const sources = contents.sources.map((source) =>
    repeatsEntries && withoutEarlierKeys ? { ...source, formerKeys: [] } : source,
  );
  const written = write({ ...contents, sources }, options);
  const text = new Blob([written], { type: mimeType });

  const regions = formatName === 'markdown' ? contents.captures.filter(({ kind }) => kind === 'region') : [];
  const images = (await Promise.all(regions.map(({ id }) => pictureOf(id)))).flatMap((image) =>
    image?.dataUrl ? { captureId: image.captureId, dataUrl: image.dataUrl } : [],
  );
  const zip = images[0] && new Blob([writeObsidianZip(contents, images, options)], { type: 'application/zip' });
  return {
    text,
    file: zip ?? text,
    extension: zip ? 'zip' : extension,
    preview: written.length > PREVIEW_LENGTH ? `${written.slice(0, PREVIEW_LENGTH)}\n…` : written,
    captures: contents.captures.length,
    sources: contents.sources.filter((source) => !isPractice(source)).length,
    images: images.length,
    tokens: Number((text.size / BYTES_PER_TOKEN).toPrecision(2)),
    doubts: describeDoubtful(contents.sources),
    earlierKeys: repeatsEntries ? contents.sources.flatMap(exportedKeysOf).length : 0,
    newKeys: hasCiteKeys ? unexportedCiteKeys(contents.sources) : [],
  };
}

expose(writeExport);
