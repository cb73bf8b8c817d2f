import { accessSync, constants, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';
import { Refusal } from '@/lib/text/refusal';

export interface Browser {
  label: string;
  /** Firefox takes another build of the extension, and a host manifest of another shape. */
  isFirefox?: boolean;
  /** Brave looks for hosts in one place, whatever profile folder it is given. */
  ignoresProfileHosts?: boolean;
  extensionsPage: string;
  linux: { commands: string[]; dataFolder: string; flatpakId: string };
  darwin: { application: string; dataFolder: string };
  win32: { program: string; registryKey: string };
}

/** In the order that `argus start` prefers. Google Chrome is the last of its family, because it ignores `--load-extension`. */
export const BROWSERS = {
  chromium: {
    label: 'Chromium',
    extensionsPage: 'chrome://extensions',
    linux: { commands: ['chromium', 'chromium-browser'], dataFolder: 'chromium', flatpakId: 'org.chromium.Chromium' },
    darwin: { application: 'Chromium', dataFolder: 'Chromium' },
    win32: { program: 'Chromium/Application/chrome.exe', registryKey: 'Chromium' },
  },
  brave: {
    label: 'Brave',
    ignoresProfileHosts: true,
    extensionsPage: 'brave://extensions',
    linux: {
      commands: ['brave-browser', 'brave'],
      dataFolder: 'BraveSoftware/Brave-Browser',
      flatpakId: 'com.brave.Browser',
    },
    // On macOS and Windows it reads Chrome's registration.
    darwin: { application: 'Brave Browser', dataFolder: 'Google/Chrome' },
    win32: { program: 'BraveSoftware/Brave-Browser/Application/brave.exe', registryKey: 'Google\\Chrome' },
  },
  edge: {
    label: 'Microsoft Edge',
    extensionsPage: 'edge://extensions',
    linux: {
      commands: ['microsoft-edge', 'microsoft-edge-stable'],
      dataFolder: 'microsoft-edge',
      flatpakId: 'com.microsoft.Edge',
    },
    darwin: { application: 'Microsoft Edge', dataFolder: 'Microsoft Edge' },
    win32: { program: 'Microsoft/Edge/Application/msedge.exe', registryKey: 'Microsoft\\Edge' },
  },
  chrome: {
    label: 'Google Chrome',
    extensionsPage: 'chrome://extensions',
    linux: {
      commands: ['google-chrome', 'google-chrome-stable'],
      dataFolder: 'google-chrome',
      flatpakId: 'com.google.Chrome',
    },
    darwin: { application: 'Google Chrome', dataFolder: 'Google/Chrome' },
    win32: { program: 'Google/Chrome/Application/chrome.exe', registryKey: 'Google\\Chrome' },
  },
  firefox: {
    label: 'Firefox',
    isFirefox: true,
    extensionsPage: 'about:debugging',
    linux: { commands: ['firefox', 'firefox-esr'], dataFolder: '.mozilla', flatpakId: 'org.mozilla.firefox' },
    darwin: { application: 'Firefox', dataFolder: 'Mozilla' },
    win32: { program: 'Mozilla Firefox/firefox.exe', registryKey: 'Mozilla' },
  },
} satisfies Record<string, Browser>;

export const CHROMIUM_FAMILY = Object.values<Browser>(BROWSERS).filter(({ isFirefox }) => !isFirefox);

export function browserNamed(name: string): Browser {
  const browser = Object.entries(BROWSERS).find(([known]) => known === name.toLowerCase())?.[1];
  if (!browser) throw new Refusal(`"${name}" is not a browser. Choose from: ${Object.keys(BROWSERS).join(', ')}`);
  return browser;
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Takes a path, or the name of a command. */
export function findProgram(command: string): string | undefined {
  const folders = /[\\/]/.test(command) ? [''] : (process.env.PATH ?? '').split(delimiter);
  const names = process.platform === 'win32' ? [command, `${command}.exe`] : [command];
  return folders.flatMap((folder) => names.map((name) => resolve(folder, name))).find(isProgram);
}

export function executableOf({ linux, darwin, win32 }: Browser): string | undefined {
  const { LOCALAPPDATA, PROGRAMFILES, 'PROGRAMFILES(X86)': programFiles32 } = process.env;
  const inBundle = `Applications/${darwin.application}.app/Contents/MacOS/${darwin.application}`;
  const candidates: Partial<Record<NodeJS.Platform, string[]>> = {
    darwin: ['/', homedir()].map((folder) => join(folder, inBundle)),
    win32: [LOCALAPPDATA, PROGRAMFILES, programFiles32].flatMap((folder) =>
      folder ? join(folder, win32.program) : [],
    ),
  };
  return (candidates[process.platform] ?? [...linux.commands, linux.flatpakId]).map(findProgram).find(Boolean);
}

/** By the name of its program. One of an unknown name is taken for Chromium. */
export function browserAt(executable: string): Browser {
  const name = basename(executable);
  if (/brave/i.test(name)) return BROWSERS.brave;
  return /edge/i.test(name) ? BROWSERS.edge : BROWSERS.chromium;
}

/** A sandboxed browser often cannot start a native host. Ubuntu's `chromium-browser` is a script that runs the Snap. */
export function sandboxOf(executable: string): 'Snap' | 'Flatpak' | undefined {
  const isSmall = statSync(executable).size < 16_384;
  const traces = [executable, realpathSync(executable), isSmall ? readFileSync(executable, 'latin1') : ''].join('\n');
  if (/\/snap\/bin\/|\/bin\/snap$|\bsnap run\b/m.test(traces)) return 'Snap';
  return /\/flatpak\/|\bflatpak run\b/.test(traces) ? 'Flatpak' : undefined;
}

export const HOW_TO_GET_A_BROWSER =
  'Install Chromium (Debian: sudo apt install chromium) or Brave (brave.com), or set ARGUS_BROWSER to the executable of one';
