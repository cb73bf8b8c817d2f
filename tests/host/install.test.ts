import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOST_NAME } from '@/lib/protocol/identity';
import { KEY_HELPERS } from '@/native-host/keys/key-helpers';
import { installedHost, newComputer } from './installed-host';
import { connectExtension } from './stand-in-extension';

const helpersIn = (folder) => readdirSync(folder).filter((name) => name.includes('KeyServer'));

test("only this system's key helper is installed, and an update removes what the new version lacks", async () => {
  const computer = await installedHost();
  const host = join(computer.home, 'host');
  for (const name of ['WinKeyServer.exe', 'chunk-old.mjs']) writeFileSync(join(host, name), 'From an earlier version');
  const untouched = statSync(join(host, 'host.cjs')).ino;
  writeFileSync(join(computer.packageFolder, 'chrome-mv3/background.js'), '// new');

  const { stdout } = await computer.argus(['install', '--browser', 'edge']);
  expect(stdout).toMatch(
    /Microsoft Edge:\n.*edge:\/\/extensions.*\n.*Developer mode.*\n.*Load unpacked.*\n +.*extension.chrome\n/,
  );
  expect(helpersIn(host)).toEqual([KEY_HELPERS[process.platform]]);
  expect(existsSync(join(host, 'chunk-old.mjs'))).toBe(false);
  expect(statSync(join(host, 'host.cjs')).ino).toBe(untouched);
  expect(readFileSync(join(computer.home, 'extension/chrome/background.js'), 'utf8')).toBe('// new');
  expect(readdirSync(computer.home).filter((name) => name.includes('draft'))).toEqual([]);
});

test('after a virus scanner has removed the key helpers, install says so and the host works', async () => {
  const computer = await newComputer();
  const packaged = join(computer.packageFolder, 'host');
  for (const name of helpersIn(packaged)) rmSync(join(packaged, name));
  expect(await computer.argus(['install', '--user-data-dir', computer.profile])).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/is missing.*virus scanner/),
  });
  const extension = await connectExtension(computer, { env: { DISPLAY: ':none' } });
  await expect
    .poll(() => extension.problems('keys'))
    .toMatchObject([{ message: expect.stringContaining('missing'), remedy: expect.stringContaining('virus scanner') }]);
  expect((await computer.argus(['press', 'capture_green'])).stdout).toBe('Did capture_green\n');
  expect(await extension.sync()).toEqual({ durable: true });
});

test('an update that fails halfway leaves the earlier version whole', async () => {
  const computer = await installedHost();
  const earlier = readFileSync(join(computer.home, 'host/host.cjs'));
  writeFileSync(join(computer.packageFolder, 'host/host.cjs'), '// new');
  rmSync(join(computer.home, 'bin'), { recursive: true });
  writeFileSync(join(computer.home, 'bin'), 'A file where the launchers should go');
  expect(await computer.argus(['install'])).toMatchObject({ code: 1, stderr: expect.stringContaining('unchanged') });
  expect(readFileSync(join(computer.home, 'host/host.cjs')).equals(earlier)).toBe(true);
});

/** Asks for the trial's page as a browser does and, unless it is told to ignore the flag, runs the extension. */
const STAND_IN_BROWSER = `
  const { appendFileSync, readFileSync } = require('node:fs');
  const [loads, record, name, ...flags] = process.argv.slice(2);
  const extension = flags.find((flag) => flag.startsWith('--load-extension=')).split('=')[1];
  if (!flags.includes('--headless')) appendFileSync(record, name + ' opened\\n');
  else {
    fetch(flags.at(-1));
    if (loads === 'true') import(require('node:path').resolve(extension, 'worker.js'));
    setInterval(() => {}, 1000);
  }`;

/** A computer whose PATH has only the stand-ins that a test puts there. They write down what they were asked to do. */
async function bareComputer() {
  const computer = await newComputer();
  const [bin, record, browser] = ['bin', 'record', 'browser.cjs'].map((name) => join(computer.root, name));
  mkdirSync(bin);
  writeFileSync(record, '');
  writeFileSync(browser, STAND_IN_BROWSER);
  for (const name of ['cp', 'mkdir']) symlinkSync(`/bin/${name}`, join(bin, name));
  const script = (path, body) => writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  const browserScript = (name, loads) => `exec '${process.execPath}' '${browser}' ${loads} '${record}' ${name} "$@"`;
  const fetched = join(computer.root, 'fetched');
  script(fetched, browserScript('fetched', true));
  return {
    ...computer,
    bin,
    fetched,
    addBrowser: (name, { loads }) => script(join(bin, name), browserScript(name, loads)),
    addProgram: (name, body = '') => script(join(bin, name), `echo "${name} $*" >> '${record}'\n${body}`),
    start: () => computer.argus(['start'], { PATH: bin }),
    asked: () => readFileSync(record, 'utf8').trim().split('\n'),
  };
}

// On macOS the browsers of the real computer would be found, whatever the PATH.
const onLinux = test.runIf(process.platform === 'linux');

onLinux('start passes over a browser that ignores the flag, and gets nothing when another obeys it', async () => {
  const computer = await bareComputer();
  computer.addBrowser('chromium', { loads: false });
  computer.addBrowser('microsoft-edge', { loads: true });
  computer.addProgram('npx');
  const { code, stderr } = await computer.start();
  expect([code, computer.asked()]).toEqual([0, ['microsoft-edge opened']]);
  expect(stderr).toMatch(/chromium does not load extensions.*everyday browser/s);
  expect(readdirSync(join(computer.home, 'browsers'))).toEqual([]);
});

onLinux("with no browser, start gets one from the system's packages", async () => {
  const computer = await bareComputer();
  computer.addProgram('dnf', `cp '${computer.fetched}' '${computer.bin}/chromium'`);
  // For a user who is not root.
  writeFileSync(join(computer.bin, 'sudo'), '#!/bin/sh\n[ "$2" = true ] && exit\nshift 3\nexec "$@"\n', {
    mode: 0o755,
  });
  const { code, stderr } = await computer.start();
  expect([code, computer.asked().at(-1)]).toEqual([0, 'fetched opened']);
  expect(computer.asked()[0]).toBe('dnf install -y chromium');
  expect(stderr).toContain('No browser on this computer can load ARGUS');
});

onLinux('with no package manager, start gets a browser from Playwright, once', async () => {
  const computer = await bareComputer();
  const folder = '"$PLAYWRIGHT_BROWSERS_PATH/chromium-1200/chrome-linux64"';
  computer.addProgram('npx', `mkdir -p ${folder}; cp '${computer.fetched}' ${folder}/chrome`);
  for (const _time of [1, 2]) expect((await computer.start()).code).toBe(0);
  expect(computer.asked()).toEqual([
    expect.stringMatching(/^npx --yes playwright-core@[\d.]+ install chromium --no-shell$/),
    'fetched opened',
    'fetched opened',
  ]);
});

onLinux(
  'where nothing can be got, start opens the browser that is there with the steps, or says what to install',
  async () => {
    const computer = await bareComputer();
    computer.addProgram('npx', 'exit 1');
    expect(await computer.start()).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/argus: .*Install Chromium/),
    });
    computer.addBrowser('microsoft-edge', { loads: false });
    const { code, stderr } = await computer.start();
    expect([code, computer.asked().at(-1)]).toEqual([0, 'microsoft-edge opened']);
    expect(stderr).toMatch(/Add ARGUS by hand.*edge:\/\/extensions.*Load unpacked/s);
  },
);

onLinux('start registers the host where Brave looks, which is not in the profile', async () => {
  const computer = await bareComputer();
  computer.addBrowser('brave-browser', { loads: true });
  await computer.start();
  const hosts = join(computer.env.HOME, '.config/BraveSoftware/Brave-Browser/NativeMessagingHosts');
  expect(readdirSync(hosts)).toEqual([`${HOST_NAME}.json`]);
});
