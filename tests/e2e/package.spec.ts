import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { ARTICLE, SENTENCES } from '../support/site';
import { subscribe } from '../support/socket-client';

const npm = (...args) => promisify(execFile)('npm', [...args, '--ignore-scripts', '--offline'], { maxBuffer: 2 ** 26 });

test('the tarball, installed elsewhere, upgrades a library in place and captures after it is deleted', async ({
  argus,
}) => {
  await capture(await argus.open(ARTICLE), SENTENCES.recall);

  const elsewhere = mkdtempSync(join(tmpdir(), 'argus-package-'));
  // npm 10 runs `prepare` whatever it is told, which would rebuild the extension under the other tests.
  const { scripts, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  const source = join(elsewhere, 'source');
  for (const path of ['.output', '.gitignore']) cpSync(path, join(source, path), { recursive: true });
  writeFileSync(join(source, 'package.json'), JSON.stringify(manifest));
  const [{ filename }] = JSON.parse((await npm('pack', source, '--json', '--pack-destination', elsewhere)).stdout);
  await npm('install', '--global', '--prefix', elsewhere, join(elsewhere, filename));
  await promisify(execFile)(join(elsewhere, 'bin/argus'), ['install', '--user-data-dir', argus.profile], {
    env: argus.env,
  });
  rmSync(elsewhere, { recursive: true });

  argus.extension = join(argus.home, 'extension/chrome');
  await argus.restart();
  const subscriber = await subscribe(argus.port);
  await capture(await argus.open(ARTICLE), SENTENCES.mood);
  expect(subscriber.session.captures).toMatchObject([{ text: SENTENCES.recall }]);
  expect((await subscriber.next('CAPTURE_PUSH')).data.text).toBe(SENTENCES.mood);
  expect(readFileSync(join(argus.extension, 'LICENSES.txt'), 'utf8')).toMatch(/^dexie .*Apache-2.0/m);
  expect(readFileSync(join(argus.home, 'host/LICENSES.txt'), 'utf8')).toMatch(/^ws .*MIT/m);
  expect(readFileSync(join(argus.extension, 'content-scripts/content.js')).length).toBeLessThanOrEqual(16_000);
});
