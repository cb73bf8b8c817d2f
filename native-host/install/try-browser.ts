// Chrome has stopped obeying `--load-extension`, Edge may, a policy can forbid it, and a Snap cannot read the folder.
// None of them says so. So a browser is tried: with no window, on a throwaway profile, with an extension of one line.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PRIVATE_FOLDER } from '../system/files';

/** A browser that `fails` showed no page, so nothing is known of it. It may only be refusing to run with no window. */
export type Trial = 'loads' | 'ignores' | 'fails';

const PAGE_WITHIN_MS = 45_000;
/** An extension starts with the first page. A computer that was slow to show that is given as long again. */
const EXTENSION_WITHIN_MS = 4000;
const END_WITHIN_MS = 5000;

export function flagsFor(profile: string, extension: string): string[] {
  return [
    `--user-data-dir=${profile}`,
    `--load-extension=${extension}`,
    '--no-first-run',
    '--no-default-browser-check',
    // The browser refuses to run as root with its sandbox.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
}

/** The trial's files lie in `parent`, which should be where the real extension will. */
export async function tryBrowser(executable: string, parent: string): Promise<Trial> {
  const server = createServer((request, response) => {
    server.emit(`asked for ${request.url}`);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  mkdirSync(parent, PRIVATE_FOLDER);
  const folder = mkdtempSync(join(parent, 'trial-'));
  const manifest = { manifest_version: 3, name: 'Trial', version: '1', background: { service_worker: 'worker.js' } };
  mkdirSync(join(folder, 'extension'));
  writeFileSync(join(folder, 'extension/manifest.json'), JSON.stringify(manifest));
  writeFileSync(join(folder, 'extension/worker.js'), `fetch('${origin}/extension', { mode: 'no-cors' });`);

  const quiet = ['--headless', '--disable-background-networking', '--disable-component-update', '--use-mock-keychain'];
  const flags = [...flagsFor(join(folder, 'profile'), 'extension'), ...quiet, '--password-store=basic'];
  const startedAt = Date.now();
  const browser = spawn(executable, [...flags, `${origin}/page`], { cwd: folder, stdio: 'ignore' });
  const ended = once(browser, 'exit').catch(() => {});
  const after = <T>(ms: number, value?: T): Promise<T> => sleep(ms, value, { ref: false });
  const trial = await Promise.race<Trial>([
    once(server, 'asked for /extension').then(() => 'loads'),
    once(server, 'asked for /page').then(() => after(EXTENSION_WITHIN_MS + Date.now() - startedAt, 'ignores')),
    ended.then(() => 'fails'),
    after(PAGE_WITHIN_MS, 'fails'),
  ]);

  browser.kill();
  await Promise.race([ended, after(END_WITHIN_MS)]);
  browser.kill('SIGKILL');
  server.close().closeAllConnections();
  // The browser's other processes can write to its profile a moment longer.
  await rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});
  return trial;
}
