import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { freePort } from './free-port';
import { need } from './needs';
import { findFirefox } from './programs';
import { startSite } from './site';

/** The installed extension and host in a Firefox with a throwaway home. Its pages are Puppeteer's. */
export async function launchFirefox({ host = true } = {}) {
  need('firefox');
  if (host) need('posix');
  const [folder, port, site] = [mkdtempSync(join(tmpdir(), 'argus-firefox-')), await freePort(), await startSite()];
  const env = { PATH: process.env.PATH, HOME: folder, ARGUS_HOME: join(folder, 'argus') };
  const run = (...args) => promisify(execFile)(process.execPath, ['.output/host/argus.mjs', ...args], { env });
  const downloads = join(folder, 'downloads');
  for (const path of [env.ARGUS_HOME, downloads]) mkdirSync(path);
  writeFileSync(join(env.ARGUS_HOME, 'config.json'), JSON.stringify({ websocket_port: port }));
  if (host) await run('install', '--browser', 'firefox');
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    env,
    timeout: 90_000,
    defaultViewport: null,
    extraPrefsFirefox: { 'browser.download.dir': downloads, 'browser.download.folderList': 2 },
  });
  await browser.installExtension(host ? join(env.ARGUS_HOME, 'extension/firefox') : resolve('.output/firefox-mv3'));

  /** Puppeteer does not know the address of an extension's page, so each page is asked. */
  async function pageAt(path) {
    const find = async () => {
      for (const page of await browser.pages()) {
        if ((await page.evaluate(() => location.href).catch(() => '')).includes(path)) return page;
      }
    };
    await expect.poll(async () => !!(await find()), { timeout: 60_000 }).toBe(true);
    return find();
  }
  const welcome = await pageAt('/welcome.html');

  return {
    port,
    downloads,
    site,
    run,
    welcome,
    pageAt,
    async visit(url) {
      const page = await browser.newPage();
      await page.goto(url);
      return page;
    },
    /** One of the extension's pages in a tab, opened as its own buttons and menus do. */
    async screen(path) {
      await welcome.evaluate((url) => browser.tabs.create({ url }), `/${path}`);
      return pageAt(path);
    },
    /** The text of the download whose name ends so, or nothing yet. Use it with `expect.poll`. */
    downloaded(ending) {
      const name = readdirSync(downloads).find((each) => each.endsWith(ending));
      return name ? readFileSync(join(downloads, name), 'utf8') : '';
    },
    async close() {
      await browser.close();
      site.close();
      rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}

export async function pressChord(page, key) {
  for (const modifier of ['Control', 'Shift']) await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  for (const modifier of ['Control', 'Shift']) await page.keyboard.up(modifier);
}

export async function click(page, name) {
  await page.bringToFront();
  const control = `//*[self::button or self::a][normalize-space(.)="${name}" or @aria-label="${name}"]`;
  await page.locator(`::-p-xpath(${control})`).click();
}

export const expectText = (page, text) =>
  expect.poll(() => page.evaluate(() => document.body?.textContent ?? '')).toContain(text);

/** Each painted range as "name: words", sorted. */
export const painted = (page) =>
  page.evaluate(() =>
    [...CSS.highlights]
      .flatMap(([name, ranges]) =>
        [...ranges].map((range) => {
          const whole = new Range();
          whole.setStart(range.startContainer, range.startOffset);
          whole.setEnd(range.endContainer, range.endOffset);
          return `${name}: ${whole}`;
        }),
      )
      .sort(),
  );
