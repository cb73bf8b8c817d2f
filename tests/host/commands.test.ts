import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { EXTENSION_ID, HOST_NAME } from '@/lib/protocol/identity';
import { batchLauncher } from '@/native-host/install/launcher';
import { version } from '@/package.json';
import { sampleSession } from '../support/sample-session';
import { installedHost, newComputer } from './installed-host';
import { connectExtension } from './stand-in-extension';
import { StandInLibrary } from './stand-in-library';

function writeScript(path, body) {
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

test('help and version go to stdout, and a failure is one line on stderr', async () => {
  const computer = await newComputer();
  expect(await computer.argus(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
  expect((await computer.argus(['--help'])).stdout).toMatch(/start.*install.*uninstall.*doctor.*press.*export/s);
  expect((await computer.argus(['press', '--help'])).stdout).toContain('capture_green');
  const failures = [
    [['dance'], 'not a command'],
    [['press', 'green'], 'capture_green'],
    [['press', 'capture_green'], 'No browser with ARGUS is running'],
    [['install', '--browser', 'lynx'], 'chromium'],
    [['install', '--extension-id', 'abc'], '32 letters'],
    [['export', '--wrong'], '--wrong'],
    [['export', '--format', 'pdf'], 'json'],
    [['export'], 'no library'],
    [['export', '--format', 'docx'], '--output'],
    [['export', '--output', 'outline.docx'], '--format docx'],
    [['export', '--output', 'all.zip'], 'no zip'],
    [['export', '--from', 'a.json', '--output', './a.json'], 'would replace'],
    [['export', '--from', 'missing.json'], 'no such file'],
    [['start'], 'ARGUS_BROWSER', { ARGUS_BROWSER: '/no/such/browser' }],
  ];
  for (const [args, cause, env] of failures) {
    const { code, stdout, stderr } = await computer.argus(args, env);
    expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^argus: .*\n$/) });
    expect(stderr).toContain(cause);
  }
});

test('the installed copy runs after the package is deleted, and uninstalling keeps the research', async () => {
  const computer = await installedHost();
  const storeId = 'a'.repeat(32);
  await computer.argus(['install', '--browser', 'Brave', '--extension-id', storeId]);
  await computer.argus(['install', '--browser', 'brave']);
  const brave = join(
    computer.env.HOME,
    '.config/BraveSoftware/Brave-Browser/NativeMessagingHosts',
    `${HOST_NAME}.json`,
  );
  expect(JSON.parse(readFileSync(brave, 'utf8')).allowed_origins).toEqual(
    [storeId, EXTENSION_ID].map((id) => `chrome-extension://${id}/`),
  );
  expect(existsSync(join(computer.env.HOME, '.config/chromium'))).toBe(false);
  expect(existsSync(join(computer.home, 'extension/chrome/manifest.json'))).toBe(true);
  rmSync(computer.packageFolder, { recursive: true });

  const extension = await connectExtension(computer);
  extension.library.capture('Kept');
  await extension.sync();
  await extension.quit();
  const argus = (...args) =>
    execFileSync(join(computer.home, 'bin/argus'), args, { env: computer.env, encoding: 'utf8' });
  expect(argus('install', '--browser', 'brave')).toContain('Brave');
  argus('uninstall');
  expect([brave, computer.manifest].filter(existsSync)).toEqual([]);
  expect(JSON.parse(argus('export')).captures).toMatchObject([{ text: 'Kept' }]);
});

test("the Windows launcher keeps spaces, ampersands and percent signs in Node's path", () => {
  expect(batchLauncher('C:\\R&D 100%\\node.exe', 'host.mjs')).toContain('set "ARGUS_NODE=C:\\R&D 100%%\\node.exe"\r\n');
});

test('a Windows launcher that is replaced while it runs goes on at a line that only ends it', () => {
  const [running, updated] = ['C:\\node.exe', 'C:\\Program Files\\nodejs\\node.exe'].map((node) =>
    batchLauncher(node, 'host.mjs'),
  );
  expect(updated.slice(running.indexOf('%*\r\n'))).toMatch(/^%\*\r\nexit \/b %ERRORLEVEL%\r\n/);
});

test('the doctor launches the host without disturbing a running one, and names what is broken', async () => {
  const computer = await newComputer();
  const doctor = (env) => computer.argus(['doctor'], env);
  expect(await doctor()).toMatchObject({ code: 1, stdout: expect.stringMatching(/not registered.*argus install/s) });
  await computer.argus(['install', '--user-data-dir', computer.profile]);
  expect(await doctor()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/starts and answers.*no display.*argus press/s),
  });
  expect(existsSync(join(computer.home, 'sessions'))).toBe(false);

  const extension = await connectExtension(computer);
  const snap = writeScript(join(computer.root, 'chromium-browser'), 'exec /snap/bin/chromium "$@"');
  const { code, stdout } = await doctor({ ARGUS_BROWSER: snap });
  expect(code).toBe(0);
  expect(stdout).toContain('is a Snap');
  expect(stdout).toContain(`${extension.child.pid} is running, and serves ws://localhost:${computer.port}`);
  expect(await extension.sync()).toEqual({ durable: true });

  rmSync(join(computer.home, 'host/host.mjs'));
  expect(await doctor()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/does not start.*Cannot find module/),
  });
  rmSync(join(computer.home, 'bin/argus-host'));
  expect(await doctor()).toMatchObject({ code: 1, stdout: expect.stringContaining('missing or cannot be run') });
});

test('with no browser running, the doctor checks the mirror against the rules, and leaves the repair to the browser', async () => {
  const computer = await newComputer();
  await computer.argus(['install', '--user-data-dir', computer.profile]);
  const library = new StandInLibrary();
  library.capture('Whole');
  await (await connectExtension(computer, { library })).quit();
  expect(await computer.argus(['doctor'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('keeps all its rules'),
  });

  library.capture('Astray', { subtopicId: 'sub_lost' });
  await (await connectExtension(computer, { library })).quit();
  expect(await computer.argus(['doctor', '--repair'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/A capture belongs to something that is missing.*Only a running browser can repair/s),
  });
});

test.each([
  ['a comma too many', '{\n  "toast_duration_ms": 500,\n}', /line 2 has a comma/],
  ['a Windows path', '{"session_dir": "C:\\Users\\Ann"}', /line 1 has a single backslash/],
  ['a Windows path that reads as escapes', '{"session_dir": "D:\\research\\notes"}', /session_dir: .*backslash/],
  ['another encoding', Buffer.from('{"session_dir": "Thèse"}', 'latin1'), /not text in UTF-8/],
])('the doctor names %s in config.json, and the copy on disk stays where it is', async (_slip, written, cause) => {
  const computer = await newComputer();
  writeFileSync(join(computer.home, 'config.json'), written);
  const { stdout } = await computer.argus(['doctor']);
  expect(stdout).toMatch(cause);
  expect(stdout).toContain(`written to ${join(computer.home, 'sessions')}\n`);
});

test('export prints any session of any library whole, and converts its own output', async () => {
  const computer = await installedHost();
  const older = await connectExtension(computer);
  await older.quit();
  const extension = await connectExtension(computer);
  const { library } = extension;
  const [from, to] = [
    library.capture('é'.repeat(1e6)),
    library.capture('Short', { sourceId: library.addSource('On naps').id }),
  ];
  library.connect(from.id, to.id);
  const other = library.addSession('Second paper');
  await extension.sync();
  await extension.quit();

  const exported = async (...args) => JSON.parse((await computer.argus(['export', ...args])).stdout);
  const { meta, ...research } = await exported();
  expect(meta).toMatchObject({
    session_id: library.sessionId,
    total_captures: 2,
    total_connections: 1,
    themes: ['Sleep', 'Diet'],
  });
  expect(research.captures[0].text === from.text).toBe(true);
  expect((await exported('--session', 'second PAPER')).meta.session_id).toBe(other);
  expect((await exported('--library', older.library.id)).meta.session_id).toBe(older.library.sessionId);
  expect((await computer.argus(['export', '--session', 'None'])).stderr).toContain(`${other} (Second paper)`);

  const saved = join(computer.root, 'saved.json');
  writeFileSync(saved, `\uFEFF${JSON.stringify({ meta, ...research })}`);
  for (const file of [saved, join(computer.folderOf(library), `${library.sessionId}.json`)]) {
    expect(await exported('--from', file)).toEqual({ meta: { ...meta, exported_at: expect.any(String) }, ...research });
  }
});

test('export writes a file whole, or says why it cannot', async () => {
  const computer = await newComputer();
  const [from, output] = ['session.json', 'outline.docx'].map((name) => join(computer.root, name));
  writeFileSync(from, JSON.stringify(sampleSession()));
  writeFileSync(output, 'An earlier file');
  const exportTo = (path, format = 'docx') =>
    computer.argus(['export', '--from', from, '--format', format, '--output', path]);
  expect(await exportTo(output)).toMatchObject({ code: 0, stdout: '' });
  const { stdout } = await computer.argus(['check', output, '--from', from, '--json']);
  expect(JSON.parse(stdout)).toContainEqual(
    expect.objectContaining({ capture_id: 'cap_1', state: 'exact', citation: 'right' }),
  );

  await exportTo(join(computer.root, 'overleaf.zip'), 'latex');
  expect(unzipSync(readFileSync(join(computer.root, 'overleaf.zip')))).toHaveProperty(['references.bib']);
  expect(await exportTo(computer.root)).toMatchObject({ code: 1, stderr: expect.stringContaining('It is a folder') });
  expect((await exportTo(join(output, 'a.docx'))).stderr).toContain('Its folder does not exist');
  symlinkSync(from, join(computer.root, 'link.json'));
  expect((await exportTo(join(computer.root, 'link.json'), 'json')).stderr).toContain('would replace');
  expect(readdirSync(computer.root).filter((name) => name.endsWith('.draft'))).toEqual([]);
});

test("start opens the browser on ARGUS's own profile, and drops the cached worker only after a new build", async () => {
  const computer = await newComputer();
  const said = join(computer.root, 'arguments');
  const ARGUS_BROWSER = writeScript(join(computer.root, 'browser'), `printf '%s\\n' "$@" > '${said}'`);
  const cache = join(computer.home, 'profile/Default/Service Worker/ScriptCache');
  expect((await computer.argus(['start', '--', '--lang=en'], { ARGUS_BROWSER })).code).toBe(0);
  const flags = readFileSync(said, 'utf8').split('\n');
  expect(flags).toEqual(
    expect.arrayContaining([
      `--user-data-dir=${computer.home}/profile`,
      `--load-extension=${computer.home}/extension/chrome`,
      '--lang=en',
    ]),
  );
  expect(flags.includes('--no-sandbox')).toBe(process.getuid() === 0);
  expect(existsSync(join(computer.home, 'profile/NativeMessagingHosts', `${HOST_NAME}.json`))).toBe(true);

  mkdirSync(cache, { recursive: true });
  await computer.argus(['start'], { ARGUS_BROWSER });
  expect(existsSync(cache)).toBe(true);
  writeFileSync(join(computer.packageFolder, 'chrome-mv3/background.js'), '// rebuilt');
  await computer.argus(['start'], { ARGUS_BROWSER });
  expect(existsSync(cache)).toBe(false);

  writeScript(ARGUS_BROWSER, 'echo "Cannot draw" >&2; exit 3');
  const failed = await computer.argus(['start'], { ARGUS_BROWSER, DISPLAY: ':none' });
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('ended with code 3. Cannot draw') });

  // As Chromium ends where the system denies it a sandbox: the cause, a stack trace, and a signal.
  const fatal = '[7:7:0101/120000.1:FATAL:zygote_host_impl_linux.cc:132] No usable sandbox!';
  writeScript(ARGUS_BROWSER, `echo "${fatal}" >&2; seq 2000 >&2; kill -ABRT $$`);
  const crashed = await computer.argus(['start'], { ARGUS_BROWSER, DISPLAY: ':none' });
  expect(crashed).toMatchObject({ code: 1, stderr: expect.stringContaining('crashed (SIGABRT). No usable sandbox!') });
});
