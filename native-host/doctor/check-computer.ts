import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { BROWSERS, executableOf, findProgram, HOW_TO_GET_A_BROWSER, sandboxOf } from '../install/browsers';
import { desktopProblem, listenerProblem } from '../keys/key-problems';
import { forkListener } from '../keys/listener-process';
import { unwritableProblem } from '../mirror/disk-problem';
import { portProblem } from '../server/port-keeper';
import { PRIVATE_FILE } from '../system/files';
import { HOME } from '../system/home';
import type { Diagnosis } from './diagnosis';

export function checkBrowsers(): Diagnosis[] {
  const chosen = process.env.ARGUS_BROWSER ? findProgram(process.env.ARGUS_BROWSER) : undefined;
  const found = new Set([chosen, ...Object.values(BROWSERS).map(executableOf)].filter((path) => path !== undefined));
  if (found.size === 0) {
    return [{ message: 'No browser was found in the usual places.', remedy: `${HOW_TO_GET_A_BROWSER}.`, minor: true }];
  }
  return [...found].map((executable) => {
    const sandbox = sandboxOf(executable);
    if (!sandbox) return { message: `Found the browser ${executable}` };
    return {
      message: `${executable} is a ${sandbox}, whose sandbox often keeps it from starting the host.`,
      remedy:
        'ARGUS works in it without global keys, the copy on disk and the socket. For those, install a browser from a regular package.',
      minor: true,
    };
  });
}

/** Tries the nearest folder that exists, which is where the host would have to write first. */
export async function checkFolder(folder: string): Promise<Diagnosis> {
  let existing = folder;
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  const probe = join(existing, `.argus-doctor-${process.pid}`);
  try {
    await writeFile(probe, Buffer.alloc(64 * 1024), { mode: PRIVATE_FILE, flush: true });
    return { message: `The copy on disk can be written to ${folder}` };
  } catch (error) {
    return unwritableProblem(folder, error);
  } finally {
    if (existsSync(probe)) await rm(probe);
  }
}

export async function checkPort(port: number): Promise<Diagnosis> {
  const server = createServer();
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    server.close();
    return { message: `Port ${port} is free.` };
  } catch (error) {
    return portProblem(port, error);
  }
}

/** Runs the installed key listener for a moment, with no chord bound. */
export async function checkKeys(): Promise<Diagnosis> {
  return (
    desktopProblem() ??
    new Promise((resolve) => {
      const listener = forkListener(HOME.host, {
        press: () => {},
        ended: (failure) => resolve(listenerProblem(failure)),
        listening() {
          resolve({ message: 'The global key listener starts.' });
          listener.disconnect();
        },
      });
    })
  );
}
