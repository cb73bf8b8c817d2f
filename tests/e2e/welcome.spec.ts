import { expect } from '@playwright/test';
import { test } from '../support/argus';
import { column, makePdf } from '../support/make-pdf';
import { captureInPdf, readerIn, servePdf } from '../support/pdf-reader';
import { clickBar, dragOver } from '../support/selection-bar';
import { SENTENCES } from '../support/site';

const doneSteps = (page) =>
  page
    .getByRole('listitem')
    .filter({ has: page.getByRole('img', { name: 'Done' }) })
    .getByRole('heading');

async function opened(argus, button) {
  const opening = argus.context.waitForEvent('page');
  await button.click();
  return opening;
}

test('the welcome page ticks each first step by what the library holds, and not by the sample', async ({ argus }) => {
  const welcome = argus.welcomePage();
  await expect(welcome.getByRole('definition').first()).toHaveText('Evidence for your view.');
  const workspace = await opened(argus, welcome.getByRole('button', { name: 'See a sample session' }));
  await expect(workspace.getByText('This session is a sample')).toBeVisible();
  await workspace.getByRole('button', { name: /^Session:/ }).click();
  await workspace.getByRole('menuitemradio', { name: 'My research' }).click();
  await expect(workspace.getByText('This session is a sample')).toBeHidden();

  await dragOver(welcome, 'Copy a sentence exactly');
  await clickBar(welcome, 'Supporting');
  await expect(doneSteps(welcome)).toHaveText(['Save a quote']);
  await welcome.getByRole('textbox', { name: 'Your claim' }).fill('Naps help');
  await welcome.getByRole('button', { name: 'Make the claim' }).click();
  await expect(doneSteps(welcome)).toHaveText(['Save a quote', 'Make a claim']);
  await expect(welcome.getByText('counts for or against “Naps help”')).toBeVisible();

  const reader = await opened(argus, welcome.getByRole('button', { name: 'Open a PDF…' }));
  await expect(reader.getByText('Drop a file here')).toBeVisible();
  const pdf = await argus.visit(servePdf(argus, '/paper.pdf', makePdf([column([SENTENCES.recall])])));
  await captureInPdf(pdf, await readerIn(pdf), [SENTENCES.recall]);
  await welcome.bringToFront();
  await expect(welcome.getByText('4 of 4 steps done')).toBeVisible();
  await welcome.getByRole('button', { name: 'Open the outline' }).click();
  await expect(workspace.locator('.outline-point')).toContainText(SENTENCES.recall);

  await workspace.keyboard.press('Control+z');
  await welcome.bringToFront();
  await expect(doneSteps(welcome)).toHaveText(['Save a quote', 'Make a claim']);
});

test('the menu opens the welcome page again, which leads to sync', async ({ argus }) => {
  const panel = await argus.panel();
  await argus.welcomePage().close();
  await panel.getByRole('button', { name: 'Menu' }).click();
  const welcome = await opened(argus, panel.getByRole('menuitem', { name: 'Getting started' }));
  const settings = await opened(argus, welcome.getByRole('button', { name: 'Set up sync' }));
  await expect(settings.getByRole('region', { name: 'Sync' })).toBeInViewport();
});

test('Settings opens on what everyone needs, and only its Advanced page has a programmer’s words', async ({
  argus,
}) => {
  const settings = await argus.screen('options.html');
  await expect(settings.getByRole('heading', { level: 1 })).toHaveText('General');
  const jargon = /\b(host|socket|toast|config|mirror|port)\b/i;
  for (const [name, section] of [
    ['General', 'Capturing'],
    ['Sources and PDFs', 'Zotero'],
    ['Backup and sync', 'Sync'],
    ['AI', 'Models'],
  ]) {
    await settings.getByRole('link', { name, exact: true }).click();
    await expect(settings.getByRole('region', { name: section, exact: true })).toBeVisible();
    expect(await settings.getByRole('main').innerText()).not.toMatch(jargon);
  }
  await settings.getByRole('link', { name: 'Advanced' }).click();
  await expect(settings.getByRole('main')).toContainText('config.json');
  await settings.goBack();
  await expect(settings.getByRole('heading', { level: 1 })).toHaveText('AI');
});

test('the weights’ names fit the panel at 320 px', async ({ argus }) => {
  const panel = await argus.panel();
  await panel.setViewportSize({ width: 320, height: 600 });
  const buttons = panel.getByRole('group', { name: 'Save the selection' }).getByRole('button');
  await expect(buttons).toHaveText(['Supporting', 'Counter-argument', 'Strong objection']);
  for (const button of await buttons.all()) await expect(button).toBeInViewport({ ratio: 1 });
});
