import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Refusal } from '@/lib/text/refusal';
import { KEY_HELPERS } from '../keys/key-helpers';
import { DRAFT_SUFFIX, PRIVATE_FILE, PRIVATE_FOLDER } from '../system/files';
import { BUNDLE_FOLDER, HOME } from '../system/home';
import { writeLaunchers } from './launcher';

function filesIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names.filter((name) => statSync(join(folder, name)).isFile()).sort();
}

/** Equal for two folders with the same files. */
export function folderHashOf(folder: string): string {
  const hash = createHash('sha256');
  for (const name of filesIn(folder)) hash.update(`\0${name}\0`).update(readFileSync(join(folder, name)));
  return hash.digest('hex');
}

/** The old copy stays until the new one is whole, and is left alone if it is the same: a browser may be running it. */
function copyFolder(from: string, to: string): void {
  if (folderHashOf(from) === folderHashOf(to)) return;
  const draft = to + DRAFT_SUFFIX;
  rmSync(draft, { recursive: true, force: true });
  for (const name of filesIn(from)) {
    mkdirSync(dirname(join(draft, name)), PRIVATE_FOLDER);
    writeFileSync(join(draft, name), readFileSync(join(from, name)), { mode: PRIVATE_FILE });
  }
  rmSync(to, { recursive: true, force: true });
  renameSync(draft, to);
}

/** In the package, or beside a host that is installed already. */
function builtExtension(browser: 'chrome' | 'firefox'): string | undefined {
  return [`../${browser}-mv3`, `../extension/${browser}`]
    .map((folder) => join(BUNDLE_FOLDER, folder))
    .find((folder) => existsSync(join(folder, 'manifest.json')));
}

/** After this, nothing needs the package that the command came from. */
export function copyIntoHome(): void {
  const [extension, forFirefox] = [builtExtension('chrome'), builtExtension('firefox')];
  if (!extension) throw new Refusal('The extension is not built. Run "npm run build" first');
  copyFolder(BUNDLE_FOLDER, HOME.host);
  for (const helper of Object.values(KEY_HELPERS)) chmodSync(join(HOME.host, helper), 0o700);
  copyFolder(extension, HOME.extension);
  if (forFirefox) copyFolder(forFirefox, HOME.firefoxExtension);
  writeLaunchers();
}
