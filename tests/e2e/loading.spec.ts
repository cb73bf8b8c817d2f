import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from '../support/argus';

/** Words that only the library behind each feature has. */
const MARKS = { graph: 'cytoscape', board: 'react-flow__', pdf: 'pdfjs_internal_id_', model: 'vercel.ai.error' };

/** Follows a page, and gives the features whose code it has fetched so far. */
function followCode(argus, page) {
  const paths = [];
  page.on('request', (request) => paths.push(new URL(request.url()).pathname));
  return () => {
    const scripts = paths.filter((path) => path.endsWith('.js'));
    const code = scripts.map((path) => readFileSync(join(argus.extension, path), 'utf8')).join('');
    return Object.keys(MARKS).filter((feature) => code.includes(MARKS[feature]));
  };
}

test('the panel starts without the code of the graph, the board, PDFs and models', async ({ argus }) => {
  await argus
    .welcomePage()
    .getByRole('button', { name: /sample/i })
    .click();
  const panel = await argus.context.newPage();
  const loaded = followCode(argus, panel);
  await panel.goto(argus.urlOf('sidepanel.html'));
  await expect(panel.getByRole('article').first()).toBeVisible();
  expect(loaded()).toEqual([]);

  await panel.getByRole('button', { name: 'Graph', exact: true }).click();
  await expect.poll(loaded).toEqual(['graph']);

  // The other marks are real too.
  for (const [path, feature] of [
    ['workspace.html#board', 'board'],
    ['reader.html', 'pdf'],
  ]) {
    await panel.goto(argus.urlOf(path));
    await expect.poll(loaded).toContain(feature);
  }
  await panel.goto(argus.urlOf('hidden.html'));
  const critique = { id: 1, type: 'runCritique', data: {}, timestamp: 1 };
  await (await argus.worker()).evaluate((message) => chrome.runtime.sendMessage(message), critique);
  await expect.poll(loaded).toEqual(Object.keys(MARKS));
});
