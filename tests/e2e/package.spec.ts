import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium, expect } from '@playwright/test';
import { EXTENSION_ID } from '../../lib/protocol/identity';
import { capture, test } from '../support/argus';
import { freePort } from '../support/free-port';
import { need } from '../support/needs';
import { browserPath, OFFLINE_FLAGS } from '../support/programs';
import { ARTICLE, SENTENCES, startSite } from '../support/site';
import { subscribe } from '../support/socket-client';

const npm = (...args) => promisify(execFile)('npm', [...args, '--ignore-scripts', '--offline'], { maxBuffer: 2 ** 26 });

/** Packs the build and installs the tarball in a new folder. */
async function installTarball() {
  need('posix');
  const folder = mkdtempSync(join(tmpdir(), 'argus-package-'));
  // npm 10 runs `prepare` whatever it is told, which would rebuild the extension under the other tests.
  const { scripts, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  const source = join(folder, 'source');
  for (const path of ['.output', '.gitignore']) cpSync(path, join(source, path), { recursive: true });
  writeFileSync(join(source, 'package.json'), JSON.stringify(manifest));
  const [{ filename }] = JSON.parse((await npm('pack', source, '--json', '--pack-destination', folder)).stdout);
  await npm('install', '--global', '--prefix', folder, join(folder, filename));
  rmSync(source, { recursive: true });
  return { folder, command: join(folder, 'bin/argus'), output: join(folder, 'lib/node_modules/argus/.output') };
}

function rewrite(path, from, to) {
  const text = readFileSync(path, 'utf8');
  expect(text).toMatch(from);
  writeFileSync(path, text.replace(from, to));
}

/** Runs `argus start`, hands its browser to `use`, and closes that as a user does. */
async function whileStarted(command, env, use) {
  const portFile = join(env.ARGUS_HOME, 'profile/DevToolsActivePort');
  rmSync(portFile, { force: true });
  const flags = ['--headless', '--remote-debugging-port=0', ...OFFLINE_FLAGS];
  const started = spawn(command, ['start', '--', ...flags], { env });
  const ended = once(started, 'exit');
  let said = '';
  started.stderr.on('data', (text) => (said += text));
  try {
    await expect.poll(() => said, { timeout: 90_000 }).toContain('ARGUS is running');
    await expect.poll(() => existsSync(portFile)).toBe(true);
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${readFileSync(portFile, 'utf8').split('\n')[0]}`);
    await use(browser.contexts()[0]);
    // The browser may end before it answers.
    await (await browser.newBrowserCDPSession()).send('Browser.close').catch(() => {});
    expect(await ended).toEqual([0, null]);
  } finally {
    started.kill();
    await ended;
  }
}

test('the tarball, installed elsewhere, upgrades a library in place and captures after it is deleted', async ({
  argus,
}) => {
  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  const { folder, command } = await installTarball();
  await promisify(execFile)(command, ['install', '--user-data-dir', argus.profile], { env: argus.env });
  rmSync(folder, { recursive: true });

  argus.extension = join(argus.home, 'extension/chrome');
  await argus.restart();
  const subscriber = await subscribe(argus.port);
  await capture(await argus.open(ARTICLE), SENTENCES.mood);
  expect(subscriber.session.captures).toMatchObject([{ text: SENTENCES.recall }]);
  expect((await subscriber.next('CAPTURE_PUSH')).data.text).toBe(SENTENCES.mood);
  expect(readFileSync(join(argus.extension, 'every-frame.js')).length).toBeLessThanOrEqual(11_700);

  for (const [part, library] of [
    ['extension/chrome', /^dexie .*Apache-2.0/m],
    ['extension/firefox', /^cytoscape .*MIT/m],
    ['host', /^ws .*MIT/m],
  ]) {
    const licences = readFileSync(join(argus.home, part, 'LICENSES.txt'), 'utf8');
    expect(licences).toMatch(library);
    expect(licences.split('='.repeat(80)).filter((notice) => !/warrant|as is/i.test(notice))).toEqual([]);
  }
});

test('argus start from the tarball captures, and a newer extension keeps the library and names the older host', async () => {
  const [{ folder, command, output }, port, site] = await Promise.all([installTarball(), freePort(), startSite()]);
  const env = { PATH: process.env.PATH, HOME: folder, ARGUS_HOME: join(folder, 'home'), ARGUS_BROWSER: browserPath };
  mkdirSync(env.ARGUS_HOME);
  writeFileSync(join(env.ARGUS_HOME, 'config.json'), JSON.stringify({ websocket_port: port }));

  async function visit(context, url) {
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }
  async function captureThrough(context, words) {
    const subscriber = await subscribe(port);
    await capture(await visit(context, site.serve('/naps', ARTICLE)), words);
    expect((await subscriber.next('CAPTURE_PUSH')).data.text).toBe(words);
  }

  try {
    await whileStarted(command, env, async (context) => {
      await expect.poll(() => context.pages().some((page) => page.url().endsWith('/welcome.html'))).toBe(true);
      await captureThrough(context, SENTENCES.recall);
    });
    rewrite(join(output, 'chrome-mv3/manifest.json'), /"version": ?"[\d.]+"/, '"version":"99.0.0"');
    await whileStarted(command, env, async (context) => {
      await captureThrough(context, SENTENCES.mood);
      const panel = await visit(context, `chrome-extension://${EXTENSION_ID}/sidepanel.html`);
      await expect(panel.getByRole('article')).toContainText([SENTENCES.mood, SENTENCES.recall]);
      await panel.getByRole('button', { name: 'The helper program is of another version' }).click();
      await expect(panel.getByRole('dialog')).toContainText('the extension 99.0.0. They work together');
    });
  } finally {
    site.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  }
});

test('a host that the extension cannot work with is named, and its update gets what was captured meanwhile', async ({
  launch,
}) => {
  const argus = await launch({ host: true });
  const textsOnDisk = () => argus.sessionFiles().flatMap(({ captures }) => captures.map(({ text }) => text));
  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  await expect.poll(textsOnDisk).toEqual([SENTENCES.recall]);

  rewrite(join(argus.home, 'host/host.cjs'), /linkVersion: \d+/, 'linkVersion: 99');
  await argus.restart();
  await capture(await argus.open(ARTICLE), SENTENCES.mood);
  const panel = await argus.panel();
  await panel.getByRole('button', { name: 'The helper program is of another version' }).click();
  await expect(panel.getByRole('dialog')).toContainText('Captures are saved in the browser');
  expect(textsOnDisk()).toEqual([SENTENCES.recall]);

  await argus.installHost();
  await argus.restart();
  await expect.poll(textsOnDisk).toEqual([SENTENCES.recall, SENTENCES.mood]);
});
