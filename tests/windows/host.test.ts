// The built host with Windows' own Node, under Wine.
import {
  appendFileSync,
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { EXTENSION_ID, HOST_NAME } from '@/lib/protocol/identity';
import { connectExtension } from '../host/stand-in-extension';
import { StandInLibrary } from '../host/stand-in-library';
import { freePort } from '../support/free-port';
import { subscribe } from '../support/socket-client';
import { NODE, startWindows } from './wine';

const ROOT = join(import.meta.dirname, '../..');
const WORDS = 'Zoë’s “naps” — 睡眠 😴\r\nimproved \x1a recall.';
const EDGE_KEY = `HKCU\\Software\\Microsoft\\Edge\\NativeMessagingHosts\\${HOST_NAME}`;

let windows: Awaited<ReturnType<typeof startWindows>>;
let users = 0;
beforeAll(async () => {
  windows = await startWindows();
});
afterAll(() => windows?.close());

const run = (...command) => windows.outcomeOf(windows.spawn(...command));
const readJson = (path) => JSON.parse(readFileSync(windows.local(path), 'utf8'));
const namesIn = (folder) => readdirSync(windows.local(folder));

/** The manifest that Edge would find, or nothing. The registry's text is read from a file, which keeps its accents. */
async function edgeManifest() {
  if ((await run('reg', ['export', EDGE_KEY, 'C:\\key.reg', '/y'])).code !== 0) return undefined;
  return readJson(JSON.parse(/^@=(.*)/m.exec(readFileSync(windows.local('C:\\key.reg'), 'utf16le'))[1]));
}

/** A user who has unpacked ARGUS, in a folder whose name breaks careless quoting and every old code page. */
async function newUser(config = {}) {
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

test('install, doctor and uninstall, with the package deleted in between', async () => {
  const user = await newUser();
  expect((await user.install()).stdout).toMatch(/edge:\/\/extensions.*Developer mode.*Load unpacked/s);
  expect((await edgeManifest()).path).toBe(`${user.home}\\bin\\argus-host.cmd`);
  expect(namesIn(`${user.home}\\host`).filter((name) => name.includes('KeyServer'))).toEqual(['WinKeyServer.exe']);
  rmSync(windows.local(user.unpacked), { recursive: true });

  const argus = (words) => windows.outcomeOf(windows.spawnInShell(`"${user.home}\\bin\\argus.cmd" ${words}`));
  expect(await argus('doctor')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      `Microsoft Edge starts and answers[^]*configuration is valid[^]*Port ${user.port} is free`,
    ),
  });
  await run('reg', ['delete', EDGE_KEY, '/f']);
  expect(await argus('doctor')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('missing from the Windows registry'),
  });
  expect((await argus('install --browser edge')).code).toBe(0);

  const edge = await user.openEdge();
  edge.library.capture('Kept');
  await edge.sync();
  await edge.quit();
  expect((await argus('uninstall')).code).toBe(0);
  expect(await edgeManifest()).toBeUndefined();
  expect(JSON.parse((await argus('export')).stdout).captures).toMatchObject([{ text: 'Kept' }]);
});

test('a Node in the usual place is run from there, and not copied', async () => {
  const user = await newUser();
  const node = 'C:\\Program Files (x86)\\nodejs\\node.exe';
  cpSync(windows.local(NODE), windows.local(node));
  await run(node, [`${user.unpacked}\\host\\argus.mjs`, 'install', '--browser', 'edge'], {
    env: { ARGUS_HOME: user.home },
  });
  expect(namesIn(`${user.home}\\bin`)).toEqual(['argus-host.cmd', 'argus.cmd']);
  expect((await user.openEdge()).status).toMatchObject({
    command: { command: node },
    mirrorFolder: `${user.home}\\sessions`,
  });
});

test('frames of every length and above a megabyte reach the mirror and the socket unchanged, also after a restart', async () => {
  const user = await newUser();
  await user.install();
  const edge = await user.openEdge();
  const { library } = edge;
  // Among these lengths are the bytes that a stream in text mode takes for a line's end, or for the file's.
  const texts = [...Array.from({ length: 256 }, (_, length) => WORDS + 'x'.repeat(length)), 'é'.repeat(900_000)];
  for (const text of texts) {
    library.capture(text);
    expect(await edge.sync()).toEqual({ durable: true });
  }
  const sorted = (list) => JSON.stringify(list.toSorted());
  await expect.poll(() => sorted(user.textsOnDisk(library)) === sorted(texts)).toBe(true);
  expect(await user.argus(['press', '7'])).toMatchObject({ code: 0, stdout: 'Did capture_green\n' });
  expect([edge.frames, edge.status.problems]).toEqual([[], []]);
  await edge.quit();
  expect(namesIn(`${user.home}\\run`)).toEqual([]);

  await user.openEdge({ library });
  const { session } = await subscribe(user.port);
  expect(sorted(session.captures.map(({ text }) => text)) === sorted(texts)).toBe(true);
});

test('the mirror outlasts a scanner that holds its files', async () => {
  const user = await newUser();
  await user.install();
  const edge = await user.openEdge();
  const { library } = edge;
  const { id } = library.capture('To be erased');
  await edge.sync();
  await expect.poll(() => user.textsOnDisk(library)).toEqual(['To be erased']);

  const log = `${user.home}\\sessions\\${library.id}\\library.jsonl`;
  const reading = `require('fs').openSync(process.argv[1]); console.log('open'); process.stdin.resume()`;
  const reader = windows.spawn(NODE, ['-e', reading, log]);
  await new Promise((opened) => reader.stdout.once('data', opened));
  const unlock = await windows.lock(user.sessionPath(library));
  library.erase('captures', id);
  library.capture(WORDS);
  await edge.sync();
  await expect.poll(() => edge.problems('mirror')).not.toEqual([]);
  unlock();
  reader.kill();

  await expect.poll(() => user.textsOnDisk(library)).toEqual([WORDS]);
  await expect.poll(() => readFileSync(windows.local(log), 'utf8')).not.toContain('To be erased');
  await expect.poll(() => edge.problems('mirror')).toEqual([]);
});

test('an update while the host and its key helper run replaces both, and the old ones work on', async () => {
  const user = await newUser({ global_keys: true, keybinds: { capture_red: 'ctrl+alt+q' } });
  const [helper, events] = [`${user.unpacked}\\host\\WinKeyServer.exe`, `${user.folder}\\keys`];
  copyFileSync(windows.local(NODE), windows.local(helper));
  copyFileSync(join(import.meta.dirname, 'key-helper.cjs'), windows.local('C:\\key-helper.cjs'));
  writeFileSync(windows.local(events), '');
  await user.install();
  const env = { NODE_OPTIONS: '--require C:/key-helper.cjs', KEY_EVENTS: events };
  const edge = await user.openEdge({ env });
  await expect.poll(() => edge.status.globalKeys).toBe(true);

  const installed = `${user.home}\\host\\WinKeyServer.exe`;
  const deleting = await run(NODE, ['-e', 'require("fs").unlinkSync(process.argv[1])', installed]);
  expect(deleting.stderr).toMatch(/EPERM|EBUSY/);
  writeFileSync(windows.local(helper), 'A newer helper');
  appendFileSync(windows.local(`${user.unpacked}\\host\\host.cjs`), '\n// A newer host');
  await user.install();
  expect(readFileSync(windows.local(installed), 'utf8')).toBe('A newer helper');
  expect(readFileSync(windows.local(`${user.home}\\host\\host.cjs`), 'utf8').endsWith('A newer host')).toBe(true);

  // A click, then Ctrl, Alt and the key at Q, which types A on a French keyboard.
  const lines = [
    'MOUSE,DOWN,1,0,5,5,1',
    'KEYBOARD,DOWN,162,29,0,0,2',
    'KEYBOARD,DOWN,164,56,0,0,3',
    'KEYBOARD,DOWN,65,16,0,0,4',
  ];
  appendFileSync(windows.local(events), `${lines.join('\r\n')}\r\n`);
  await expect.poll(() => edge.presses).toMatchObject([{ action: 'capture_red', trigger: 'host-key' }]);
  await expect.poll(() => readFileSync(windows.local(`${events}.answers`), 'utf8')).toBe('0,1\n0,2\n0,3\n1,4\n');
  edge.library.capture(WORDS);
  expect(await edge.sync()).toEqual({ durable: true });
  await edge.quit();

  // The newer helper is no program, as one that a scanner has emptied.
  const again = await user.openEdge({ library: edge.library });
  await expect.poll(() => again.problems('keys')).toHaveLength(1);
  expect(await again.sync()).toEqual({ durable: true });
  await user.install();
  expect(namesIn(user.home).filter((name) => name.startsWith('install'))).toEqual([]);
});

test('an update waits for a locked file, and changes nothing if the lock stays', async () => {
  const user = await newUser();
  await user.install();
  const files = ['argus.mjs', 'host.cjs', 'word.cjs'];
  for (const name of files) appendFileSync(windows.local(`${user.unpacked}\\host\\${name}`), '\n// newer');
  const newer = () =>
    files.filter((name) => readFileSync(windows.local(`${user.home}\\host\\${name}`), 'utf8').endsWith('newer'));

  const unlock = await windows.lock(`${user.home}\\host\\word.cjs`);
  expect(await user.argus(['install', '--browser', 'edge'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/unchanged\. Another program holds .*word\.cjs/),
  });
  expect(newer()).toEqual([]);

  const installing = user.install();
  await expect.poll(() => namesIn(user.home).some((name) => name.startsWith('install'))).toBe(true);
  await sleep(300);
  unlock();
  await installing;
  expect(newer()).toEqual(files);
});

test('a key helper that a scanner holds is left out, and the rest is installed', async () => {
  const user = await newUser({ global_keys: true });
  onTestFinished(await windows.lock(`${user.unpacked}\\host\\WinKeyServer.exe`));
  expect((await user.install()).stderr).toMatch(/WinKeyServer.exe cannot be copied.*virus scanner/);
  const edge = await user.openEdge();
  await expect.poll(() => edge.problems('keys')).toMatchObject([{ remedy: expect.stringContaining('virus scanner') }]);
  expect(await edge.sync()).toEqual({ durable: true });
});

test("a store's extension stays admitted after start, and after a profile's install and uninstall", async () => {
  const user = await newUser();
  const storeId = 'a'.repeat(32);
  const admitted = [storeId, EXTENSION_ID].map((id) => `chrome-extension://${id}/`);
  await user.install('--extension-id', storeId);
  const programs = `${user.folder}\\Programme`;
  const edge = `${programs}\\Microsoft\\Edge\\Application\\msedge.exe`;
  // Any program that ends at once will do for Edge.
  cpSync(windows.local('C:\\windows\\system32\\hostname.exe'), windows.local(edge));
  writeFileSync(windows.local(`${programs}\\npx.cmd`), '@echo npx %*\r\n');
  const { stderr } = await user.argus(['start'], { LOCALAPPDATA: programs, PATH: `${programs};C:\\windows\\system32` });
  expect(stderr).toMatch(/msedge.exe did not start.*npx --yes playwright-core.*everyday Edge.*edge:\/\/extensions/s);
  expect(stderr).toContain(`${user.home}\\extension\\chrome`);
  expect((await edgeManifest()).allowed_origins).toEqual(admitted);

  for (const command of ['install', 'uninstall']) {
    await user.argus([command, '--browser', 'edge', '--user-data-dir', `${user.folder}\\Profil`]);
    expect((await edgeManifest()).allowed_origins).toEqual(admitted);
  }
});

test('two computers pass files through a synced folder', async () => {
  const sync_dir = 'C:\\Zoë Müller\\OneDrive - Université\\ARGUS';
  mkdirSync(windows.local('C:\\Zoë Müller\\OneDrive - Université'));
  const edges = [];
  for (const user of [await newUser({ sync_dir }), await newUser({ sync_dir })]) {
    await user.install();
    edges.push(await user.openEdge());
  }
  const [laptop, desktop] = edges.map(
    ({ link }) =>
      (name, given) =>
        link.call(name, { folder: sync_dir, ...given }),
  );
  await laptop('listSyncFiles', { create: true });
  expect(await desktop('listSyncFiles', { create: false })).toEqual([]);
  const noticed = edges[1].folderChanges;

  const file = { computerId: 'computer_aaaaaaaaaaaa', name: '1.gz' };
  await laptop('writeSyncFile', { file, text: 'Earlier' });
  await expect.poll(() => edges[1].folderChanges).toBeGreaterThan(noticed);
  // OneDrive reads a file to upload it.
  setTimeout(await windows.lock(`${sync_dir}\\${file.computerId}\\${file.name}`), 500);
  await laptop('writeSyncFile', { file, text: WORDS });
  expect(await desktop('readSyncFile', { file })).toBe(WORDS);
  await laptop('deleteSyncFiles', { files: [file] });
  expect(await desktop('listSyncFiles', { create: false })).toEqual([]);
});

test('export and check keep every letter, in a file and through PowerShell', async () => {
  const user = await newUser();
  await user.install();
  const library = new StandInLibrary();
  const quote = 'Zoë’s naps improved recall — by a third, at the Université.';
  library.capture(quote, { sourceId: library.addSource('On naps').id });
  await user.openEdge({ library });

  // PowerShell 5.1 reads a program's output in an old code page, and writes it in UTF-16.
  const printed = Buffer.from((await user.argus(['export'])).stdout).toString('latin1');
  const saved = `${user.folder}\\séance.json`;
  writeFileSync(windows.local(saved), `\uFEFF${printed}`, 'utf16le');
  const asText = await user.argus(['export', '--from', saved, '--format', 'markdown']);
  expect(asText).toMatchObject({ stdout: expect.stringContaining(quote), stderr: expect.stringContaining('--output') });

  const chapter = `${user.folder}\\Thèse 1.docx`;
  const toWord = () => user.argus(['export', '--format', 'docx', '--output', chapter]);
  expect((await toWord()).code).toBe(0);
  expect(JSON.parse((await user.argus(['check', chapter, '--json'])).stdout)).toMatchObject([
    { quote, state: 'exact' },
  ]);
  onTestFinished(await windows.lock(chapter));
  expect(await toWord()).toMatchObject({ code: 1, stderr: expect.stringContaining('Another program has it open') });
});

test('an assistant, started as its set-up says, follows the library and does not keep erased words on disk', async () => {
  const user = await newUser();
  await user.install();
  const edge = await user.openEdge();
  const { library } = edge;
  const { id } = library.capture('Naps at the Université improved recall.');
  await edge.sync();

  const { command, args, env } = JSON.parse((await user.argus(['mcp', '--print-config'])).stdout).mcpServers.argus;
  const server = windows.spawn(command, args, { env });
  onTestFinished(() => void server.kill());
  const client = new Client({ name: 'test', version: '1' });
  // The transport is the same in both directions, and only this one takes any two streams.
  await client.connect(new StdioServerTransport(server.stdout, server.stdin));
  const found = async () =>
    (await client.callTool({ name: 'search_library', arguments: { query: 'naps' } })).structuredContent?.results.map(
      ({ text }) => text,
    );
  expect(await found()).toEqual(['Naps at the Université improved recall.']);

  library.erase('captures', id);
  library.capture('Naps did not.');
  await edge.sync();
  const log = windows.local(`${user.home}\\sessions\\${library.id}\\library.jsonl`);
  await expect.poll(() => readFileSync(log, 'utf8')).not.toContain('Université');
  await expect.poll(found).toEqual(['Naps did not.']);
});

test('setup.cmd names Node or the folder where it is missing, and otherwise runs the setup in its own folder', async () => {
  const { folder } = await newUser();
  copyFileSync(join(ROOT, 'setup.cmd'), windows.local(`${folder}\\setup.cmd`));
  const setUp = () => windows.outcomeOf(windows.spawnInShell(`"${folder}\\setup.cmd"`));
  expect((await setUp()).stdout).toContain('ARGUS needs Node');
  writeFileSync(windows.local(`${folder}\\npm.cmd`), '@echo npm %*\r\n');
  expect((await setUp()).stdout).toContain('Extract All');
  writeFileSync(windows.local(`${folder}\\package.json`), '{}');
  expect((await setUp()).stdout).toContain('npm run --silent setup');
});
