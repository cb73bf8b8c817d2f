import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { HOST_NAME } from '@/lib/protocol/identity';
import { freePort } from '../support/free-port';

const BUILT_HOST = join(import.meta.dirname, '../../.output/host');

/** A throwaway computer with the built package on it. Its paths hold the characters that break careless quoting. */
export async function newComputer(config = {}, cleanUp = onTestFinished) {
  const root = mkdtempSync(join(tmpdir(), 'argus-host-'));
  cleanUp(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const home = join(root, `it's "my" $HOME é ${'long '.repeat(20)}folder`);
  const packageFolder = join(root, 'package');
  cpSync(BUILT_HOST, join(packageFolder, 'host'), { recursive: true });
  mkdirSync(join(packageFolder, 'chrome-mv3'));
  writeFileSync(join(packageFolder, 'chrome-mv3/manifest.json'), '{"manifest_version":3}');
  const port = await freePort();
  const profile = join(root, 'not yet', 'profile');
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: join(root, 'user') };

  const computer = {
    root,
    home,
    port,
    profile,
    packageFolder,
    env,
    manifest: join(profile, 'NativeMessagingHosts', `${HOST_NAME}.json`),
    configure(settings) {
      mkdirSync(home, { recursive: true, mode: 0o700 });
      const text = typeof settings === 'string' ? settings : JSON.stringify({ websocket_port: port, ...settings });
      writeFileSync(join(home, 'config.json'), text);
    },
    argus: (args, extraEnv = {}) =>
      new Promise((resolve) => {
        const options = { env: { ...env, ARGUS_HOME: home, ...extraEnv }, maxBuffer: 2 ** 30 };
        execFile(process.execPath, [join(packageFolder, 'host/argus.mjs'), ...args], options, (error, stdout, stderr) =>
          resolve({ code: error?.code ?? 0, stdout, stderr }),
        );
      }),
    folderOf: (library) => join(home, 'sessions', library.id),
    logOf: (library) => join(computer.folderOf(library), 'library.jsonl'),
    /** Undefined while there is no such file. */
    sessionFile(library, sessionId = library.sessionId) {
      const path = join(computer.folderOf(library), `${sessionId}.json`);
      return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
    },
    textsOnDisk: (library) => computer.sessionFile(library)?.captures.map(({ text }) => text),
    /** Every file of a library's folder, by name. */
    filesOf(library) {
      const folder = computer.folderOf(library);
      return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
    },
  };
  computer.configure(config);
  return computer;
}

export async function installedHost(config = {}, cleanUp = onTestFinished) {
  const computer = await newComputer(config, cleanUp);
  const { code, stderr } = await computer.argus(['install', '--user-data-dir', computer.profile]);
  if (code !== 0) throw new Error(stderr);
  return computer;
}
