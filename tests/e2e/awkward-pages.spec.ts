import { expect } from '@playwright/test';
import { test } from '../support/argus';
import { press, select, toastText } from '../support/reading';
import { ARTICLE, SENTENCES } from '../support/site';

const texts = async (argus) => (await argus.rows('captures')).map(({ text }) => text);

/** What the system has been asked to show since this was called. */
async function watchNotifications(argus) {
  const worker = await argus.worker();
  await worker.evaluate(() => {
    globalThis.notified = [];
    chrome.notifications.create = async (_, { title, message }) => notified.push(`${title}: ${message}`);
  });
  return () => worker.evaluate(() => notified.join('\n'));
}

function selectElement(page, name) {
  return page.evaluate((tag) => getSelection().selectAllChildren(document.querySelector(tag)), name);
}

test('the key works in plain text, XML, a drawing and a frame that a script has written', async ({ argus }) => {
  const notified = await watchNotifications(argus);
  const open = (type, body) => argus.open(body, { path: `/${type}`, headers: { 'content-type': type } });
  const style = argus.site.serve('/style.css', 'para { display: block }', { 'content-type': 'text/css' });

  for (const [type, body, tag] of [
    ['text/plain', SENTENCES.recall, 'pre'],
    ['text/xml', `<?xml-stylesheet href="${style}"?><article><para>${SENTENCES.mood}</para></article>`, 'para'],
  ]) {
    const page = await open(type, body);
    await selectElement(page, tag);
    await press(page, 'capture_green');
    await expect.poll(() => toastText(page)).toMatch(/Saved as/);
    await page.reload();
    await expect.poll(() => page.evaluate(() => [...CSS.highlights.values()].some(({ size }) => size))).toBe(true);
  }

  const svg = `<svg xmlns="http://www.w3.org/2000/svg"><text y="20">${SENTENCES.sample}</text></svg>`;
  const drawing = await open('image/svg+xml', svg);
  await selectElement(drawing, 'text');
  await press(drawing, 'capture_red');
  await expect.poll(notified).toMatch(/Saved as Strong objection/);

  const editor = await argus.open('<iframe></iframe>');
  await editor.evaluate((words) => {
    frames[0].document.write(`<p>${words}</p>`);
    frames[0].document.close();
  }, SENTENCES.night);
  await editor
    .frameLocator('iframe')
    .locator('p')
    .click({ clickCount: 3, position: { x: 5, y: 8 } });
  await press(editor, 'capture_green');
  await expect.poll(() => texts(argus)).toEqual(Object.values(SENTENCES));
});

test('a selection outlives a page that is left at the press, and the next page is not quoted for it', async ({
  argus,
}) => {
  const next = argus.site.serve(
    '/next',
    '<input value="Other words"><script>document.querySelector("input").select()</script>',
  );
  const page = await argus.open(ARTICLE);
  await select(page, SENTENCES.recall);
  // As slow as a worker that has to start on a busy computer.
  await (await argus.worker()).evaluate(() => {
    const { getContexts } = chrome.runtime;
    const left = new Promise((resolve) => chrome.webNavigation.onCompleted.addListener(resolve));
    chrome.runtime.getContexts = (filter) => left.then(() => getContexts(filter));
  });
  await press(page, 'capture_green');
  await page.goto(next);
  await expect.poll(() => toastText(page)).toMatch(/waits in the panel/);
  expect(await argus.rows('currentCaptures')).toMatchObject([
    { quote: { text: SENTENCES.recall, metadata: { url: `${argus.site.origin}/article`, title: 'On naps' } } },
  ]);
  expect(await texts(argus)).toEqual([]);
});
