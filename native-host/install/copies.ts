import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { KEY_HELPERS } from '../keys/key-helpers';
import {
  DRAFT_SUFFIX,
  errorCode,
  isLocked,
  moveFileSync,
  namesIn,
  PRIVATE_FILE,
  PRIVATE_FOLDER,
} from '../system/files';
import { BUNDLE_FOLDER, HOME } from '../system/home';
import { launcherFiles } from './launcher';

/** What each path is to hold. Null is for a file that is to go. */
type Files = Map<string, Buffer | null>;

const DRAFT_PREFIX = `install${DRAFT_SUFFIX}-`;
const PROGRAM = 0o700;

/** A virus scanner can hold a new file for up to a minute. One that stays in place was scanned long ago. */
const NEW_FILE_PATIENCE_MS = 70_000;
const OLD_FILE_PATIENCE_MS = 5000;

function filesIn(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries
    .flatMap((entry) => (entry.isFile() ? relative(folder, join(entry.parentPath, entry.name)) : []))
    .sort();
}

/** Equal for two folders with the same files. */
export function folderHashOf(folder: string): string {
  const hash = createHash('sha256');
  for (const name of filesIn(folder)) hash.update(`\0${name}\0`).update(readFileSync(join(folder, name)));
  return hash.digest('hex');
}

function copyOf(from: string, to: string, isWanted = (_name: string): boolean => true): Files {
  const files: Files = new Map(filesIn(to).map((name) => [join(to, name), null]));
  for (const name of filesIn(from).filter(isWanted)) files.set(join(to, name), readFileSync(join(from, name)));
  return files;
}

function holds(path: string, bytes: Buffer): boolean {
  try {
    return readFileSync(path).equals(bytes);
  } catch {
    return false;
  }
}

function removeDrafts(): void {
  for (const name of namesIn(HOME.root).filter((each) => each.startsWith(DRAFT_PREFIX))) {
    try {
      rmSync(join(HOME.root, name), { recursive: true });
    } catch {
      // It holds a program that is still running. The next install removes it.
    }
  }
}

/**
 * All of the files change, or none. A browser may be running the old ones, and Windows neither deletes a running
 * program nor moves its folder. It does move the program itself, so each old file is moved aside for its successor.
 */
function replaceTogether(files: Files): void {
  const changes = [...files].filter(([path, bytes]) => !bytes || !holds(path, bytes));
  mkdirSync(HOME.root, PRIVATE_FOLDER);
  const draft = mkdtempSync(join(HOME.root, DRAFT_PREFIX));
  const inDraft = (index: number, state: string): string => join(draft, `${index}.${state}`);
  const moved: [from: string, to: string][] = [];
  const move = (from: string, to: string): void => {
    moveFileSync(from, to, OLD_FILE_PATIENCE_MS);
    moved.push([from, to]);
  };
  try {
    for (const [index, [, bytes]] of changes.entries()) {
      if (bytes) writeFileSync(inDraft(index, 'written'), bytes, { mode: PRIVATE_FILE });
    }
    // A file that can be moved is one that the scanner has let go of, so the waiting is over before anything changes.
    for (const [index, [, bytes]] of changes.entries()) {
      if (bytes) moveFileSync(inDraft(index, 'written'), inDraft(index, 'new'), NEW_FILE_PATIENCE_MS);
    }
    for (const [index, [path, bytes]] of changes.entries()) {
      mkdirSync(dirname(path), PRIVATE_FOLDER);
      if (existsSync(path)) move(path, inDraft(index, 'old'));
      if (bytes) move(inDraft(index, 'new'), path);
    }
  } catch (error) {
    for (const [from, to] of moved.reverse()) moveFileSync(to, from, NEW_FILE_PATIENCE_MS);
    const cause = isLocked(error) ? `Another program holds ${(error as NodeJS.ErrnoException).path}` : messageOf(error);
    throw new Refusal(`ARGUS was not installed, and what was there is unchanged. ${cause}`, { cause: error });
  } finally {
    removeDrafts();
  }
}

/** In the package, or beside a host that is installed already. */
function builtExtension(browser: 'chrome' | 'firefox'): string | undefined {
  return [`../${browser}-mv3`, `../extension/${browser}`]
    .map((folder) => join(BUNDLE_FOLDER, folder))
    .find((folder) => existsSync(join(folder, 'manifest.json')));
}

/** Virus scanners remove and lock this one file, which only global keys need. One that is installed already stays. */
function copyKeyHelper(name: string): string | undefined {
  const path = join(HOME.host, name);
  try {
    replaceTogether(new Map([[path, readFileSync(join(BUNDLE_FOLDER, name))]]));
    chmodSync(path, PROGRAM);
    return undefined;
  } catch (error) {
    if (existsSync(path)) return undefined;
    const cause = errorCode(error) === 'ENOENT' ? 'is missing' : 'cannot be copied';
    return `${name} ${cause}, perhaps because of a virus scanner. All works but the keys in other applications.`;
  }
}

/** After this, nothing needs the package that the command came from. It gives what the user should be told. */
export function copyIntoHome(): string | undefined {
  const [extension, forFirefox] = [builtExtension('chrome'), builtExtension('firefox')];
  if (!extension) throw new Refusal('The extension is not built. Run "npm run build" first');
  const launchers = launcherFiles();
  const files: Files = new Map([
    ...copyOf(BUNDLE_FOLDER, HOME.host, (name) => !Object.values(KEY_HELPERS).includes(name)),
    ...copyOf(extension, HOME.extension),
    ...(forFirefox ? copyOf(forFirefox, HOME.firefoxExtension) : []),
    ...launchers,
  ]);
  const helper = KEY_HELPERS[process.platform];
  if (helper) files.delete(join(HOME.host, helper));
  replaceTogether(files);
  for (const launcher of launchers.keys()) chmodSync(launcher, PROGRAM);
  return helper && copyKeyHelper(helper);
}
