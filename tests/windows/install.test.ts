import { appendFileSync, copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { EXTENSION_ID } from '@/lib/protocol/identity';
import { EDGE_KEY, edgeManifest, namesIn, newUser, onWindows, ROOT, run, WORDS, windows } from './user';
import { NODE } from './wine';

onWindows();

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
