// Kept files on a disk: `<owner>/files/<SHA-256>`, where only the owner writes. A name proves nothing, since a folder
// service brings files in part and disks decay. So each file is read through once, and again whenever it has changed.
import { createHash, type Hash } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { lstat, open, readdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { KeptFile } from '@/lib/model/copy';
import { FILE_PART_BYTES, MAX_FILE_BYTES } from '@/lib/model/limits';
import type { ListedFile } from '@/lib/protocol/file-calls';
import { Refusal } from '@/lib/text/refusal';
import { DRAFT_NAME, KEPT_FILES, newDraftName } from '../sync/folder-on-disk';
import { type SyncPlace, syncIfPossible, unlessMissing } from '../sync/sync-place';
import { moveFile, PRIVATE_FILE } from '../system/files';

export type FilePlace = Pick<SyncPlace, 'path' | 'use' | 'folderOf' | 'makeFolderOf'>;

/** A folder service adds to the name of a conflicted copy. */
const FILE_NAME = /^([\da-f]{64})(?!.*\.tmp$)/;
const ICLOUD_PLACEHOLDER = /^\.([\da-f]{64}).*\.icloud$/;

/** What one listing reads at most, beyond a first file. The rest pass for whole until a later one has got to them. */
const CHECKED_AT_ONCE = 64 * 2 ** 20;

interface Found {
  hash: string;
  ownerId: string;
  path: string;
  stats: Stats;
  isPlaceholder: boolean;
}

interface Draft {
  path: string;
  hash: string;
  digest: Hash;
  length: number;
}

const stateOf = ({ size, mtimeMs, ctimeMs }: Stats): string => `${size} ${mtimeMs} ${ctimeMs}`;

/** OneDrive, Dropbox and iCloud Drive list a file that is only online with its size, and download it once it is read. */
const isOnlyOnline = ({ size, blocks }: Stats): boolean => blocks === 0 && size > FILE_PART_BYTES / 256;

export class FileFolders {
  /** By path. */
  private readonly verdicts = new Map<string, { state: string; isWhole: boolean }>();
  private listed: Found[] = [];
  private reading: Found | undefined;
  private draft: Draft | undefined;

  constructor(
    readonly place: FilePlace,
    private readonly ownerName: RegExp,
  ) {}

  async list(ownId: string): Promise<ListedFile[]> {
    const found: Found[] = [];
    const names = await this.place.use('read', async () => (await readdir(this.place.path).catch(unlessMissing)) ?? []);
    for (const ownerId of names.filter((name) => this.ownerName.test(name)))
      found.push(...(await this.filesOf(ownerId, ownId)));
    this.listed = found;

    let checked = 0;
    const files: ListedFile[] = [];
    // What changed last is the likeliest to be damaged.
    for (const file of found.toSorted((a, b) => b.stats.ctimeMs - a.stats.ctimeMs)) {
      const { hash, stats, isPlaceholder } = file;
      const isOwn = file.ownerId === ownId;
      let isWhole = this.verdictOn(file);
      if (isWhole === undefined && !isPlaceholder && !isOnlyOnline(stats) && checked < CHECKED_AT_ONCE) {
        checked += stats.size;
        isWhole = await this.check(file);
      }
      const state = isPlaceholder ? 'placeholder' : isWhole === false ? 'damaged' : 'present';
      files.push({ hash, size: stats.size, isOwn, state });
    }
    return files;
  }

  /** Of a file in the last listing. */
  async readPart({ hash, size }: KeptFile, offset: number): Promise<Buffer | undefined> {
    if (offset === 0) {
      this.reading = undefined;
      for (const file of this.listed.filter((each) => each.hash === hash && each.stats.size === size)) {
        if (!this.reading && (this.verdictOn(file) ?? (await this.check(file)))) this.reading = file;
      }
    }
    return this.reading?.hash === hash ? this.bytesAt(this.reading, offset) : undefined;
  }

  /** Gives false once all of the file is there, and is of another hash. */
  writePart(ownId: string, { hash, size }: KeptFile, offset: number, bytes: Buffer): Promise<boolean> {
    return this.place.use('write to', async () => {
      if (offset === 0) {
        await this.dropDraft();
        const path = join(await this.place.makeFolderOf(ownId, KEPT_FILES), newDraftName());
        this.draft = { path, hash, digest: createHash('sha256'), length: 0 };
      }
      const { draft } = this;
      if (draft?.hash !== hash || draft.length !== offset) throw new Refusal('A part of a kept file went missing.');
      draft.digest.update(bytes);
      draft.length += bytes.length;
      try {
        // Each part is flushed, or the last would have to wait for all of them. A draft that has gone is not made anew.
        const flag = offset === 0 ? 'wx' : constants.O_WRONLY | constants.O_APPEND;
        await writeFile(draft.path, bytes, { flag, mode: PRIVATE_FILE, flush: true });
        if (draft.length < size) return true;
        const isWhole = draft.length === size && draft.digest.digest('hex') === hash;
        if (isWhole) await moveFile(draft.path, join(dirname(draft.path), hash));
        await syncIfPossible(dirname(draft.path));
        await this.dropDraft();
        return isWhole;
      } catch (error) {
        await this.dropDraft();
        throw error;
      }
    });
  }

  /** Under whatever names an owner has them. */
  async delete(ownerId: string, hashes: string[]): Promise<void> {
    for (const { hash, path } of await this.filesOf(ownerId)) {
      if (hashes.includes(hash)) await this.place.use('write to', () => rm(path, { force: true }));
    }
  }

  /** It also removes the drafts that a killed host has left in the folder of `ownId`. */
  private filesOf(ownerId: string, ownId?: string): Promise<Found[]> {
    return this.place.use('read', async () => {
      const folder = await this.place.folderOf(ownerId, KEPT_FILES);
      // A folder that cannot be read is as good as empty, and must not keep the others' files away.
      const names = folder ? await readdir(folder).catch(() => []) : [];
      const found: Found[] = [];
      for (const name of names) {
        const path = join(folder as string, name);
        if (ownerId === ownId && DRAFT_NAME.test(name) && path !== this.draft?.path) await rm(path).catch(() => {});
        const [, hash] = FILE_NAME.exec(name) ?? ICLOUD_PLACEHOLDER.exec(name) ?? [];
        if (!hash) continue;
        const stats = await lstat(path).catch(() => undefined);
        if (stats?.isFile()) found.push({ hash, ownerId, path, stats, isPlaceholder: name.startsWith('.') });
      }
      return found;
    });
  }

  private verdictOn({ path, stats }: Found): boolean | undefined {
    const verdict = this.verdicts.get(path);
    return verdict?.state === stateOf(stats) ? verdict.isWhole : undefined;
  }

  private async check(file: Found): Promise<boolean> {
    const digest = createHash('sha256');
    if (file.stats.size > MAX_FILE_BYTES) return false;
    for (let offset = 0; offset < file.stats.size; offset += FILE_PART_BYTES) {
      const bytes = await this.bytesAt(file, offset);
      // It may be readable next time.
      if (!bytes) return false;
      digest.update(bytes);
    }
    const isWhole = digest.digest('hex') === file.hash;
    this.verdicts.set(file.path, { state: stateOf(file.stats), isWhole });
    return isWhole;
  }

  /** Nothing where the file cannot be read now. */
  private bytesAt({ path, stats }: Found, position: number): Promise<Buffer | undefined> {
    return this.place.use('read', async () => {
      try {
        const handle = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
        const buffer = Buffer.alloc(Math.min(FILE_PART_BYTES, stats.size - position));
        const { bytesRead } = await handle.read({ buffer, position }).finally(() => handle.close());
        return bytesRead === buffer.length ? buffer : undefined;
      } catch {
        return undefined;
      }
    });
  }

  private async dropDraft(): Promise<void> {
    if (this.draft) await rm(this.draft.path, { force: true }).catch(() => {});
    this.draft = undefined;
  }
}
