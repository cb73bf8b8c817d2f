import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { freePort } from '../support/free-port';
import { firefoxPath } from '../support/programs';
import { select } from '../support/reading';
import { ARTICLE, SENTENCES, startSite } from '../support/site';
import { subscribe } from '../support/socket-client';

async function pressChord(page, key) {
  for (const modifier of ['Control', 'Shift']) await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  for (const modifier of ['Control', 'Shift']) await page.keyboard.up(modifier);
}

const painted = (page) =>
  page.evaluate(() =>
    [...CSS.highlights].flatMap(([name, ranges]) =>
      [...ranges].map((range) => {
        const whole = new Range();
        whole.setStart(range.startContainer, range.startOffset);
        whole.setEnd(range.endContainer, range.endOffset);
        return `${name}: ${whole}`;
      }),
    ),
  );

test('in Firefox, a key captures to the host and the socket, and the highlight returns', async () => {
  const [folder, port, site] = [mkdtempSync(join(tmpdir(), 'argus-firefox-')), await freePort(), await startSite()];
  const env = { PATH: process.env.PATH, HOME: folder, ARGUS_HOME: join(folder, 'argus') };
  const argus = (...args) => promisify(execFile)(process.execPath, ['.output/host/argus.mjs', ...args], { env });
  mkdirSync(env.ARGUS_HOME);
  writeFileSync(join(env.ARGUS_HOME, 'config.json'), JSON.stringify({ websocket_port: port }));
  await argus('install', '--browser', 'firefox');
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath: firefoxPath, env, timeout: 90_000 });

  try {
    await browser.installExtension(join(env.ARGUS_HOME, 'extension/firefox'));
    const subscriber = await subscribe(port);
    const page = await browser.newPage();
    const url = site.serve('/naps', ARTICLE, { 'content-security-policy': "default-src 'none'" });
    await page.goto(url);

    await select(page, SENTENCES.recall);
    await pressChord(page, 'F7');
    expect((await subscriber.next('CAPTURE_PUSH')).data).toMatchObject({
      text: SENTENCES.recall,
      source_url: url,
      source_title: 'On naps',
    });
    await page.waitForSelector('argus-toast');

    await page.bringToFront();
    await select(page, SENTENCES.night);
    await argus('press', 'capture_red');
    expect((await subscriber.next('CAPTURE_PUSH')).data).toMatchObject({ text: SENTENCES.night, weight: 'red' });
    subscriber.send({ event: 'CAPTURE', data: { text: 'Sent.', weight: 'orange' } });
    await subscriber.next('CAPTURE_ACK');

    await page.reload();
    await expect
      .poll(async () => (await painted(page)).sort())
      .toEqual([`argus-green: ${SENTENCES.recall}`, `argus-red: ${SENTENCES.night}`]);
    expect(await page.evaluate(() => document.adoptedStyleSheets.length)).toBe(1);
    await expect.poll(async () => JSON.parse((await argus('export')).stdout).captures).toHaveLength(3);
    expect((await argus('doctor', '--browser', 'firefox')).stdout).toMatch(/^ok .*Firefox/m);
  } finally {
    await browser.close();
    site.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  }
});
