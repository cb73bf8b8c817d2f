import { spawn } from 'node:child_process';
import { existsSync, readlinkSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { Refusal } from '@/lib/text/refusal';
import { CHROMIUM_FAMILY, executableOf, findProgram, HOW_TO_GET_A_BROWSER, sandboxOf } from '../install/browsers';
import { copyIntoHome, folderHashOf } from '../install/copies';
import { profileRegistration, register } from '../install/registration';
import { hasDisplay } from '../keys/key-problems';
import { hostRecords } from '../running/running-hosts';
import { readRecord, writeRecord } from '../system/files';
import { HOME } from '../system/home';
import { defineCommand, say } from './command';
import { LOAD_UNPACKED } from './install';

const HOST_EXPECTED_WITHIN_MS = 10_000;

const CRASHES = ['SIGABRT', 'SIGBUS', 'SIGILL', 'SIGSEGV', 'SIGTRAP'];

const LAST_START = join(HOME.profile, 'argus-start.json');
const lastStartSchema = z.object({ executable: z.string(), build: z.string() });

/** A profile stays with the browser that made it, since another may not be able to read it. */
function chooseBrowser(lastUsed: string | undefined): string {
  const { ARGUS_BROWSER } = process.env;
  const found = CHROMIUM_FAMILY.flatMap((browser) => executableOf(browser) ?? []);
  const usual = (lastUsed && findProgram(lastUsed)) || found.find((path) => !sandboxOf(path)) || found[0];
  const executable = ARGUS_BROWSER ? findProgram(ARGUS_BROWSER) : usual;
  if (executable) return executable;
  const fault = ARGUS_BROWSER
    ? `ARGUS_BROWSER is "${ARGUS_BROWSER}", which is no program`
    : 'No Chromium-family browser was found';
  throw new Refusal(`${fault}. ${HOW_TO_GET_A_BROWSER}`);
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
async function reportArrival(executable: string): Promise<void> {
  const startedAt = Date.now();
  let advised = false;
  while (!hostRecords().some((host) => host.startedAt >= startedAt)) {
    if (!advised && Date.now() - startedAt > HOST_EXPECTED_WITHIN_MS) {
      advised = true;
      const sandbox = sandboxOf(executable);
      say(
        `If there is no ARGUS welcome page, this browser does not load extensions from the command line. Once, in its window, ${LOAD_UNPACKED}`,
      );
      if (sandbox)
        say(`A ${sandbox} browser often cannot start the host. Set ARGUS_BROWSER to one from a regular package.`);
    }
    await sleep(200, undefined, { ref: false });
  }
  say('ARGUS is running. Closing the browser ends this command.');
}

function runBrowser(executable: string, extraArguments: string[]): Promise<void> {
  const flags = [
    `--user-data-dir=${HOME.profile}`,
    // This flag takes a list, which a comma in the path would split. So the path is given from the working folder.
    `--load-extension=${HOME.extension.includes(',') ? relative(HOME.root, HOME.extension) : HOME.extension}`,
    '--no-first-run',
    '--no-default-browser-check',
    // The browser refuses to run as root with its sandbox.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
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
  details: '  Set ARGUS_BROWSER to choose the executable. Whatever follows -- goes to the browser, such as a URL.',
  options: {},
  takesWords: true,
  async run(_, extraArguments) {
    const last = readRecord(LAST_START, lastStartSchema);
    const executable = chooseBrowser(last?.executable);
    if (isProfileOpen())
      say('ARGUS is open already, so this opens another window. To load a new build, close it first.');
    else {
      copyIntoHome();
      register(profileRegistration(HOME.profile));
      const build = folderHashOf(HOME.extension);
      if (build !== last?.build) forgetCachedWorkers();
      writeRecord(LAST_START, { executable, build });
      say(`Opening ${executable} on the profile ${HOME.profile}`);
      void reportArrival(executable);
    }
    await runBrowser(executable, extraArguments);
  },
});
