import { setTimeout as sleep } from 'node:timers/promises';
import { press, select, toastText } from '../support/reading';
import { subscribe } from '../support/socket-client';
import { createProse } from './sample-library';

const WEIGHTS = ['green', 'orange', 'red'];

export async function until(holds) {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(20)) {
    // A process can end between being listed and being read.
    const result = await (async () => holds())().catch(() => undefined);
    if (result) return result;
  }
  throw new Error(`Never true: ${holds}`);
}

/** A client as a careful script would write it: with no answer, it connects again and sends the same once more. */
function createAsker(port) {
  let client: Awaited<ReturnType<typeof subscribe>> | undefined;
  return async (message, event) => {
    for (;;) {
      if (client?.socket.readyState !== 1) client = await subscribe(port).catch(() => undefined);
      if (!client) continue;
      client.unread.length = 0;
      client.send(message);
      const isAnswer = (each) => each.event === event || each.event === 'ERROR';
      while (client.socket.readyState === 1 && !client.unread.some(isAnswer)) await sleep(1);
      const answer = client.unread.find(isAnswer);
      if (answer) return answer;
    }
  };
}

/** What a user and their scripts do, and all that they must find afterwards. Each capture has words of its own. */
export function createWork(argus, page) {
  const { random, sentence } = createProse(2);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const ask = createAsker(argus.port);
  const expected = { captures: [], connections: new Set() };
  const ids = [];

  /** Every press counts, whatever ARGUS answers. */
  async function captureByKey(number, beside = () => {}) {
    const text = `${number}. ${sentence()}`;
    await page.evaluate((words) => {
      history.replaceState(null, '', `?page=${Number.parseInt(words, 10) >> 7}`);
      document.querySelector('p').textContent = words;
      document.querySelector('argus-toast')?.remove();
    }, text);
    await select(page, text);
    expected.captures.push(text);
    await press(page, `capture_${pick(WEIGHTS)}`);
    await beside();
    // A worker that is stopped between its commit and its toast shows none.
    for (let wait = 0; wait < 500 && !/saved/i.test(await toastText(page)); wait += 1) await sleep(10);
  }

  async function captureBySocket(number, beside = () => {}) {
    const data = {
      id: `cap_${number}`,
      text: `${number}. ${sentence()}`,
      weight: pick(WEIGHTS),
      source_url: `https://example.org/${number >> 4}`,
    };
    const [{ event }] = await Promise.all([ask({ event: 'CAPTURE', data }, 'CAPTURE_ACK'), beside()]);
    if (event === 'ERROR') return;
    expected.captures.push(data.text);
    ids.push(data.id);
  }

  /** It is refused where one end has been undone. */
  async function connect() {
    const data = { from_id: pick(ids), to_id: pick(ids), relationship: 'supports' };
    const { event } = await ask({ event: 'ADD_CONNECTION', data }, 'CONNECTION_PUSH');
    if (event !== 'ERROR') expected.connections.add(`${data.from_id} ${data.to_id}`);
  }

  function step(number) {
    const chance = random();
    if (chance < 0.1) return captureByKey(number);
    if (chance < 0.102) return argus.run('press', 'next_theme').catch(() => {});
    if (chance < 0.14) return ask({ event: 'NAV', action: pick(['NEXT_THEME', 'CYCLE_SUBTOPIC']) }, 'STATE');
    if (chance < 0.17) return ask({ event: 'UNDO_LAST' }, 'STATE');
    return chance < 0.65 || ids.length < 2 ? captureBySocket(number) : connect();
  }

  return { expected, random, pick, ask, step, captureByKey, captureBySocket };
}
