import { expect } from '@playwright/test';
import { test } from '../support/argus';
import { cardOf } from '../support/connecting';
import { stock } from '../support/stock';

const CAPTURES = ['Recall rose by 9%.', 'Mood rose too.'].map((text) => ({
  text,
  authors: ['Oak'],
  locator: { kind: 'web', pageLabel: '3' },
}));

test('a card is copied in the form that was chosen, and its key has then left', async ({ argus }) => {
  await stock(argus, CAPTURES);
  const editor = await argus.open('<textarea></textarea>');
  async function pasted() {
    await editor.locator('textarea').fill('');
    await editor.locator('textarea').press('Control+v');
    return editor.locator('textarea').inputValue();
  }
  const panel = await argus.panel();
  await cardOf(panel, 'Recall').press('Control+c');
  await panel.getByRole('button', { name: 'Change form' }).click();
  expect(await pasted()).toBe('“Recall rose by 9%.” (Oak, n.d., p. 3)');
  expect((await argus.rows('sources'))[0].keyExported).toBeUndefined();

  await panel.bringToFront();
  await panel.getByRole('radio', { name: 'LaTeX' }).check();
  await panel.getByRole('button', { name: 'Copy again' }).click();
  await expect(panel.getByRole('dialog')).toBeHidden();
  expect(await pasted()).toBe("``Recall rose by 9\\%.'' \\cite[p.~3]{key0}");
  expect((await argus.rows('sources'))[0].keyExported).toBe(true);

  const settings = await argus.screen('options.html');
  await expect(settings.getByRole('radio', { name: 'LaTeX' })).toBeChecked();
});

test('a card is dragged by its edge, with those that are ticked, and its words can still be selected', async ({
  argus,
}) => {
  await stock(argus, CAPTURES);
  const page = await argus.screen('workspace.html#feed');
  await page.evaluate(() => {
    const manuscript = Object.assign(document.createElement('div'), { id: 'manuscript', contentEditable: 'true' });
    manuscript.style.cssText = 'position: fixed; inset: auto 0 80px auto; width: 300px; height: 150px; z-index: 9';
    document.body.append(manuscript);
  });
  const manuscript = page.locator('#manuscript');
  const card = cardOf(page, 'Recall');
  await card.hover();
  await card.locator('.quote-grip').dragTo(manuscript);
  await expect(manuscript).toHaveText('“Recall rose by 9%.” (Oak, n.d., p. 3)');

  await manuscript.clear();
  for (const words of ['Recall', 'Mood']) await cardOf(page, words).getByRole('checkbox').check();
  await card.locator('header > .grow').dragTo(manuscript, { sourcePosition: { x: 5, y: 5 } });
  await expect(manuscript.locator('p')).toHaveText([/^“Recall rose/, /^“Mood rose too\.” \(Oak/]);

  const { x, y, width, height } = await card.getByRole('blockquote').boundingBox();
  await page.mouse.move(x + 1, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
  await page.mouse.up();
  expect(await page.evaluate(() => String(getSelection()))).toBe('Recall rose by 9%.');
});
