import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';

/** Unpacks one package of conda-forge into a folder, with nothing that it depends on. It gives why not, if it cannot. */
export function unpackFromCondaForge(spec: string, folder: string, platform?: string): string | undefined {
  rmSync(folder, { recursive: true, force: true });
  const source = ['--channel', 'conda-forge', '--override-channels', ...(platform ? ['--platform', platform] : [])];
  const args = ['create', '--yes', '--quiet', '--no-deps', '--prefix', folder, ...source, spec];
  const { error, status } = spawnSync('micromamba', args, { stdio: ['ignore', 2, 2] });
  if (error) return 'micromamba is not on the PATH';
  return status === 0 ? undefined : `micromamba could not get ${spec} from conda-forge`;
}
