import { readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pLimit from 'p-limit';
import type { OfferedFolder } from '@/lib/protocol/host-calls';
import { COMPUTER_ID } from '@/lib/sync/folder';
import { Refusal } from '@/lib/text/refusal';
import { resolveFolder } from '../system/config-file';
import { PRIVATE_FILE } from '../system/files';
import { newDraftName } from './folder-on-disk';
import { exists, MissingFolder, type SyncPlace } from './sync-place';

const OWN_FOLDER = 'ARGUS';

const listing = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);
const textIn = (path: string): Promise<string> => readFile(path, 'utf8').catch(() => '');
const holdsLibrary = async (folder: string): Promise<boolean> =>
  (await listing(folder)).some((name) => COMPUTER_ID.test(name));

/** Where each service keeps its folder on Linux, macOS and Windows. Dropbox and Syncthing also say where it has gone. */
async function* servicesFolders(): AsyncGenerator<[service: string, path: string]> {
  const home = homedir();
  const { APPDATA, LOCALAPPDATA, OneDriveConsumer, OneDriveCommercial, XDG_CONFIG_HOME, XDG_STATE_HOME } = process.env;
  const within = (parents: (string | undefined)[], name: string): string[] =>
    parents.flatMap((parent) => (parent ? join(parent, name) : []));

  for (const folder of [join(home, '.dropbox'), ...within([APPDATA, LOCALAPPDATA], 'Dropbox')]) {
    for (const [, path = ''] of (await textIn(join(folder, 'info.json'))).matchAll(
      /"path":\s*("(?:[^"\\]|\\["\\/]|\\u[\da-f]{4})*")/gi,
    ))
      yield ['Dropbox', JSON.parse(path)];
  }
  for (const parent of [join(home, 'Library/CloudStorage'), home]) {
    for (const name of await listing(parent)) {
      const service = /^(Dropbox|OneDrive)($|-| - | \()/.exec(name)?.[1];
      if (service) yield [service, join(parent, name)];
    }
  }
  for (const path of [OneDriveConsumer, OneDriveCommercial]) if (path) yield ['OneDrive', path];
  for (const name of ['Library/Mobile Documents/com~apple~CloudDocs', 'iCloudDrive'])
    yield ['iCloud Drive', join(home, name)];

  const unix = [XDG_STATE_HOME ?? join(home, '.local/state'), XDG_CONFIG_HOME ?? join(home, '.config')];
  for (const folder of [
    ...within(unix, 'syncthing'),
    ...within([join(home, 'Library/Application Support'), LOCALAPPDATA], 'Syncthing'),
  ]) {
    // The entry with no id is the pattern for new folders.
    for (const [, path = ''] of (await textIn(join(folder, 'config.xml'))).matchAll(
      /<folder id="[^"]+"[^>]* path="([^"]+)"/g,
    ))
      yield ['Syncthing', path.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)).replaceAll('&amp;', '&')];
  }
  yield ['Syncthing', join(home, 'Sync')];
}

async function findUsualFolders(): Promise<OfferedFolder[]> {
  const offered = new Map<string, OfferedFolder>();
  for await (const [service, written] of servicesFolders()) {
    const root = resolveFolder(written);
    const found = await stat(root, { bigint: true }).catch(() => undefined);
    // On a Mac, ~/Dropbox is a link to the real folder.
    const identity = found?.ino ? `${found.dev}/${found.ino}` : root;
    if (!found?.isDirectory() || offered.has(identity)) continue;
    const path = (await holdsLibrary(root)) ? root : join(root, OWN_FOLDER);
    offered.set(identity, { service, path, holdsLibrary: await holdsLibrary(path) });
  }
  return [...offered.values()].sort((a, b) => Number(b.holdsLibrary) - Number(a.holdsLibrary));
}

/** One of the drives may hang, and must then hold only one of Node's threads. */
const inTurn = pLimit(1);

export const usualSyncFolders = (): Promise<OfferedFolder[]> => inTurn(findUsualFolders);

/** Takes a path as file managers and terminals copy it: in quotation marks, as a file URL, or with escaped spaces. */
export function readTypedFolder(typed: string): string {
  const unquoted = typed
    .trim()
    .replace(/^["'“‘](.*)["'”’]$/, '$1')
    .trim();
  const unescaped = process.platform === 'win32' ? unquoted : unquoted.replace(/\\(\W)/g, '$1');
  const path = unescaped.startsWith('file:///') ? fileURLToPath(unescaped) : unescaped;
  if (/\p{Cc}/u.test(path) || !(isAbsolute(path) || /^~($|[\\/])/.test(path)))
    throw new Refusal(`Give the folder’s whole path, such as ${join(homedir(), 'Dropbox', OWN_FOLDER)}.`);
  return resolveFolder(path);
}

export function tryWriting(place: SyncPlace): Promise<void> {
  return place.use('write to', async () => {
    const probe = join(place.path, newDraftName());
    const bytes = Buffer.alloc(64 * 1024);
    await writeFile(probe, bytes, { mode: PRIVATE_FILE, flush: true }).finally(() => rm(probe, { force: true }));
  });
}

/** Makes the folder and tries it, and gives the one to sync with: whoever names Dropbox means the library in it. */
export async function prepareFolder(place: SyncPlace): Promise<string> {
  const { path } = place;
  await place.create();
  await tryWriting(place).catch(async (error: unknown) => {
    const isMistyped = error instanceof MissingFolder && !(await exists(dirname(path)));
    throw isMistyped ? new Refusal(`There is no folder ${dirname(path)} on this computer.`) : error;
  });
  const inner = join(path, OWN_FOLDER);
  return place.use('read', async () => (!(await holdsLibrary(path)) && (await holdsLibrary(inner)) ? inner : path));
}
