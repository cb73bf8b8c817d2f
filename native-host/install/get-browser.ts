import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { devDependencies } from '@/package.json';
import { CHROMIUM_FAMILY, executableOf, isProgram, sandboxOf } from './browsers';
import { installPackages, usablePackageManager } from './system-packages';
import { type Trial, tryBrowser } from './try-browser';

/** Playwright has a folder for each build, and names the program by system and by version. */
const PLAYWRIGHT_PROGRAM =
  /^chromium-\d+[\\/].*[\\/](chrome|chrome\.exe|MacOS[\\/](Chromium|Google Chrome for Testing))$/;

const VERDICTS = { ignores: 'does not load extensions from the command line', fails: 'did not start for a trial' };

/** Ubuntu's package only installs the Snap, which cannot start the host. */
const packagesSnap = (): boolean =>
  existsSync('/etc/os-release') && /^ID="?ubuntu/m.test(readFileSync('/etc/os-release', 'utf8'));

function downloadedIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names
    .filter((name) => PLAYWRIGHT_PROGRAM.test(name))
    .map((name) => join(folder, name))
    .filter(isProgram);
}

/** It needs no administrator. In a clone `npx` finds Playwright there, and elsewhere it fetches it. */
function download(folder: string): void {
  const playwright = `playwright-core@${devDependencies['playwright-core'].replace('^', '')}`;
  const env = { ...process.env, PLAYWRIGHT_BROWSERS_PATH: folder };
  // On Windows `npx` is a batch file, which only a shell can run.
  spawnSync(`npx --yes ${playwright} install chromium --no-shell`, { env, shell: true, stdio: ['ignore', 2, 2] });
}

/**
 * Finds a browser that loads an extension by flag, or else gets one: from the system's packages, or from Playwright into
 * `folder`. If that fails too, it gives the best of those that it tried.
 */
export async function getBrowser(
  folder: string,
  say: (message: string) => void,
): Promise<{ executable: string; trial: Trial } | undefined> {
  const tried = new Map<string, Trial>();
  async function findOneThatLoads(): Promise<boolean> {
    const installed = CHROMIUM_FAMILY.flatMap((browser) => executableOf(browser) ?? []);
    const all = [...installed.filter((path) => !sandboxOf(path)), ...downloadedIn(folder), ...installed];
    for (const executable of all) {
      if (tried.has(executable)) continue;
      const trial = await tryBrowser(executable, folder);
      tried.set(executable, trial);
      if (trial === 'loads') return true;
      say(`${executable} ${VERDICTS[trial]}.`);
    }
    return false;
  }

  let isFound = await findOneThatLoads();
  if (!isFound) say('No browser on this computer can load ARGUS from the command line, so ARGUS gets Chromium.');
  const manager = isFound || packagesSnap() ? undefined : usablePackageManager();
  if (manager) {
    say(`Installing Chromium with ${manager}…`);
    isFound = installPackages(manager, ['chromium']) && (await findOneThatLoads());
  }
  if (!isFound) {
    say(`Downloading Chromium with Playwright into ${folder} (about 200 MB)…`);
    download(folder);
    await findOneThatLoads();
  }
  return (['loads', 'ignores', 'fails'] as const).flatMap((trial) =>
    [...tried].flatMap(([executable, its]) => (its === trial ? { executable, trial } : [])),
  )[0];
}
