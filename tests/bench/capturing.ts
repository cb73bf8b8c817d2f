import { setTimeout as sleep } from 'node:timers/promises';
import { connectSocket, subscribe } from '../support/socket-client';
import { percentile } from './figures';
import { createProse } from './sample-library';

const PARAGRAPHS = 2500;

/** A fast reader's pace, at which the page has painted the last toast and highlight. */
const PACE_MS = 400;

const { words, sentence } = createProse(3);

const paragraph = (number) =>
  `${number % 20 ? '' : `<h2>${words(3)}</h2>`}<p><span>Trial ${number} ${words(5)} <a href="#">${words(2)}</a> ${words(4)}.` +
  `<sup><a href="#">[${number}]</a></sup> And <em>${words(1)}</em> ${words(6)}.</span> ${sentence()}</p>`;

/** About 600 KB of text in 15,000 elements, as one of the longest encyclopaedia articles has. */
export const LONG_PAGE = `<!doctype html><html lang="en"><title>A long page</title><body>${Array.from({ length: PARAGRAPHS }, (_, number) => paragraph(number)).join('')}`;

let selections = 0;

/** Selects a passage of the long page that was never captured before, and gives a test for its capture. */
export async function selectNewPassage(page, { pauseMs = PACE_MS } = {}) {
  selections += 1;
  const number = (selections * 37) % PARAGRAPHS;
  await sleep(PACE_MS - pauseMs);
  await page.evaluate(
    (index) => getSelection().selectAllChildren(document.querySelectorAll('p > span')[index]),
    number,
  );
  await sleep(pauseMs);
  return ({ text }) => text.startsWith(`Trial ${number} `);
}

/** From F7 going down, until `arrival` resolves. The modifiers are held already, unless a pad sends all at once. */
export async function timePress({ keyboard }, arrival, { asPad = false } = {}) {
  const modifiers = ['Control', 'Shift'];
  if (!asPad) for (const key of modifiers) await keyboard.down(key);
  const startedAt = performance.now();
  const pressing = [...(asPad ? modifiers : []), 'F7'].map((key) => keyboard.down(key));
  const [arrivedAt] = await Promise.all([arrival().then(() => performance.now()), ...pressing]);
  for (const key of ['F7', 'Shift', 'Control']) await keyboard.up(key);
  return arrivedAt - startedAt;
}

/** The times from key to CAPTURE_PUSH of so many captures. */
export async function timeCaptures(page, subscriber, count, pace = {}) {
  const times = [];
  while (times.length < count) {
    const isIt = await selectNewPassage(page, pace);
    times.push(await timePress(page, () => subscriber.next('CAPTURE_PUSH', isIt), pace));
  }
  return times;
}

/** The host ends with the worker, so the capture arrives through a new host: in its HYDRATE, or pushed after it. */
async function arrivesAfterWaking(port, isIt) {
  const client = await connectSocket(port, { retryMs: 5 });
  client.send({ event: 'SUBSCRIBE_PROMPTBOARD' });
  if (!(await client.next('HYDRATE')).data.captures.some(isIt)) await client.next('CAPTURE_PUSH', isIt);
}

/** The times from key to subscriber of nine captures, each of which finds the worker and the host stopped. */
export async function timeColdCaptures(argus, page) {
  const times = [];
  while (times.length < 9) {
    await sleep(1500);
    await argus.stopWorker();
    await sleep(1000);
    const isIt = await selectNewPassage(page);
    times.push(await timePress(page, () => arrivesAfterWaking(argus.port, isIt)));
  }
  return times;
}

export async function captureP95(argus, path) {
  const subscriber = await subscribe(argus.port);
  const page = await argus.open(LONG_PAGE, { path });
  await sleep(1000);
  const times = (await timeCaptures(page, subscriber, 101)).slice(1);
  subscriber.close();
  await page.close();
  return percentile(times, 95);
}
