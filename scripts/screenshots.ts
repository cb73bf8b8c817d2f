// Makes the manual's pictures by following its guide in the built extension: `npm run screenshots`.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, type Locator, type Page } from '@playwright/test';
import { Argus } from '../tests/support/launch';
import { dragInPdf, readerIn, servePdf } from '../tests/support/pdf-reader';
import { clickBar, dragOver, within } from '../tests/support/selection-bar';
import { CHAPTER, CLAIMS, FIRST_ARTICLE, PAPER, PASSAGES, SECOND_ARTICLE } from './screenshot-material';

const FOLDER = 'docs/images';
const WEBP_QUALITY = 60;
/** Layout, fonts and a PDF's canvas settle in this time. */
const SETTLING_MS = 1200;

const pictures = new Map<string, Buffer>();

async function picture(name: string, page: Page, part?: Locator): Promise<void> {
  await page.bringToFront();
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLING_MS);
  const image = await loadImage(
    await (part ?? page).screenshot({ style: 'argus-toast, .snackbar { display: none !important }' }),
  );
  const canvas = createCanvas(image.width, image.height);
  canvas.getContext('2d').drawImage(image, 0, 0);
  pictures.set(name, await canvas.encode('webp', WEBP_QUALITY));
}

const button = (part: Page | Locator, name: string | RegExp): Locator =>
  part.getByRole('button', { name, exact: true }).first();

const argus = await Argus.launch({ host: true, viewport: null, args: ['--force-device-scale-factor=2'] });

async function resize(page: Page, width: number, height: number): Promise<void> {
  const session = await argus.context.newCDPSession(page);
  await session.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 2, mobile: false });
}

async function save(page: Pick<Page, 'mouse'>, choice: string, words?: string): Promise<void> {
  const { length } = await argus.rows('captures');
  if (words) await dragOver(page, words);
  await clickBar(page, choice);
  await expect.poll(() => argus.rows('captures')).toHaveLength(length + 1);
}

try {
  const panel = await argus.screen('sidepanel.html');
  await resize(panel, 400, 640);
  async function makeClaim(text: string): Promise<void> {
    await panel.bringToFront();
    await button(panel, 'New claim').click();
    await panel.keyboard.type(text);
    await panel.keyboard.press('Enter');
    await expect(panel.getByRole('banner')).toContainText(text);
  }

  const first = await argus.open(FIRST_ARTICLE, { path: '/exact-words' });
  await resize(first, 730, 330);
  await dragOver(first, PASSAGES.checked);
  await picture('bar', first);
  await save(first, 'Supporting', PASSAGES.hedge);
  await save(first, 'Highlight', PASSAGES.definition);

  const second = await argus.open(SECOND_ARTICLE, { path: '/paraphrase' });
  const paper = await argus.visit(servePdf(argus, '/notes.pdf', PAPER));
  await resize(paper, 730, 440);
  const reader = await readerIn(paper);

  await makeClaim(CLAIMS[0]);
  await paper.bringToFront();
  await dragInPdf(paper, reader, 'After a year', 'were your own.');
  await save(within(paper, reader), 'Supporting');
  await save(first, 'Supporting', PASSAGES.checked);
  await save(second, 'Counter-argument', PASSAGES.restate);
  await panel.bringToFront();
  await button(panel, 'No').click();
  await picture('panel', panel);

  await makeClaim(CLAIMS[1]);
  await save(second, 'Supporting', PASSAGES.progress);
  await paper.bringToFront();
  await dragInPdf(paper, reader, 'Notes become', 'turn out false.');
  await picture('reader', paper);
  await save(within(paper, reader), 'Supporting');

  const workspace = await argus.screen('workspace.html');
  const main = workspace.getByRole('main');
  async function view(id: string, width: number, height: number, ready: string): Promise<void> {
    await resize(workspace, width, height);
    await workspace.goto(argus.urlOf(`workspace.html#${id}`));
    await main.locator(ready).first().waitFor();
  }

  await view('outline', 1040, 600, '.outline-view');
  await picture('outline', workspace);
  await button(main, /^Export/).click();
  await expect(button(workspace, 'Download')).toBeEnabled({ timeout: 30_000 });
  await picture('export', workspace, workspace.getByRole('dialog'));
  await workspace.keyboard.press('Escape');

  await view('matrix', 1000, 352, 'table');
  await picture('matrix', workspace, main);

  await view('board', 1400, 680, '.react-flow__node');
  await button(main, 'Arrange by claim').click();
  await picture('board', workspace, main.locator('.react-flow'));

  await view('sources', 1200, 560, 'h1');
  await button(main, /^Needs a look/).click();
  await main.getByText('Keeping notes for years').click();
  await main.locator('img').first().waitFor();
  await picture('sources', workspace, main);

  await view('draft', 1150, 640, '.draft');
  const choosing = workspace.waitForEvent('filechooser');
  await button(main, 'Open a file…').click();
  await (await choosing).setFiles({
    name: 'Chapter 2.docx',
    mimeType: 'application/zip',
    buffer: Buffer.from(CHAPTER),
  });
  await expect(main).toContainText('1 altered, 0 unknown, 2 exact');
  await picture('check', workspace, main);
} finally {
  await argus.close();
}

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER);
for (const [name, bytes] of pictures) writeFileSync(`${FOLDER}/${name}.webp`, bytes);
