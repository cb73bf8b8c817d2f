import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const CACHE = join(import.meta.dirname, '../../node_modules/.cache/argus');

/** Where the test commands keep the programs that they fetch. */
export const FETCHED = {
  browsers: join(CACHE, 'browsers'),
  pandoc: join(CACHE, 'pandoc'),
  pandocPrograms: join(CACHE, 'pandoc', process.platform === 'win32' ? 'Library/bin' : 'bin'),
  windowsNode: join(CACHE, 'windows-node'),
};

const BROWSERS = ['chromium', 'chromium-browser', 'microsoft-edge', 'brave-browser', 'google-chrome'];
const SUFFIX = process.platform === 'win32' ? '.exe' : '';

const find = (names, folders = process.env.PATH.split(delimiter)) =>
  names.flatMap((name) => folders.map((folder) => join(folder, name + SUFFIX))).find(existsSync);

export const browserPath = process.env.ARGUS_BROWSER || find(BROWSERS);
export const windowsNodePath = process.env.ARGUS_WINDOWS_NODE || join(FETCHED.windowsNode, 'node.exe');
export const findFirefox = () => find(['firefox-esr', 'firefox']);

/** The address bar's own pages and the spare renderer cost a third of each start, and no test uses them. */
const UNUSED_FEATURES = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'SpareRendererForSitePerProcess',
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'MediaRouter',
  'PaintHolding',
];

/** Keeps a test browser from calling its maker. */
export const OFFLINE_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  // A look-up that a test has not routed to its stand-in must go nowhere.
  '--host-resolver-rules=MAP api.crossref.org ~NOTFOUND, MAP doi.org ~NOTFOUND',
  `--disable-features=${UNUSED_FEATURES}`,
];

const outputOf = (program, ...args) => String(program && spawnSync(program, args).stdout);
const onLinux = (...programs) => process.platform === 'linux' && programs.every((name) => find([name]));

/** A Pandoc that reads the citations in a Word file, which Debian 12's does not. */
export const findRecentPandoc = () =>
  [find(['pandoc']), find(['pandoc'], [FETCHED.pandocPrograms])].find((path) =>
    outputOf(path, '--list-extensions=docx').includes('citations'),
  );

/** What a test can need of its computer, and the packages that have it, by package manager. */
export const NEEDS = {
  chromium: { name: 'a browser that loads an extension from the command line', isMet: () => !!browserPath },
  posix: {
    name: 'Linux or macOS ("npm run test:windows" tests the host for Windows)',
    isMet: () => process.platform !== 'win32',
  },
  firefox: {
    name: 'Firefox 153 or later',
    isMet: () => Number(/ (\d+)\./.exec(outputOf(findFirefox(), '--version'))?.[1]) >= 153,
    packages: { 'apt-get': ['firefox-esr'], others: ['firefox'] },
  },
  pandoc: {
    name: 'Pandoc',
    isMet: () => !!find(['pandoc']),
    packages: { pacman: ['pandoc-cli'], apk: ['pandoc-cli'], others: ['pandoc'] },
  },
  recentPandoc: { name: 'Pandoc 2.18 or later', isMet: () => !!findRecentPandoc() },
  syncthing: { name: 'Syncthing', isMet: () => !!find(['syncthing']), packages: { others: ['syncthing'] } },
  display: {
    name: 'Linux with Xvfb and xdotool',
    isMet: () => onLinux('Xvfb', 'xdotool'),
    packages: {
      dnf: ['xorg-x11-server-Xvfb', 'xdotool'],
      zypper: ['xorg-x11-server-Xvfb', 'xdotool'],
      pacman: ['xorg-server-xvfb', 'xdotool'],
      others: ['xvfb', 'xdotool'],
    },
  },
  desktop: {
    name: 'Linux with Openbox and xterm',
    isMet: () => onLinux('openbox', 'xterm'),
    packages: { others: ['openbox', 'xterm'] },
  },
  fonts: {
    name: 'the Noto fonts, with those for Chinese and Japanese',
    isMet: () =>
      ['Noto Sans Arabic', 'Noto Sans CJK'].every((font) => outputOf('fc-list', ':', 'family').includes(font)),
    packages: {
      'apt-get': ['fontconfig', 'fonts-noto-core', 'fonts-noto-cjk'],
      dnf: ['google-noto-sans-arabic-fonts', 'google-noto-sans-cjk-fonts'],
      apk: ['font-noto-all', 'font-noto-cjk'],
      others: ['noto-fonts', 'noto-fonts-cjk'],
    },
  },
  wine: { name: 'Wine', isMet: () => !!find(['wine']), packages: { 'apt-get': ['wine', 'wine64'], others: ['wine'] } },
};
