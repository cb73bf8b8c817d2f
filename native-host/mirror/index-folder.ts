// The index of a library's whole texts, on disk: `<library>/text-index/<segment>`. Commands write it, several at a time,
// and the host only deletes from it. A file is the length of its header, the header, and the segment. It is written
// under another name first, and can always be made again.
import { randomUUID } from 'node:crypto';
import { mkdir, open, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { nameOfFiledText } from '@/lib/search/listed-texts';
import { DRAFT_SUFFIX, isMissing, moveFile, namesIn, PRIVATE_FILE, PRIVATE_FOLDER } from '../system/files';
import type { RowIndex } from './row-index';

const INDEX_FOLDER = 'text-index';
const MAX_HEADER_BYTES = 16 * 2 ** 20;

const headerSchema = z.object({ names: z.array(z.string()), checksum: z.number() });
const headerIn = (bytes: Buffer): z.infer<typeof headerSchema> => headerSchema.parse(JSON.parse(bytes.toString()));

export const passageIdsOf = (index: RowIndex, filedSourceId: string): string[] =>
  index.referringTo('passages', filedSourceId).map(({ id }) => id);

/** Whether the library still has a text with just these words. */
function isLive(index: RowIndex, name: string): boolean {
  if (index.get('texts', name)?.state === 'live') return true;
  const id = name.slice(0, name.lastIndexOf(' '));
  return index.get('filedSources', id)?.state === 'live' && name === nameOfFiledText(id, passageIdsOf(index, id));
}

export class IndexFolder {
  private readonly path: string;

  constructor(libraryFolder: string) {
    this.path = join(libraryFolder, INDEX_FOLDER);
  }

  ids(): string[] {
    return namesIn(this.path).filter((name) => /^[\da-z]+$/.test(name));
  }

  /** It throws for a file that is damaged. */
  async read(id: string): Promise<ArrayBuffer> {
    const file = await readFile(join(this.path, id));
    const start = 4 + file.readUInt32LE();
    const segment = file.subarray(start);
    if (crc32(segment) !== headerIn(file.subarray(4, start)).checksum) throw new Error('The segment is damaged');
    return new Uint8Array(segment).buffer;
  }

  async save(id: string, segment: Uint8Array, names: string[]): Promise<void> {
    const header = Buffer.from(JSON.stringify({ names, checksum: crc32(segment) }));
    const length = Buffer.alloc(4);
    length.writeUInt32LE(header.length);
    const draft = join(this.path, randomUUID() + DRAFT_SUFFIX);
    try {
      await mkdir(this.path, PRIVATE_FOLDER);
      await writeFile(draft, [length, header, segment], { mode: PRIVATE_FILE });
      await moveFile(draft, join(this.path, id));
    } finally {
      await rm(draft, { force: true });
    }
  }

  delete(name: string): Promise<void> {
    return rm(join(this.path, name), { force: true, recursive: true });
  }

  /** Deletes every file that has words of a text which has gone, or of which that cannot be told. */
  async keepOnlyLive(index: RowIndex): Promise<void> {
    for (const file of namesIn(this.path)) {
      const names = await this.textsIn(file).catch((error: unknown) => (isMissing(error) ? [] : undefined));
      if (file.endsWith(DRAFT_SUFFIX) || !names?.every((name) => isLive(index, name))) await this.delete(file);
    }
  }

  clear(): Promise<void> {
    return this.delete('');
  }

  private async textsIn(file: string): Promise<string[]> {
    const handle = await open(join(this.path, file));
    try {
      const length = (await handle.read(Buffer.alloc(4), 0, 4, 0)).buffer.readUInt32LE();
      const header = Buffer.alloc(Math.min(length, MAX_HEADER_BYTES));
      await handle.read(header, 0, header.length, 4);
      return headerIn(header).names;
    } finally {
      await handle.close();
    }
  }
}
