import { constants } from 'node:fs';
import { type FileHandle, lstat, open, readdir, rm, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { randomPart } from '@/lib/model/ids';
import { MAX_MESSAGE_LENGTH } from '@/lib/protocol/link';
import { COMPUTER_ID, type FileAt, type FolderFile, type SyncFolder } from '@/lib/sync/folder';
import { Refusal } from '@/lib/text/refusal';
import { moveFile, PRIVATE_FILE } from '../system/files';
import { type SyncPlace, syncIfPossible, unlessMissing } from './sync-place';

const MAX_TEXT_BYTES = MAX_MESSAGE_LENGTH / 2;

/** A gzip header whose comment says who wrote the file. Any gunzip reads it. */
const HEADER = Buffer.from('\x1f\x8b\x08\x10\0\0\0\0\0\xffARGUS\0', 'latin1');
const PLAIN_HEADER_BYTES = 10;

export const KEPT_FILES = 'files';
const KEPT_FILE_NAME = /^[\da-f]{64}/;

/** Dropbox, OneDrive and iCloud Drive do not upload a file that is named like this. */
export const DRAFT_NAME = /^~argus-[a-z\d]+\.tmp$/;
export const newDraftName = (): string => `~argus-${randomPart(8)}.tmp`;

/** Leaves out paths, drafts, a folder service's own files and iCloud's placeholders (".NAME.icloud"). */
function isFileName(name: string): boolean {
  return /^[^.~]/.test(name) && !/[\\/\0]|\.tmp$/.test(name);
}

function checked(name: string): string {
  if (!isFileName(name)) throw new Refusal(`"${name}" is not the name of a file in the sync folder`);
  return name;
}

async function filesIn(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true }).catch(unlessMissing)) ?? [];
  const names: string[] = [];
  for (const entry of entries) {
    // Windows lists the files of OneDrive as links, and only lstat tells them from real ones.
    const found = entry.isSymbolicLink() ? await lstat(join(folder, entry.name)).catch(unlessMissing) : entry;
    if (found?.isFile()) names.push(entry.name);
  }
  return names.sort();
}

/** Nothing for a link, a pipe or a file that cannot be read now. */
async function readPlainFile<Result>(
  path: string,
  read: (handle: FileHandle) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    const found = await lstat(path);
    if (!found.isFile() || found.size > MAX_TEXT_BYTES) return undefined;
    const handle = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW);
    return await read(handle).finally(() => handle.close());
  } catch {
    return undefined;
  }
}

async function wasWrittenByArgus(path: string): Promise<boolean> {
  const start = await readPlainFile(path, (handle) => handle.read({ buffer: Buffer.alloc(HEADER.length) }));
  return start?.buffer.equals(HEADER) ?? false;
}

/** Files are `<sync_dir>/<computer id>/<name>`, each the gzip of a text, whose CRC is its checksum. */
export class FolderOnDisk implements SyncFolder {
  private readonly swept = new Set<string>();

  constructor(readonly place: SyncPlace) {}

  list(): Promise<FolderFile[]> {
    return this.place.use('read', async () => {
      const files: FolderFile[] = [];
      for (const [computerId, folder] of await this.computers()) {
        for (const name of (await filesIn(folder)).filter(isFileName)) {
          const found = await lstat(join(folder, name)).catch(unlessMissing);
          if (found) files.push({ computerId, name, size: found.size, changedAt: found.mtimeMs });
        }
      }
      // A drive that went away meanwhile must not look like a folder that was emptied.
      await this.place.requireFolder();
      return files;
    });
  }

  /** Differs once a file has come, gone or been replaced. It costs a few calls, however many files there are. */
  glance(): Promise<string> {
    return this.place.use('read', async () => {
      const seen: unknown[] = [];
      for (const [computerId, folder] of await this.computers()) {
        seen.push(
          computerId,
          (await lstat(folder).catch(unlessMissing))?.mtimeMs,
          await readdir(folder).catch(unlessMissing),
        );
      }
      return JSON.stringify(seen);
    });
  }

  async read({ computerId, name }: FileAt): Promise<string | undefined> {
    const packed = await this.place.use('read', async () => {
      const folder = await this.place.folderOf(computerId);
      return folder === undefined ? undefined : readPlainFile(join(folder, checked(name)), (file) => file.readFile());
    });
    if (!packed?.length) return undefined;
    const text = await promisify(gunzip)(packed, { maxOutputLength: MAX_TEXT_BYTES }).then(String, () => undefined);
    // Escaping makes a character six at the worst, and an answer that the link drops would be waited for in vain.
    const mayNotFit = text !== undefined && text.length * 7 > MAX_MESSAGE_LENGTH;
    return mayNotFit && JSON.stringify(text).length > MAX_MESSAGE_LENGTH * 0.9 ? undefined : text;
  }

  async write({ computerId, name }: FileAt, text: string): Promise<number> {
    checked(name);
    if (Buffer.byteLength(text) > MAX_TEXT_BYTES) throw new Refusal(`${name} is too large for the sync folder.`);
    const packed = Buffer.concat([HEADER, (await promisify(gzip)(text)).subarray(PLAIN_HEADER_BYTES)]);
    await this.place.use('write to', async () => {
      const folder = await this.place.makeFolderOf(computerId);
      if (!this.swept.has(computerId)) await removeDrafts(folder);
      this.swept.add(computerId);
      const draft = join(folder, newDraftName());
      try {
        await writeFile(draft, packed, { flag: 'wx', mode: PRIVATE_FILE, flush: true });
        await moveFile(draft, join(folder, name));
      } catch (error) {
        await rm(draft, { force: true }).catch(() => {});
        throw error;
      }
      await syncIfPossible(folder);
    });
    return packed.length;
  }

  async delete(files: FileAt[]): Promise<void> {
    for (const { computerId, name } of files) {
      await this.place.use('write to', async () => {
        const folder = await this.place.folderOf(computerId);
        const path = folder && join(folder, checked(name));
        if (path && (await lstat(path).catch(unlessMissing))?.isFile()) await rm(path, { force: true });
      });
    }
  }

  /** Each file is a call of its own, so that many of them do not look like a hung drive. */
  async dissolve(computerId: string, heirId: string): Promise<void> {
    if (computerId === heirId) throw new Refusal('A computer cannot be its own heir');
    const step = <Result>(work: () => Promise<Result>): Promise<Result> => this.place.use('write to', work);
    const kept = await step(() => this.place.folderOf(computerId, KEPT_FILES));
    if (kept) {
      for (const name of (await step(() => filesIn(kept))).filter((name) => KEPT_FILE_NAME.test(name))) {
        await step(async () => {
          const heirs = join(await this.place.makeFolderOf(heirId, KEPT_FILES), name);
          // The heir's own copy stays, since the other may have arrived in part.
          if (await lstat(heirs).catch(unlessMissing)) await rm(join(kept, name), { force: true });
          else await moveFile(join(kept, name), heirs).catch(unlessMissing);
        });
      }
      await step(() => removeIfEmpty(kept));
    }
    const folder = await step(() => this.place.folderOf(computerId));
    if (!folder) return;
    for (const name of await step(() => filesIn(folder))) {
      const path = join(folder, name);
      await step(async () => (await wasWrittenByArgus(path)) && rm(path, { force: true }));
    }
    await step(() => removeIfEmpty(folder));
  }

  private async computers(): Promise<Map<string, string>> {
    const folders = new Map<string, string>();
    for (const name of (await readdir(this.place.path)).sort()) {
      const folder = COMPUTER_ID.test(name) && (await this.place.folderOf(name));
      if (folder) folders.set(name, folder);
    }
    return folders;
  }
}

/** A host that was killed while it wrote has left one. */
async function removeDrafts(folder: string): Promise<void> {
  for (const name of await filesIn(folder)) if (DRAFT_NAME.test(name)) await rm(join(folder, name), { force: true });
}

/** A folder with a foreign file in it stays. */
async function removeIfEmpty(folder: string): Promise<void> {
  await removeDrafts(folder);
  await rmdir(folder).catch(() => {});
}
