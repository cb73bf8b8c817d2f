import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { ARTICLE, SENTENCES } from '../support/site';
import { stock } from '../support/stock';

const card = (panel, number) => panel.locator(`[data-capture-id=cap_${number}]`);

test('a feed that is scrolled down holds still while captures arrive, and one at its top shows them', async ({
  argus,
}) => {
  const sentences = Array.from({ length: 120 }, (_, index) => 'A finding of some length. '.repeat(1 + (index % 5)));
  await stock(argus, sentences);
  const [page, panel] = [await argus.open(ARTICLE), await argus.panel()];
  await card(panel, 119).hover();
  const scroller = panel.locator('.feed-list > *');
  const scrolled = () => scroller.evaluate(({ scrollTop }) => scrollTop);
  await scroller.evaluate((list) => list.addEventListener('scrollend', () => list.setAttribute('data-rested', '')));
  await panel.mouse.wheel(0, 1500);
  await expect(card(panel, 119)).toHaveCount(0);
  await expect(scroller).toHaveAttribute('data-rested');
  const read = panel.locator(
    `[data-capture-id=${await panel.getByRole('article').nth(3).getAttribute('data-capture-id')}]`,
  );
  await (await read.elementHandle()).waitForElementState('stable');
  const { y } = await read.boundingBox();

  for (const sentence of [SENTENCES.recall, SENTENCES.mood]) {
    const offset = await scrolled();
    await capture(page, sentence);
    await panel.bringToFront();
    // The list has moved on by the new card, and so what is read has not.
    await expect.poll(scrolled).toBeGreaterThan(offset);
  }
  await expect.poll(async () => (await read.boundingBox()).y).toBeCloseTo(y, -0.5);

  // The list holds its place against the wheel until it has measured the new cards. A search always takes it to the top.
  await panel.getByRole('searchbox').fill('unchanged');
  await expect(panel.getByRole('article')).toHaveCount(1);
  await panel.getByRole('searchbox').clear();
  await expect(card(panel, 119)).toBeInViewport();
  await expect(panel.getByText(SENTENCES.mood).first()).toBeInViewport();
  await capture(page, SENTENCES.night);
  await panel.bringToFront();
  await expect(panel.getByText(SENTENCES.night).first()).toBeInViewport();
});

test('a note survives the panel closing in mid-sentence, and deleting hands the focus on', async ({ argus }) => {
  await stock(argus, ['First.', 'Second.', { text: 'Third.', note: 'Check' }]);
  const panel = await argus.panel();
  await card(panel, 1).getByRole('button', { name: 'Delete' }).press('Enter');
  await expect(card(panel, 1)).toHaveCount(0);
  await expect(card(panel, 0).locator(':focus')).toHaveCount(1);

  await panel.getByRole('textbox', { name: 'Private note' }).press('End');
  await panel.keyboard.type(' the sample size');
  await panel.close();
  await expect.poll(() => argus.rows('privateNotes')).toMatchObject([{ text: 'Check the sample size' }]);
});

test('a card typesets formulas and leaves prices alone, and a copy of it is the stored quote', async ({ argus }) => {
  const quote = 'For $5 and $6, $x^2 \\le y$ holds, but not $\\nonsense{x}$ or $\\href{https://example.org}{z}$.';
  await stock(argus, [quote]);
  const panel = await argus.panel();
  const words = card(panel, 0).locator('blockquote');
  await expect(words.locator('math')).toHaveText(['x2≤y']);
  await expect(words.locator('[href]')).toHaveCount(0);
  await words.selectText();
  await panel.keyboard.press('ControlOrMeta+c');
  const search = panel.getByRole('searchbox');
  await search.press('ControlOrMeta+v');
  await expect(search).toHaveValue(quote);
});
