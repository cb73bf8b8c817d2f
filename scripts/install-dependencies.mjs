// Runs before anything is installed, so it is plain JavaScript on Node's own modules.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const readPackages = (lockfile) => JSON.parse(readFileSync(lockfile, 'utf8')).packages;

function isInstalled() {
  if (!existsSync('node_modules/.package-lock.json')) return false;
  const installed = readPackages('node_modules/.package-lock.json');
  return Object.entries(readPackages('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

const [major, minor] = process.versions.node.split('.').map(Number);
// These are the versions that Vite runs on.
if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22)) {
  console.error(
    `ARGUS needs Node 22.12 or later (or 20 from 20.19), and this is ${process.versions.node}. Get it from https://nodejs.org`,
  );
  process.exit(1);
}

if (!isInstalled()) {
  console.error('Installing what the build needs, which takes a few minutes…');
  // Without scripts, or `prepare` would start this again. A global install from git would pass on its own flag.
  process.exit(
    spawnSync('npm ci --include=dev --ignore-scripts --no-global --no-fund --loglevel=error', {
      stdio: 'inherit',
      shell: true,
    }).status ?? 1,
  );
}
