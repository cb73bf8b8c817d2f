import { cpSync, rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import { capture } from '../support/argus';
import { audit } from '../support/audit';
import { runCommand } from '../support/browser-controls';
import { CHAT_SAMPLES, CRITIQUE, chatPage } from '../support/chat-pages';
import { column, makePdf } from '../support/make-pdf';
import { setUpModels, test } from '../support/model-server/set-up';
import { bundleForPage } from '../support/page-module';
import { runFromPalette } from '../support/palette';
import { captureInPdf, readerIn, servePdf } from '../support/pdf-reader';
import { press, select } from '../support/reading';
import { clickBar, dragOver, noteBox } from '../support/selection-bar';
import { ARTICLE, SENTENCES } from '../support/site';
import { stock, stockEvidence } from '../support/stock';

const button = (page, name) => page.getByRole('button', { name, exact: true }).first();

async function frameOf(page, path) {
  const find = () => page.frames().find((frame) => frame.url().includes(path));
  await expect.poll(find).toBeTruthy();
  return find();
}

async function auditDialog(page, name) {
  await audit(name, page.getByRole('dialog', { name }));
  await page.keyboard.press('Escape');
}

/** `views` has, for each view that the navigation lists, what shows once it has loaded. */
async function auditViews(page, role, views) {
  await page.bringToFront();
  const links = page
    .getByRole('navigation', { name: 'Views' })
    .getByRole(role)
    .filter({ hasNotText: /Settings|Help/ });
  await expect(links).toHaveCount(Object.keys(views).length);
  for (const [name, selector] of Object.entries(views)) {
    await links.filter({ hasText: name }).click();
    await audit(name, page.getByRole('main').locator(selector));
  }
}

async function narrowPanel(argus) {
  const panel = await argus.panel();
  await panel.setViewportSize({ width: 320, height: 720 });
  await button(panel, 'Feed').waitFor();
  return panel;
}

async function pickFile(page, name, content) {
  const choosing = page.waitForEvent('filechooser');
  await runFromPalette(page, 'Import…');
  await audit('An empty import', button(page, 'Choose files…'));
  await button(page, 'Choose files…').click();
  await (await choosing).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

const NO_CAPTURES = {
  Feed: '.feed .empty-state',
  Outline: 'text=No claims yet',
  Graph: '.graph .empty-state',
  Ask: 'text=Ask about',
};
const CAPTURES = {
  Feed: 'article',
  Outline: '.outline-point',
  Graph: '.graph-canvas[aria-busy=false]',
  Ask: 'text=Ask about',
};
const PANEL = { Check: 'text=Check what you read' };
const WORKSPACE = {
  Board: '.board-empty',
  Matrix: 'text=The matrix shows',
  Sources: 'text=No sources',
  'Check a draft': '.draft .empty-state',
  Trash: 'text=The trash is empty',
};

test('axe finds nothing serious in any view, empty or full, or in the dialogs that they open', async ({ argus }) => {
  test.slow();
  const welcome = argus.welcomePage();
  await audit('Welcome', welcome.getByRole('heading', { level: 1 }));
  const settings = ['general', 'reading', 'safety', 'ai', 'keys', 'advanced'].map((id) => `options.html#${id}`);
  for (const path of [...settings, 'reader.html']) {
    const page = await argus.screen(path);
    await audit(path, page.locator('.settings-section, .empty-state'));
    await page.close();
  }
  const [panel, workspace] = [await narrowPanel(argus), await argus.screen('workspace.html')];
  await auditViews(panel, 'button', { ...NO_CAPTURES, ...PANEL });
  await auditViews(workspace, 'link', { ...NO_CAPTURES, ...WORKSPACE });
  await welcome.getByRole('button', { name: 'See a sample session' }).click();
  await expect(workspace.getByText('This session is a sample')).toBeVisible();
  await auditViews(workspace, 'link', {
    ...CAPTURES,
    ...WORKSPACE,
    Board: '.board-card',
    Matrix: 'role=gridcell',
    Sources: '.source-link',
  });

  await runFromPalette(workspace, 'Sessions and themes');
  await audit('Sessions and themes', workspace.locator('.filing-row'));
  await runFromPalette(workspace, 'sources');
  await workspace.locator('.source-link').first().click();
  await audit('A source', workspace.getByRole('article'));
  for (const name of ['Correct', 'Merge']) {
    await button(workspace, name).click();
    await auditDialog(workspace, name);
  }
  await runFromPalette(workspace, 'draft');
  const [{ text }] = await argus.rows('captures');
  await workspace
    .getByRole('textbox', { name: 'Draft' })
    .fill(`“${text}” “${text.replace(' ', ' not ')}” “No one has ever said so.”`);
  await audit('A checked draft', workspace.getByText('3 quotations'));
  await runFromPalette(workspace, 'board');
  await workspace.locator('.board-card[data-kind=claim]').first().click();
  await audit('A selected node', workspace.getByRole('region', { name: 'Selection' }));
  await button(workspace, 'Show only this claim').click();
  await audit('One claim alone', button(workspace, 'Show the rest'));
  for (let step = 0; step < 4; step += 1) await button(workspace, 'Zoom out').click();
  await audit('The board from afar', workspace.locator('.board-summary'));
  await button(workspace, 'Connect…').click();
  await auditDialog(workspace, 'Connect');
  await button(workspace, 'Templates').click();
  await auditDialog(workspace, 'Templates');
  await button(workspace, 'Show as a list').click();
  await audit('The board as a list', workspace.locator('.board-list li'));

  await auditViews(panel, 'button', { ...CAPTURES, ...PANEL });
  await button(panel, 'Graph').click();
  await button(panel, 'Show as a list').click();
  await audit('The graph as a list', panel.locator('.listed-capture'));
  await panel.locator('.listed-capture > button').first().click();
  await audit('A capture', panel.getByRole('dialog'));
  await button(panel, 'Connect…').click();
  await auditDialog(panel, 'Connect');
  await button(panel, 'Discoveries').click();
  await audit('Discoveries', panel.locator('.graph-canvas[aria-busy=false]'));
  await button(panel, 'Feed').click();
  for (const [opener, name] of [
    ['Claim', 'Claims'],
    ['More filters', 'More filters'],
  ]) {
    await button(panel, opener).click();
    await auditDialog(panel, name);
  }
  await button(panel, 'Menu').click();
  await audit('The menu', panel.getByRole('menuitem'));
  await panel.keyboard.press('Escape');
  await panel.keyboard.press('Control+k');
  await audit('The palette', panel.getByRole('dialog').getByRole('option'));
  await panel.getByRole('dialog').getByRole('combobox').fill(text.slice(0, 40));
  await audit('Found captures', panel.locator('[aria-selected=true] .choice-more'));
  await panel.keyboard.press('Tab');
  await audit('A capture’s actions', panel.getByRole('listbox', { name: 'Actions' }));
  await panel.keyboard.press('Escape');
  await runFromPalette(panel, 'select all');
  await audit('Selected captures', panel.getByRole('toolbar'));
  for (const name of ['Shortcuts', 'Export…', 'Paste a quote', 'New theme', 'New claim', 'Attach', 'Move…']) {
    await runFromPalette(panel, name);
    await auditDialog(panel, name.replace('…', ''));
  }
  await runFromPalette(panel, 'Selected captures: Delete');
  await workspace.bringToFront();
  await runFromPalette(workspace, 'trash');
  await audit('A full trash', workspace.locator('.trash-entry'));
  await button(workspace, 'Empty the trash…').click();
  await auditDialog(workspace, 'Empty the trash');

  await panel.getByRole('button', { name: 'Remove it' }).click();
  await expect(panel.getByRole('button', { name: 'Session: My research' })).toBeVisible();
});

test('axe finds nothing serious while importing, reading, asking and checking', async ({ argus, models }) => {
  test.slow();
  await setUpModels(argus, models, { embeds: false });
  const pdf = await argus.visit(servePdf(argus, '/paper.pdf', makePdf([column([SENTENCES.recall])])));
  const reader = await readerIn(pdf);
  await captureInPdf(pdf, reader, [SENTENCES.recall]);
  await audit('The reader', reader.locator('.textLayer'));

  const panel = await narrowPanel(argus);
  await pickFile(panel, 'notes.txt', SENTENCES.night);
  await audit('Import files', panel.getByRole('radio'));
  await button(panel, 'Import').click();
  await expect(panel.getByText('Imported 1 file').first()).toBeVisible();
  const target = [{ selector: [{ type: 'TextQuoteSelector', exact: SENTENCES.mood }] }];
  await pickFile(panel, 'notes.json', JSON.stringify({ annotations: [{ id: 'a', uri: pdf.url(), target }] }));
  await audit('Import', panel.getByText('Adds 1 capture'));
  await button(panel, 'Import').click();
  await panel.getByRole('button', { name: 'Weigh them now' }).click();
  await auditDialog(panel, 'Weigh highlights');
  await panel.getByRole('searchbox').fill('naps');
  await audit('A search', panel.locator('article mark'));
  await panel.getByRole('group', { name: 'Show only' }).getByRole('button', { name: 'Texts' }).click();
  const passage = panel.locator('.found-result').filter({ hasText: SENTENCES.night });
  await audit('Passages', passage);
  await passage.click();
  await auditDialog(panel, 'In an imported file');
  await expect(passage).toBeFocused();
  const sources = await argus.screen('workspace.html#sources');
  await sources.locator('.source-link', { hasText: 'passage' }).click();
  await audit('An imported file', button(sources, 'Read'));
  await button(sources, 'Read').click();
  await audit('Its passages', sources.getByRole('dialog').getByRole('article'));
  await sources.close();
  await panel.bringToFront();

  models.answer = ({ schema }) =>
    schema ? { json: { ...CRITIQUE, contradictions: [] } } : 'Yes: “naps cure all colds” [1].';
  await button(panel, 'Ask').click();
  await panel.getByRole('textbox').fill('Do naps improve recall?');
  await panel.keyboard.press('Enter');
  await audit('An answer', button(panel, 'What was sent'));
  const chat = await argus.open(chatPage(CHAT_SAMPLES[0]), { path: '/chat' });
  await panel.bringToFront();
  await runFromPalette(panel, 'Check this page');
  await audit('Findings', panel.locator('.finding-words'));
  await chat.bringToFront();
  await chat.locator('argus-findings').waitFor({ state: 'attached' });
  await chat.keyboard.press('Shift+Tab');
  await audit('A finding’s tooltip', (await frameOf(chat, '/finding.html')).getByRole('tooltip'));

  const page = await argus.open(ARTICLE);
  await select(page, SENTENCES.sample);
  await runCommand(argus, page, 'open_composer');
  const composer = await frameOf(page, '/composer.html');
  await composer.getByLabel('Question').fill('Why?');
  await composer.getByLabel('Question').press('Enter');
  await audit('The composer', button(composer, 'What was sent'));
  await panel.bringToFront();
  await audit('The current capture', panel.getByText('Not saved yet'));
});

test('axe finds nothing serious in the toasts', async ({ argus }) => {
  const page = await argus.open(ARTICLE);
  await capture(page, SENTENCES.recall);
  await press(page, 'review_last');
  const review = await frameOf(page, '/review.html');
  await audit('The last capture', review.getByText(SENTENCES.recall));

  await dragOver(page, SENTENCES.mood);
  await clickBar(page, 'Note');
  await audit('A note', await noteBox(page));

  // axe cannot see into the closed shadow root of a real toast or bar, so this page draws them in an open one.
  const open = await argus.visit('about:blank');
  await open.setContent('<html lang=en><title>Toasts</title>');
  await open.evaluate(await bundleForPage('lib/capture/page/toast.ts', 'toasts'));
  await open.evaluate(() => {
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = function () {
      return attachShadow.call(this, { mode: 'open' });
    };
  });
  for (const toast of [
    { title: 'Supporting', detail: 'Sleep › Memory', weight: 'green' },
    { title: 'Nothing is selected', failed: true, offer: { label: 'Paste' }, pageOffers: [{ does: 'region' }] },
  ]) {
    await open.evaluate((shown) => toasts.showToast({ ...shown, durationMs: 60_000 }), toast);
    await audit(toast.title, open.getByText(toast.title));
  }
  await open.evaluate(await bundleForPage('lib/capture/page/bar.ts', 'bars'));
  await open.evaluate(() => bars.showBar(bars.weightButtons(console.log, 'green'), document.body));
  await audit('The bar', open.getByRole('toolbar'));
});

test('axe finds nothing serious in what comes with the host', async ({ launch }) => {
  const argus = await launch({ host: true });
  const saved = (count) => expect.poll(() => argus.sessionFiles()[0]?.captures.length).toBe(count);
  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  await saved(1);
  await audit(
    'The standalone board',
    (await argus.visit(`http://localhost:${argus.port}/board`)).locator('.board-card'),
  );
  const panel = await narrowPanel(argus);
  await runFromPalette(panel, 'Connect PromptBoard');
  await audit('Pairing', panel.getByText('No board is waiting'));
  await panel.keyboard.press('Escape');
  await panel.locator('.host-line').click();
  await auditDialog(panel, 'Where your work is kept');

  const earlier = `${argus.profile}-earlier`;
  await argus.context.close();
  cpSync(argus.profile, earlier, { recursive: true });
  await argus.start();
  await capture(await argus.open(ARTICLE), SENTENCES.mood);
  await saved(2);
  await argus.context.close();
  rmSync(argus.profile, { recursive: true });
  cpSync(earlier, argus.profile, { recursive: true });
  await argus.start();
  await audit('A copied profile', button(await narrowPanel(argus), 'Bring that work in'));
  await argus.restart({ wipe: true });
  await audit('An earlier library', button(await narrowPanel(argus), 'Restore it'));
});

test('axe finds nothing serious in a page’s copy, in what changed, or in a source’s copies', async ({ argus }) => {
  const table = '<table><tr><th>Group<th>Minutes<tr><td>Young<td>20</table><pre><code>sleep 1200</code></pre>';
  for (const [index, ending] of ['It helped.', 'It helped <a href="/more">little</a>.'].entries()) {
    await capture(await argus.open(`${ARTICLE}${table}<p>${ending}</p>`), [SENTENCES.recall, SENTENCES.mood][index]);
    await expect.poll(() => argus.rows('texts')).toHaveLength(index + 1);
  }
  const { hash, sourceId } = (await argus.rows('copies')).at(-1);
  const reader = await argus.screen(`copy.html?kept=${hash}`);
  await reader.setViewportSize({ width: 320, height: 720 });
  await audit('A copy', button(reader, 'What changed'));
  expect(await reader.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  await button(reader, 'What changed').click();
  await audit('What changed', reader.getByRole('dialog').locator('ins'));
  await audit('A deleted copy', (await argus.screen('copy.html?kept=none')).getByRole('alert'));
  await audit('A source’s copies', button(await argus.screen(`workspace.html#sources/${sourceId}`), 'What changed'));
});

test('the matrix and the graph of claims have no serious accessibility fault', async ({ argus }) => {
  await stock(argus, ['Recall rose.', 'Recall fell.', { text: 'Mood sank.', title: 'On mood' }]);
  await stockEvidence(argus, {
    'Naps help': { 0: 'supports', 1: 'rebuts', 2: 'rebuts' },
    'Naps cheer': { 0: 'supports', 2: 'qualifies' },
  });
  const page = await argus.screen('workspace.html#matrix');
  await page.getByRole('gridcell', { name: 'Both' }).click();
  await audit('The matrix', page.getByRole('article'));
  await button(page, 'Copy with citation').click();
  await button(page, 'Change form').click();
  await auditDialog(page, 'Cite copied quotes as');
  await page.getByRole('link', { name: 'Graph' }).click();
  await audit('The graph of claims', page.locator('.graph-canvas[aria-busy=false]'));
  await button(page, 'Show as a list').click();
  await audit('The claims as a list', page.locator('.listed-capture'));
});

test('Help', async ({ argus }) => {
  const help = await argus.screen('help.html');
  await audit('The guide', help.getByRole('table'));
  await help.getByRole('searchbox').fill('backup');
  await audit('A search of Help', help.locator('mark'));
  await help.setViewportSize({ width: 320, height: 720 });
  await help.goto(argus.urlOf('help.html#install'));
  await audit('A narrow page of Help', help.locator('ol'));
});
