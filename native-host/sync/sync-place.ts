import { access, lstat, mkdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import pLimit from 'p-limit';
import { COMPUTER_ID } from '@/lib/sync/folder';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { errorCode, isMissing, PRIVATE_FOLDER, syncFolder } from '../system/files';
import { HOME } from '../system/home';

/** A folder service may have to download a file before it can be read. */
const PATIENCE_MS = 20_000;

/** Chromium keeps the first in its data folder, and Firefox the second in a profile. */
const PROFILE_MARKS = ['Local State', 'compatibility.ini'];

/** Why the folder as a whole cannot be used. The message is both sentences. */
export class FolderFault extends Refusal {
  constructor(
    readonly fault: string,
    readonly remedy: string,
  ) {
    super(`${fault} ${remedy}`);
  }
}

export class MissingFolder extends FolderFault {}

/** A handler for `catch` that lets only a missing file pass. */
export function unlessMissing(error: unknown): undefined {
  if (!isMissing(error)) throw error;
}

export async function exists(path: string): Promise<boolean> {
  return access(path).then(
    () => true,
    () => false,
  );
}

/** With its links resolved, as far as it exists. */
async function realPathOf(path: string): Promise<string> {
  if (path === dirname(path)) return path;
  return realpath(path).catch(async () => join(await realPathOf(dirname(path)), basename(path)));
}

function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

async function isInProfile(path: string): Promise<boolean> {
  for (const mark of PROFILE_MARKS) if (await exists(join(path, mark))) return true;
  return path !== dirname(path) && isInProfile(dirname(path));
}

/**
 * The place that `sync_dir` names, on a drive that may be slow, gone or hung. Node has four threads for all work on
 * files, and a hung call keeps its thread. So calls here take turns, which leaves the others to the mirror.
 */
export class SyncPlace {
  private readonly inTurn = pLimit(1);
  private isOverdue = false;
  private isAllowed = false;

  constructor(
    readonly path: string,
    private readonly mirrorFolder: string,
  ) {}

  /** Node cannot exit in the ordinary way while a call hangs. */
  get isBusy(): boolean {
    return this.inTurn.activeCount > 0;
  }

  /** Makes the folder, but never its parent, whose absence means that the drive or the folder service is not there. */
  create(): Promise<void> {
    return this.attempt('write to', async () => {
      this.isAllowed = false;
      await this.refuseOwnFolders();
      if (!(await exists(this.path)) && (await exists(dirname(this.path)))) await makeFolder(this.path);
    });
  }

  /** Runs some brief work once the folder is known to be usable. Any failure becomes a `FolderFault`. */
  use<Result>(verb: 'read' | 'write to', work: () => Promise<Result>): Promise<Result> {
    return this.attempt(verb, async () => {
      await this.refuseOwnFolders();
      await this.requireFolder();
      return work();
    });
  }

  /** The path of a computer's folder, or of one inside it. Nothing where that is missing, or is a link or a file. */
  async folderOf(computerId: string, ...inner: string[]): Promise<string | undefined> {
    let folder = this.path;
    for (const name of [checked(computerId), ...inner]) {
      folder = join(folder, name);
      if (!(await lstat(folder).catch(unlessMissing))?.isDirectory()) return undefined;
    }
    return folder;
  }

  /** The same path, made where it is missing. */
  async makeFolderOf(computerId: string, ...inner: string[]): Promise<string> {
    let folder = this.path;
    for (const name of [checked(computerId), ...inner]) {
      folder = join(folder, name);
      const found = await lstat(folder).catch(unlessMissing);
      if (!found) await makeFolder(folder);
      else if (!found.isDirectory()) throw new FolderFault(`${folder} is not a folder.`, 'Move it out of the way.');
    }
    return folder;
  }

  async requireFolder(): Promise<void> {
    const found = await stat(this.path).catch(unlessMissing);
    if (!found) {
      const remedy = 'Connect its drive or start the folder service, or choose another folder.';
      throw new MissingFolder(`The sync folder ${this.path} is missing.`, remedy);
    }
    if (!found.isDirectory()) throw new FolderFault(`${this.path} is not a folder.`, 'Choose a folder for sync.');
  }

  private async refuseOwnFolders(): Promise<void> {
    if (this.isAllowed) return;
    const path = await realPathOf(this.path);
    const refuse = (what: string): FolderFault =>
      new FolderFault(`The sync folder ${this.path} is inside ${what}.`, 'Choose a folder outside it.');
    if (isWithin(path, await realPathOf(this.mirrorFolder))) throw refuse("ARGUS's copy on disk");
    if (isWithin(path, await realPathOf(HOME.profile)) || (await isInProfile(path))) throw refuse('a browser profile');
    this.isAllowed = true;
  }

  private attempt<Result>(verb: 'read' | 'write to', work: () => Promise<Result>): Promise<Result> {
    const silence = (): FolderFault =>
      new FolderFault(`The sync folder ${this.path} does not answer.`, 'Check its drive or its network connection.');
    if (this.isOverdue) return Promise.reject(silence());
    return new Promise((resolve, reject) => {
      let wasGivenUp = false;
      const timer = setTimeout(() => {
        wasGivenUp = true;
        this.isOverdue = true;
        reject(silence());
      }, PATIENCE_MS);
      void this.inTurn(async () => {
        if (!wasGivenUp) await work().then(resolve, (error: unknown) => reject(this.faultOf(verb, error)));
        clearTimeout(timer);
        this.isOverdue = false;
      });
    });
  }

  private faultOf(verb: 'read' | 'write to', error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    const code = errorCode(error) ?? messageOf(error);
    if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code)) {
      return new FolderFault(`The disk with the sync folder ${this.path} is full.`, 'Free some space.');
    }
    if (verb === 'write to' && ['EROFS', 'EACCES', 'EPERM'].includes(code)) {
      return new FolderFault(`The sync folder ${this.path} is read-only.`, 'Make it writable, or choose another.');
    }
    const remedy = 'Check its drive, and that you may open all that is in it.';
    return new FolderFault(`ARGUS cannot ${verb} the sync folder ${this.path} (${code}).`, remedy);
  }
}

function checked(computerId: string): string {
  if (!COMPUTER_ID.test(computerId)) throw new Refusal(`"${computerId}" is not the id of a computer`);
  return computerId;
}

async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { mode: PRIVATE_FOLDER.mode }).catch((error: unknown) => {
    if (errorCode(error) !== 'EEXIST') throw error;
  });
  await syncIfPossible(dirname(path));
}

/** Some network drives cannot sync a folder, which is no reason to refuse them. */
export function syncIfPossible(folder: string): Promise<void> {
  return syncFolder(folder).catch(() => {});
}
