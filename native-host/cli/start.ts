import { spawn } from 'node:child_process';
import { existsSync, readlinkSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { EXTENSION_ID } from '@/lib/protocol/identity';
import { Refusal } from '@/lib/text/refusal';
import { BROWSERS, browserAt, executableOf, findProgram, HOW_TO_GET_A_BROWSER, sandboxOf } from '../install/browsers';
import { copyIntoHome, folderHashOf } from '../install/copies';
import { getBrowser } from '../install/get-browser';
import { COMMAND_LAUNCHER } from '../install/launcher';
import { loadSteps } from '../install/load-steps';
import { ownProfileRegistrations, register } from '../install/registration';
import { flagsFor, type Trial } from '../install/try-browser';
import { hasDisplay } from '../keys/key-problems';
import { hostRecords } from '../running/running-hosts';
import { namesIn, readRecord, writeRecord } from '../system/files';
import { HOME } from '../system/home';
import { defineCommand, say } from './command';

const HOST_EXPECTED_WITHIN_MS = 20_000;

const CRASHES = ['SIGABRT', 'SIGBUS', 'SIGILL', 'SIGSEGV', 'SIGTRAP'];

const LAST_START = join(HOME.profile, 'argus-start.json');
const lastStartSchema = z.object({ executable: z.string(), build: z.string() });

/** A profile that holds a library stays with the browser that made it, since another may not be able to read it. */
async function chooseBrowser(lastUsed: string | undefined): Promise<{ executable: string; trial?: Trial }> {
  const { ARGUS_BROWSER } = process.env;
  const hasLibrary = namesIn(join(HOME.profile, 'Default', 'IndexedDB')).some((name) => name.includes(EXTENSION_ID));
  const executable = findProgram(ARGUS_BROWSER || (hasLibrary && lastUsed) || '');
  if (executable) return { executable };
  if (ARGUS_BROWSER)
    throw new Refusal(`ARGUS_BROWSER is "${ARGUS_BROWSER}", which is no program. ${HOW_TO_GET_A_BROWSER}`);
  const found = await getBrowser(HOME.browsers, say);
  if (!found) throw new Refusal(`No browser could be had. ${HOW_TO_GET_A_BROWSER}`);
  return found;
}

/** Windows has Edge, and there this command has registered the host for all of its profiles. */
function sayEverydaySteps(): void {
  const edge = process.platform === 'win32' && executableOf(BROWSERS.edge);
  say(
    edge
      ? `\nThis window has a profile, and so a library, of its own. To have ARGUS in your everyday Edge instead:\n${loadSteps(BROWSERS.edge)}\n`
      : `This window has a profile, and so a library, of its own. For your everyday browser, run: "${COMMAND_LAUNCHER}" install`,
  );
}

/** The browser keeps a link to `hostname-pid` in an open profile or, on Windows, a file that goes when it ends. */
function isProfileOpen(): boolean {
  if (process.platform === 'win32') return existsSync(join(HOME.profile, 'lockfile'));
  try {
    return process.kill(Number(readlinkSync(join(HOME.profile, 'SingletonLock')).split('-').pop()), 0);
  } catch {
    return false;
  }
}

/** For as long as an extension's version stays the same, the browser runs the service worker that it cached. */
function forgetCachedWorkers(): void {
  for (const folder of ['Database', 'ScriptCache']) {
    rmSync(join(HOME.profile, 'Default', 'Service Worker', folder), { recursive: true, force: true });
  }
}

/** The host is started by the extension, so its record shows that both have loaded. */
async function reportArrival(executable: string, trial: Trial | undefined): Promise<void> {
  const startedAt = Date.now();
  let advised = false;
  while (!hostRecords().some((host) => host.startedAt >= startedAt)) {
    if (!advised && (trial === 'ignores' || Date.now() - startedAt > HOST_EXPECTED_WITHIN_MS)) {
      advised = true;
      const sandbox = sandboxOf(executable);
      const when =
        trial === 'ignores' ? 'Add ARGUS by hand' : 'ARGUS has not answered. If it is not there, add it by hand';
      say(`${when}, once, in the window that opens for it:\n${loadSteps(browserAt(executable))}`);
      if (sandbox)
        say(`A ${sandbox} browser often cannot start the host. Set ARGUS_BROWSER to one from a regular package.`);
    }
    await sleep(200, undefined, { ref: false });
  }
  say('ARGUS is running. Closing the browser ends this command.');
}

function runBrowser(executable: string, extraArguments: string[]): Promise<void> {
  // The flag takes a list, which a comma in the path would split. So such a path is given from the working folder.
  const flags = flagsFor(
    HOME.profile,
    HOME.extension.includes(',') ? relative(HOME.root, HOME.extension) : HOME.extension,
  );
  const browser = spawn(executable, [...flags, ...extraArguments], {
    cwd: HOME.root,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  // A fatal error is followed by a stack trace, so it is not the last line.
  let [last, fatal] = ['', ''];
  createInterface(browser.stderr).on('line', (line) => {
    last = line.trim() || last;
    fatal = /:FATAL:[^\]]*\] (.*)/.exec(line)?.[1] ?? fatal;
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => browser.kill(signal));

  return new Promise((resolve, reject) => {
    browser.on('error', reject).on('exit', (code, signal) => {
      // A process that the browser started can outlive it, and hold the pipe open.
      browser.stderr.destroy();
      const hasCrashed = CRASHES.includes(signal ?? '');
      if (!(code || hasCrashed) || browser.killed) return resolve();
      const cause = hasDisplay() ? fatal || last : 'There is no display (DISPLAY is not set)';
      reject(new Refusal(`${executable} ${hasCrashed ? `crashed (${signal})` : `ended with code ${code}`}. ${cause}`));
    });
  });
}

export const start = defineCommand({
  usage: '[-- BROWSER ARGUMENTS]',
  summary: "Open a browser on a profile of ARGUS's own, with the extension and the host",
  details: `  It tries the installed browsers. If none loads an extension from the command line, it gets Chromium: from the
  system's packages where that needs no password, or else from Playwright. ARGUS_BROWSER names an executable instead.
  Whatever follows -- goes to the browser, such as a URL.`,
  options: {},
  takesWords: true,
  async run(_, extraArguments) {
    const last = readRecord(LAST_START, lastStartSchema);
    const isOpen = isProfileOpen();
    const { executable, trial } =
      isOpen && last ? { ...last, trial: undefined } : await chooseBrowser(last?.executable);
    if (isOpen) say('ARGUS is open already, so this opens another window. To load a new build, close it first.');
    else {
      const warning = copyIntoHome();
      if (warning) say(warning);
      for (const place of ownProfileRegistrations(browserAt(executable))) register(place);
      const build = folderHashOf(HOME.extension);
      if (build !== last?.build) forgetCachedWorkers();
      writeRecord(LAST_START, { executable, build });
      say(`Opening ${executable} on the profile ${HOME.profile}`);
      sayEverydaySteps();
      void reportArrival(executable, trial);
    }
    await runBrowser(executable, extraArguments);
  },
});
