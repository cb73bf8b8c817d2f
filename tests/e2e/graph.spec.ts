import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { connectInGraph, dragNode, drawnGraph, nodeOf } from '../support/connecting';
import { sampleGraph } from '../support/sample-graph';
import { ARTICLE, SENTENCES } from '../support/site';
import { stock, stockEvidence } from '../support/stock';

const itemsOf = async (page) => (await drawnGraph(page)).nodes.filter(({ kind }) => kind === 'item');
const positionsOf = async (page) => Object.fromEntries((await itemsOf(page)).map(({ id, position }) => [id, position]));

async function exported(page, format) {
  await page.getByRole('button', { name: 'Export the graph' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: format }).click(),
  ]);
  return readFileSync(await download.path());
}

test('the graph connects by a drag, keeps positions, follows captures and filters, and exports', async ({ argus }) => {
  const hostile = '<script>alert(1)</script> & \u0001more';
  await stock(argus, ['Naps help.', { text: 'Naps harm.', weight: 'red' }, { text: hostile, theme: 'Diet' }]);
  const page = await argus.screen('workspace.html#graph');

  await connectInGraph(page, 'Naps harm.', 'Naps help.', 'contradicts');
  await expect
    .poll(async () => (await drawnGraph(page)).edges)
    .toMatchObject([{ source: 'cap_1', target: 'cap_0', label: 'contradicts' }]);

  const first = await positionsOf(page);
  await dragNode(page, 'Naps help.', -70, 20);
  await expect.poll(async () => (await argus.rows('history')).map(({ label }) => label)).toContain('Move in the graph');
  const moved = await positionsOf(page);
  expect(moved.cap_0.x).toBeLessThan(first.cap_0.x - 40);
  await page.reload();
  expect(await positionsOf(page)).toEqual(moved);

  await capture(await argus.open(ARTICLE), SENTENCES.recall);
  await page.bringToFront();
  await expect.poll(() => itemsOf(page)).toHaveLength(4);
  expect(await positionsOf(page)).toMatchObject(moved);

  await page.mouse.dblclick(...(await nodeOf(page, 'Naps harm.')).point);
  await expect(page.getByRole('dialog').getByRole('link', { name: 'On naps' })).toBeVisible();
  await page.keyboard.press('Escape');

  const svg = await page.evaluate(
    (text) => {
      const { documentElement: root } = new DOMParser().parseFromString(text, 'image/svg+xml');
      return { strays: root.querySelectorAll('script, parsererror').length, text: root.textContent };
    },
    String(await exported(page, 'SVG')),
  );
  expect(svg).toEqual({ strays: 0, text: expect.stringMatching(/contradicts.*<script>alert\(1\)<\/script> &/) });
  expect((await exported(page, 'PNG')).subarray(1, 4).toString()).toBe('PNG');
  expect(JSON.parse(await exported(page, 'JSON'))).toMatchObject({
    nodes: expect.arrayContaining([expect.objectContaining({ text: hostile, position: moved.cap_2 })]),
    edges: [{ from_id: 'cap_1', to_id: 'cap_0', relationship: 'contradicts' }],
  });

  await page.getByLabel('Filter by weight').selectOption('red');
  await expect.poll(() => itemsOf(page)).toMatchObject([{ id: 'cap_1', shape: 'rectangle' }]);
});

test('large groups are closed, and open from the keyboard and in the list', async ({ argus }) => {
  await stock(argus, ...sampleGraph({ count: 400, themes: 2, subtopics: 1, connections: 40 }));
  const panel = await argus.panel();
  await panel.getByRole('button', { name: 'Graph' }).click();
  const closed = (await drawnGraph(panel)).nodes.filter(({ kind }) => kind === 'closed');
  expect(closed[0].count + closed[1].count).toBe(400);

  const caption = panel.locator('.graph-caption');
  await panel.getByRole('application').press('ArrowRight');
  await expect(caption).toContainText('Memory, closed');
  await panel.keyboard.press('Enter');
  await expect(caption).toContainText('1–60');
  await panel.keyboard.press('Enter');
  await expect.poll(() => itemsOf(panel)).toHaveLength(60);

  const before = await positionsOf(panel);
  await panel.keyboard.press('Shift+ArrowUp');
  await expect.poll(() => positionsOf(panel)).not.toEqual(before);
  await panel.keyboard.press('Control+z');
  await expect.poll(() => positionsOf(panel)).toEqual(before);
  await panel.keyboard.press('Backspace');
  await expect.poll(() => itemsOf(panel)).toHaveLength(0);

  await panel.getByRole('button', { name: 'Show as a list' }).click();
  await panel.locator('summary', { hasText: '61–120' }).press('Enter');
  await expect(panel.locator('.listed-capture')).toHaveCount(60);
  await panel.keyboard.press('Tab');
  await panel.keyboard.press('Enter');
  await expect(panel.getByRole('dialog').getByRole('button', { name: 'Connect…' })).toBeFocused();
  await panel.keyboard.press('Escape');
  await expect(panel.locator('.listed-capture > button').first()).toBeFocused();
});

test('claims stand among their evidence, take captures by drag or key, and keep their places', async ({ argus }) => {
  const byOak = (text, weight = 'green') => ({ text, weight, authors: ['Oak'] });
  await stock(argus, [
    byOak('Recall rose.'),
    byOak('Recall fell.', 'red'),
    byOak('Mood sank.', 'orange'),
    byOak('Sleep came.'),
  ]);
  await stockEvidence(argus, { 'Naps help': { 0: 'supports', 1: 'rebuts' }, 'Naps cheer': {} });
  const page = await argus.screen('workspace.html#graph');
  const edges = async () =>
    (await drawnGraph(page)).edges.map(({ source, label, target }) => `${source} ${label} ${target}`).sort();
  const pointOf = async (words) => (await nodeOf(page, words)).point;
  async function dropOn(from, claim) {
    const [[x, y], [toX, toY]] = [await pointOf(from), await pointOf(claim)];
    await dragNode(page, from, toX - x, toY - y);
  }
  expect(await edges()).toEqual(['cap_0 supports claim_0', 'cap_1 rebuts claim_0']);
  expect((await nodeOf(page, 'Recall rose.')).label).toBe('Oak: Recall rose.');

  await dropOn('Mood sank.', '2. Naps cheer');
  await expect(page.getByText('It now rebuts claim 2')).toBeVisible();
  await expect.poll(edges).toContain('cap_2 rebuts claim_1');
  await dropOn('Recall fell.', '2. Naps cheer');
  await expect.poll(edges).toEqual(['cap_0 supports claim_0', 'cap_1 rebuts claim_1', 'cap_2 rebuts claim_1']);

  await page.mouse.move(...(await pointOf('Recall rose.')), { steps: 2 });
  await page.getByRole('button', { name: 'Connect', exact: true }).hover();
  await page.mouse.down();
  await page.mouse.move(...(await pointOf('2. Naps cheer')), { steps: 6 });
  await page.mouse.up();
  await expect.poll(edges).toEqual(expect.arrayContaining(['cap_0 supports claim_0', 'cap_0 supports claim_1']));

  const [[x, y], [claimX]] = [await pointOf('Recall rose.'), await pointOf('1. Naps help')];
  await page.mouse.click(x + (claimX - x) / 5, y);
  await page.getByRole('dialog', { name: 'Relation to claim 1' }).getByRole('button', { name: 'qualifies' }).click();
  await expect.poll(edges).toContain('cap_0 qualifies claim_0');

  await page.mouse.click(...(await pointOf('Mood sank.')));
  await page.keyboard.press('Delete');
  await expect.poll(async () => (await nodeOf(page, 'Mood sank.')).parent).toMatch(/^unfiled/);
  await page.keyboard.press('0');

  await page.mouse.click(...(await pointOf('Sleep came.')));
  await page.keyboard.press('f');
  await page.getByLabel('The claim').selectOption({ label: '1. Naps help' });
  await page.getByRole('button', { name: 'Attach', exact: true }).click();
  await expect.poll(edges).toContain('cap_3 supports claim_0');

  const before = await positionsOf(page);
  await dragNode(page, '1. Naps help', 0, -60);
  await expect.poll(async () => (await argus.rows('history')).map(({ label }) => label)).toContain('Move in the graph');
  const moved = await positionsOf(page);
  expect(moved.cap_3.y).toBeLessThan(before.cap_3.y - 30);
  await page.reload();
  expect(await positionsOf(page)).toEqual(moved);

  expect(String(await exported(page, 'SVG'))).toContain('>1. Naps help<');
  expect(JSON.parse(await exported(page, 'JSON')).claims[0]).toMatchObject({
    number: '1',
    evidence: [
      { capture_id: 'cap_3', relation: 'supports' },
      { capture_id: 'cap_0', relation: 'qualifies' },
    ],
  });
  await page.getByRole('button', { name: 'By claim' }).click();
  await expect.poll(edges).toEqual([]);
  await page.getByRole('button', { name: 'By claim' }).click();
  await page.getByRole('button', { name: 'Show as a list' }).click();
  await expect(page.locator('.listed-claim').first()).toContainText(/1\. Naps help.*Evidence Sleep came\. Oak/);
});
