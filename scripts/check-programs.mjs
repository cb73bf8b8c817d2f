// Names each system program that the tests need and this machine lacks. It runs before anything is installed.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const isOnPath = (name) => process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, name)));

/** By Debian package: the names that the program goes by. */
const PROGRAMS = {
  chromium: process.env.ARGUS_BROWSER ? [] : ['chromium', 'chromium-browser', 'microsoft-edge', 'brave-browser'],
  'firefox-esr': ['firefox-esr', 'firefox'],
  pandoc: ['pandoc'],
  syncthing: ['syncthing'],
  ...(process.platform === 'linux' && { xvfb: ['Xvfb'], xdotool: ['xdotool'], openbox: ['openbox'], xterm: ['xterm'] }),
};

const missing = Object.keys(PROGRAMS).filter((name) => PROGRAMS[name].length > 0 && !PROGRAMS[name].some(isOnPath));
if (missing.length > 0) {
  console.error(`The tests need ${missing.join(', ')}. On Debian: sudo apt-get install ${missing.join(' ')}`);
  if (missing.includes('chromium')) console.error('Or set ARGUS_BROWSER to a browser that obeys --load-extension.');
  process.exit(1);
}
