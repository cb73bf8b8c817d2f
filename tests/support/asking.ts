import { expect } from '@playwright/test';
import { PRIVATE_MARKER } from './stock';

export const NAPS = [
  {
    text: 'Naps improved recall in every age group.',
    title: 'On naps',
    authors: ['Author'],
    note: `${PRIVATE_MARKER} recall`,
  },
  { text: 'Long naps made the next night shorter.', title: 'On naps', weight: 'orange' },
  {
    text: 'Spaced practice improved recall, because memories consolidate during rest.',
    title: 'On practice',
    theme: 'Learning',
  },
  { text: 'The night market stays open for shorter hours in winter.', title: 'On markets', theme: 'Travel' },
];

/** The panel on its Ask tab, in the theme Sleep. */
export async function openAsk(argus) {
  const panel = await argus.panel();
  await panel.getByRole('combobox', { name: 'Theme', exact: true }).selectOption({ label: 'Sleep' });
  await panel.getByRole('navigation').getByRole('button', { name: 'Ask' }).click();
  return panel;
}

export async function send(panel, question) {
  await panel.getByLabel('Question', { exact: true }).fill(question);
  await panel.keyboard.press('Enter');
}

/** Asks, and gives the exchange once it is kept. */
export async function askIn(panel, question) {
  await send(panel, question);
  const exchange = panel.getByRole('article').filter({ hasText: question }).last();
  await expect(exchange).toBeVisible();
  await expect(panel.getByLabel('Question', { exact: true })).toHaveValue('');
  return exchange;
}

export async function computeConnections(page) {
  await page.getByRole('button', { name: 'Discoveries' }).click();
  await page.getByRole('button', { name: 'Compute connections' }).click();
  await expect(page.getByRole('region', { name: 'Related', exact: true })).toBeVisible();
}

export async function explainFirstConnection(page) {
  await page.getByTitle('Edit or remove this connection').first().click();
  await page.getByRole('button', { name: 'How do these connect?' }).click();
  const dialog = page.getByRole('dialog', { name: 'How do these connect?' });
  await expect(dialog).toContainText('Model-written');
  return dialog;
}
