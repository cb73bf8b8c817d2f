import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

const root = resolve(process.env.ARGUS_HOME || envPaths('argus', { suffix: '' }).data);

/** Everything that the host stores. */
export const HOME = {
  root,
  config: join(root, 'config.json'),
  lastGoodConfig: join(root, 'config.last-good'),
  lastSettings: join(root, 'settings.last'),
  token: join(root, 'token'),
  pairedBoards: join(root, 'paired-boards.json'),
  exportedKeys: join(root, 'exported-keys'),
  run: join(root, 'run'),
  bin: join(root, 'bin'),
  host: join(root, 'host'),
  extension: join(root, 'extension', 'chrome'),
  firefoxExtension: join(root, 'extension', 'firefox'),
  registrations: join(root, 'registrations.json'),
  profile: join(root, 'profile'),
  browsers: join(root, 'browsers'),
};

/** The folder of the built host that is running. Every file of the bundle lies directly in it. */
export const BUNDLE_FOLDER = import.meta.dirname;
