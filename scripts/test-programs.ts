import { delimiter } from 'node:path';
import { getBrowser } from '@/native-host/install/get-browser';
import { installPackages, usablePackageManager } from '@/native-host/install/system-packages';
import { FETCHED, NEEDS } from '../tests/support/programs';
import { unpackFromCondaForge } from './conda-forge';

type Need = keyof typeof NEEDS;

/** Installs from the system's packages what is lacking, where this user may. It gives why not, if it did not try. */
export function installNeeds(needs: Need[]): string | undefined {
  const lacking = needs.filter((key) => NEEDS[key].packages && !NEEDS[key].isMet());
  if (lacking.length === 0) return undefined;
  const manager = usablePackageManager();
  if (!manager) return 'installing takes Linux, a known package manager, and root or sudo with no password';
  const lists = lacking.map((key) => NEEDS[key].packages[manager] ?? NEEDS[key].packages.others ?? []);
  console.error(`Installing ${lists.flat().join(', ')} with ${manager}…`);
  // One name that this system does not know must not keep the others out.
  if (!installPackages(manager, lists.flat()) && lists.length > 1)
    for (const names of lists) installPackages(manager, names);
  return undefined;
}

/** Gets what `npm test` drives. It gives the browser for the tests, and why anything may still be lacking. */
export async function getTestPrograms(): Promise<{ browser?: string; obstacles: string[] }> {
  const obstacles = [installNeeds(['firefox', 'pandoc', 'syncthing', 'display', 'desktop', 'fonts'])];
  if (!NEEDS.recentPandoc.isMet()) obstacles.push(unpackFromCondaForge('pandoc=3', FETCHED.pandoc));
  // It also serves where the system has no Pandoc.
  process.env.PATH += delimiter + FETCHED.pandocPrograms;

  const { ARGUS_BROWSER } = process.env;
  const found = ARGUS_BROWSER ? undefined : await getBrowser(FETCHED.browsers, console.error);
  const browser = ARGUS_BROWSER || (found?.trial === 'loads' ? found.executable : undefined);
  return { browser, obstacles: obstacles.filter((obstacle) => obstacle !== undefined) };
}
