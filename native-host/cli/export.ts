import { randomUUID } from 'node:crypto';
import { access, constants, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, extname, join, resolve } from 'node:path';
import { FORMATS, formatNamed } from '@/lib/exchange/write/formats';
import { exportedKeysOf } from '@/lib/model/source';
import { describeDoubtful, hasRecord } from '@/lib/sources/standing';
import { counted } from '@/lib/text/excerpt';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { noteExportedKeys } from '../mirror/exported-keys';
import { readMirroredImages } from '../mirror/mirrored-images';
import { DRAFT_SUFFIX, errorCode, moveFile } from '../system/files';
import { defineCommand, say } from './command';
import { printResult } from './print';
import { readFromFile, readFromMirror } from './read-session';

const WHY_NOT: Record<string, string> = {
  ENOENT: 'Its folder does not exist',
  ENOTDIR: 'Its folder does not exist',
  EISDIR: 'It is a folder',
  EACCES: 'You may not write there',
  EROFS: 'You may not write there',
  ENOSPC: 'The disk is full',
  EBUSY: 'Another program has it open',
  EPERM: 'Another program has it open, or you may not write there',
};

/** An earlier file stays whole until the new one is. A link is followed, and a pipe or a device is written as it is. */
async function writeOutput(path: string, content: string | Uint8Array): Promise<void> {
  const earlier = await stat(path).catch(() => undefined);
  const target = earlier?.isFile() ? await realpath(path) : path;
  const draft = join(dirname(target), `.argus-${randomUUID()}${DRAFT_SUFFIX}`);
  try {
    if (earlier && !earlier.isFile()) return await writeFile(path, content);
    // Renaming would replace even a file that its owner has protected.
    if (earlier) await access(target, constants.W_OK);
    await writeFile(draft, content, { flag: 'wx', flush: true, mode: earlier?.mode });
    await moveFile(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw new Refusal(`Cannot write ${path}. ${WHY_NOT[errorCode(error) ?? ''] ?? messageOf(error)}`);
  }
}

const realPathOf = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));

export const exportCommand = defineCommand({
  usage: '[--format NAME] [--output FILE] [--library ID] [--session ID] [--from FILE]',
  summary: 'Print a session from the copy on disk, or convert a file. Needs no browser',
  details: `  --format NAME  ${Object.keys(FORMATS).join(', ')}. By default, json
  --output FILE  Write this file, and print nothing. docx needs it. A .zip holds latex, outline or markdown with images
  --library ID   By default, the library that was written last
  --session ID   A session's id or name. By default, the active one
  --from FILE    Convert this file instead: session JSON, Hypothesis or W3C annotations, CSV, BibTeX, RIS or CSL-JSON`,
  options: {
    format: { type: 'string' },
    output: { type: 'string' },
    library: { type: 'string' },
    session: { type: 'string' },
    from: { type: 'string' },
  },
  async run({ format: formatName = 'json', from, output, ...choice }) {
    const format = formatNamed(formatName);
    if (from !== undefined && (choice.library || choice.session)) {
      throw new Refusal('--from reads a file, so it takes neither --library nor --session');
    }
    if (output === '') throw new Refusal('--output needs the name of a file');
    if (format.isBinary && !output)
      throw new Refusal(`A ${format.label} file cannot be printed. Add --output FILE.${format.extension}`);
    const extension = extname(output ?? '').toLowerCase();
    if (extension === '.docx' && format !== FORMATS.docx)
      throw new Refusal(`Word could not open ${formatName} under that name. Use --format docx`);
    const isZip = extension === '.zip';
    if (isZip && !format.zip) throw new Refusal(`${formatName} makes no zip. Name the file .${format.extension}`);
    if (from !== undefined && output && (await realPathOf(from)) === (await realPathOf(output)))
      throw new Refusal('--output would replace the file that --from reads. Choose another name');
    const {
      contents,
      libraryId = undefined,
      log = undefined,
    } = from === undefined ? await readFromMirror(choice) : { contents: await readFromFile(from) };
    const images = log && (isZip || format.isBinary) ? await readMirroredImages(log, contents.captures) : undefined;
    const written = await ((isZip && format.zip) || format.write)(contents, {
      exportedAt: new Date().toISOString(),
      images,
    });
    if (output) await writeOutput(output, written);
    else printResult(written, { isJson: /^(json|canvas)/.test(format.extension) });
    if (libraryId && format.hasCiteKeys) noteExportedKeys(libraryId, contents.sources);
    const doubts = format.cites && describeDoubtful(contents.sources);
    if (doubts) say(`Of ${counted(contents.sources.filter(hasRecord).length, 'source')}: ${doubts}`);
    const earlierKeys = format.repeatsEntries ? contents.sources.flatMap(exportedKeysOf) : [];
    if (earlierKeys.length > 0)
      say(`${counted(earlierKeys.length, 'entry is', 'entries are')} repeated under an earlier cite key`);
  },
});
