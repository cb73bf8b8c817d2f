// A user of ARGUS on Windows, who has the built host and Windows' own Node, under Wine.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { HOST_NAME } from '@/lib/protocol/identity';
import { connectExtension } from '../host/stand-in-extension';
import { freePort } from '../support/free-port';
import { NODE, startWindows } from './wine';

export const ROOT = join(import.meta.dirname, '../..');
export const WORDS = 'Zoë’s “naps” — 睡眠 😴\r\nimproved \x1a recall.';
export const EDGE_KEY = `HKCU\\Software\\Microsoft\\Edge\\NativeMessagingHosts\\${HOST_NAME}`;

export let windows: Awaited<ReturnType<typeof startWindows>>;
let users = 0;

/** The tests of the calling file share one Windows. */
export function onWindows() {
  beforeAll(async () => {
    windows = await startWindows();
  });
  afterAll(() => windows?.close());
}

export const run = (...command) => windows.outcomeOf(windows.spawn(...command));
export const readJson = (path) => JSON.parse(readFileSync(windows.local(path), 'utf8'));
export const namesIn = (folder) => readdirSync(windows.local(folder));

/** The manifest that Edge would find, or nothing. The registry's text is read from a file, which keeps its accents. */
export async function edgeManifest() {
  if ((await run('reg', ['export', EDGE_KEY, 'C:\\key.reg', '/y'])).code !== 0) return undefined;
  return readJson(JSON.parse(/^@=(.*)/m.exec(readFileSync(windows.local('C:\\key.reg'), 'utf16le'))[1]));
}

/** A user who has unpacked ARGUS, in a folder whose name breaks careless quoting and every old code page. */
export async function newUser(config = {}) {
  const folder = `C:\\Zoë Müller\\R&D (論文) ${++users}`;
  const [home, unpacked, port] = [`${folder}\\Données d’ARGUS`, `${folder}\\Téléchargements`, await freePort()];
  cpSync(join(ROOT, '.output/host'), windows.local(`${unpacked}\\host`), { recursive: true });
  for (const path of [home, `${unpacked}\\chrome-mv3`]) mkdirSync(windows.local(path));
  writeFileSync(windows.local(`${unpacked}\\chrome-mv3\\manifest.json`), '{"manifest_version":3}');
  // As PowerShell's `>` writes it.
  const settings = JSON.stringify({ websocket_port: port, global_keys: false, ...config });
  writeFileSync(windows.local(`${home}\\config.json`), `\uFEFF${settings}\r\n`, 'utf16le');

  const user = {
    folder,
    home,
    unpacked,
    port,
    argus: (args, env) => run(NODE, [`${unpacked}\\host\\argus.mjs`, ...args], { env: { ARGUS_HOME: home, ...env } }),
    async install(...options) {
      const outcome = await user.argus(['install', '--browser', 'edge', ...options]);
      expect(outcome).toMatchObject({ code: 0 });
      return outcome;
    },
    /** Finds and starts the host as Edge does. */
    async openEdge({ env, library } = {}) {
      const { path, allowed_origins } = await edgeManifest();
      const child = windows.spawnInShell(`"${path}" ${allowed_origins[0]} --parent-window=0`, {
        env,
        cwd: `${home}\\bin`,
      });
      child.stderr.pipe(process.stderr, { end: false });
      return connectExtension(undefined, { child, library });
    },
    sessionPath: ({ id, sessionId }) => `${home}\\sessions\\${id}\\${sessionId}.json`,
    textsOnDisk: (library) =>
      existsSync(windows.local(user.sessionPath(library)))
        ? readJson(user.sessionPath(library)).captures.map(({ text }) => text)
        : [],
  };
  return user;
}
