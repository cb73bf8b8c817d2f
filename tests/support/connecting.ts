import { expect } from '@playwright/test';

/** The card whose own quote has these words. */
export const cardOf = (page, words) =>
  page.getByRole('article').filter({ has: page.locator('blockquote', { hasText: words }) });

const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

async function pressOn(page, handle) {
  await handle.hover();
  await page.mouse.down();
}

/** Any word but the four relations is typed as a custom label. */
async function dropAs(page, relation) {
  await page.mouse.up();
  const popover = page.getByRole('dialog', { name: 'Connect' });
  await expect(popover).toBeVisible();
  const choice = popover.getByRole('button', { name: relation, exact: true });
  if (await choice.count()) await choice.click();
  else {
    await popover.getByLabel('Custom label').fill(relation);
    await page.keyboard.press('Enter');
  }
  await expect(page.getByRole('status').getByText('Connected', { exact: true })).toBeVisible();
  await page.getByRole('button', { name: 'Dismiss' }).click();
}

/** Presses a card's link handle, and keeps the button down. */
export async function pickUpLink(page, words) {
  await page.bringToFront();
  await cardOf(page, words).hover();
  await pressOn(page, cardOf(page, words).getByRole('button', { name: 'Connect', exact: true }));
}

export async function dropLinkOn(page, words, relation) {
  // This waits until the card has stopped moving.
  await cardOf(page, words).scrollIntoViewIfNeeded();
  await page.mouse.move(...middleOf(await cardOf(page, words).boundingBox()), { steps: 4 });
  await expect(cardOf(page, words)).toHaveAttribute('data-link-target', '');
  await dropAs(page, relation);
}

/** Drags with the mouse from one card of the feed to another. Both are named by words of their quotes. */
export async function connectInFeed(page, fromWords, toWords, relation) {
  await pickUpLink(page, fromWords);
  await dropLinkOn(page, toWords, relation);
}

/** What the graph on a page has drawn: its elements' data, and for a node its place in the graph and in the window. */
export async function drawnGraph(page, name = 'Graph of captures') {
  const canvas = page.getByRole('application', { name });
  await expect(canvas).toHaveAttribute('aria-busy', 'false');
  return canvas.evaluate((container) => {
    const graph = container._cyreg.cy;
    const { left, top } = container.getBoundingClientRect();
    const nodes = graph.nodes().map((node) => ({
      ...node.data(),
      position: node.position(),
      box: node.boundingBox({ includeOverlays: false, includeUnderlays: false }),
      point: [left + node.renderedPosition('x'), top + node.renderedPosition('y')],
    }));
    return { nodes, edges: graph.edges().map((edge) => edge.data()) };
  });
}

/** The node whose label or quote has these words, once it is drawn. */
export async function nodeOf(page, words) {
  const find = async () => (await drawnGraph(page)).nodes.find(({ description }) => description.includes(words));
  await expect.poll(find).toBeTruthy();
  return find();
}

/** Drags with the mouse from one node's link handle to another node. The page must show the graph. */
export async function connectInGraph(page, fromWords, toWords, relation) {
  await page.bringToFront();
  await page.mouse.move(...(await nodeOf(page, fromWords)).point, { steps: 2 });
  await pressOn(page, page.getByRole('button', { name: 'Connect', exact: true }));
  await page.mouse.move(...(await nodeOf(page, toWords)).point, { steps: 6 });
  await dropAs(page, relation);
}

/** Drags a node with the mouse, by a distance in the window. */
export async function dragNode(page, words, across, down) {
  await page.bringToFront();
  const [x, y] = (await nodeOf(page, words)).point;
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + across, y + down, { steps: 6 });
  await page.mouse.up();
}
