import { setTimeout as sleep } from 'node:timers/promises';
import { Argus } from '../support/launch';
import { press } from '../support/reading';
import { connectSocket } from '../support/socket-client';
import { LONG_PAGE, selectNewPassage } from './capturing';
import { percentile, round } from './figures';

const CARD = '.react-flow__node-card';

async function addCaptures(client, from, to) {
  for (let number = from; number < to; number += 1) {
    const text = `Finding ${number}: recall was better after a nap, though the effect had faded by the next morning.`;
    const data = {
      id: `cap_${number}`,
      text,
      weight: 'green',
      theme: `Theme ${number % 5}`,
      source_url: `https://example.org/${number % 80}`,
    };
    client.send({ event: 'CAPTURE', data: { ...data, connections: number % 5 === 0 ? [`cap_${number - 10}`] : [] } });
  }
  for (let number = from; number < to; number += 1) await client.next('CAPTURE_ACK');
}

/** Sets `window.painted` to a promise of the time just after the first frame that shows some words. */
function watchFor([selector, words]) {
  window.painted = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (![...document.querySelectorAll(selector)].some(({ textContent }) => textContent.includes(words))) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
  });
}

/** From the start of loading the page until it paints its cards. */
async function timeOpening(argus, url) {
  const board = await argus.context.newPage();
  await board.addInitScript(watchFor, [CARD, 'Finding']);
  await board.goto(url);
  const time = await board.evaluate(async () => (await window.painted) - performance.timeOrigin);
  await sleep(2000);
  await board.close();
  return round(time);
}

/** Frames a second while the pointer carries a card, moving as often as the page takes moves. */
async function dragFps(board) {
  const { x, y, width, height } = await board.locator(CARD).nth(2).boundingBox();
  await board.mouse.move(x + width / 2, y + height / 2);
  await board.mouse.down();
  await board.mouse.move(x + 150, y + 100, { steps: 5 });
  await board.locator(`${CARD}.dragging`).waitFor();
  await board.evaluate(() => {
    window.times = [];
    const tick = (time) => window.times?.push(time) && requestAnimationFrame(tick);
    requestAnimationFrame(tick);
  });
  await board.mouse.move(x + 450, y + 300, { steps: 180 });
  const times = await board.evaluate(() => [window.times, (window.times = undefined)][0]);
  await board.mouse.up();
  return round(((times.length - 1) * 1000) / (times.at(-1) - times[0]));
}

/** Beside the page that is read. A tab behind that page would be given one frame a second. */
async function openWindow(argus, url) {
  const session = await argus.context.browser().newBrowserCDPSession();
  const [board] = await Promise.all([
    argus.context.waitForEvent('page'),
    session.send('Target.createTarget', { url: 'about:blank', newWindow: true }),
  ]);
  await board.goto(url);
  return board;
}

/** The bar that announces a capture shows its node's words in the same frame as the canvas, wherever the node lies. */
async function timeKeys(page, board) {
  const times = [];
  while (times.length < 16) {
    await selectNewPassage(page);
    await board.evaluate(watchFor, ['.board-latest', await page.evaluate(() => String(getSelection()).slice(0, 14))]);
    const pressedAt = Date.now();
    await press(page, 'capture_green');
    times.push((await board.evaluate(() => window.painted)) - pressedAt);
  }
  return percentile(times.slice(1), 50);
}

export async function run() {
  const argus = await Argus.launch({ host: true });
  try {
    const client = await connectSocket(argus.port);
    const workspaceUrl = argus.welcomePage().url().replace('welcome.html', 'workspace.html#board');
    await addCaptures(client, 0, 500);
    let board = await argus.visit(workspaceUrl);
    await board.locator(CARD).first().waitFor();
    await sleep(2000);
    const readableFps = await dragFps(board);
    await board.getByRole('button', { name: 'Show all' }).click();
    await sleep(2000);
    const dragFpsZoomedOut = await dragFps(board);
    await board.close();

    await addCaptures(client, 500, 1000);
    await sleep(2000);
    const urls = { workspace: workspaceUrl, standalone: `http://localhost:${argus.port}/board` };
    const page = await argus.open(LONG_PAGE);
    const [opening, keys] = [{}, {}];
    for (const [build, url] of Object.entries(urls)) opening[build] = await timeOpening(argus, url);
    for (const [build, url] of Object.entries(urls)) {
      board = await openWindow(argus, url);
      await board.locator(CARD).first().waitFor();
      await page.bringToFront();
      await sleep(2000);
      keys[build] = await timeKeys(page, board);
      await board.close();
    }
    return {
      keyToNodeMs: Math.max(...Object.values(keys)),
      hydrateMs: Math.max(...Object.values(opening)),
      dragFps: readableFps,
      dragFpsZoomedOut,
      workspaceKeyToNodeMs: keys.workspace,
      standaloneKeyToNodeMs: keys.standalone,
      workspaceHydrateMs: opening.workspace,
      standaloneHydrateMs: opening.standalone,
    };
  } finally {
    await argus.close();
  }
}
