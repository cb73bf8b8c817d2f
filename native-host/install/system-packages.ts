import { spawnSync } from 'node:child_process';
import { findProgram } from './browsers';

/** The commands of each package manager, which ask nothing. The names of the packages follow the last. */
const MANAGERS = {
  'apt-get': [
    ['update', '-qq'],
    ['install', '-y', '-qq', '--no-install-recommends'],
  ],
  dnf: [['install', '-y']],
  zypper: [['--non-interactive', 'install']],
  pacman: [['-S', '--needed', '--noconfirm']],
  apk: [['add']],
};
export type PackageManager = keyof typeof MANAGERS;

/** What goes before a command that needs root. There is nothing for a user who would be asked for a password. */
function asRoot(): string[] | undefined {
  if (process.getuid?.() === 0) return [];
  const mayUseSudo = spawnSync('sudo', ['-n', 'true']).status === 0;
  return mayUseSudo ? ['sudo', '-n', 'env', 'DEBIAN_FRONTEND=noninteractive'] : undefined;
}

/** The system's package manager, if this user may install with it. */
export function usablePackageManager(): PackageManager | undefined {
  if (process.platform !== 'linux') return undefined;
  const manager = (Object.keys(MANAGERS) as PackageManager[]).find(findProgram);
  return manager && asRoot() ? manager : undefined;
}

/** Whether they were installed. What the manager prints goes to stderr, as a message. */
export function installPackages(manager: PackageManager, names: string[]): boolean {
  const [before, env] = [asRoot() ?? [], { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }];
  const statuses = MANAGERS[manager].map((words, index, all) => {
    const [program = '', ...args] = [...before, manager, ...words, ...(index === all.length - 1 ? names : [])];
    return spawnSync(program, args, { env, stdio: ['ignore', 2, 2] }).status;
  });
  return statuses.at(-1) === 0;
}
