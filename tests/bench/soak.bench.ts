// Keys are pressed through X11 and memory is read from /proc, so this needs Linux.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDisplay } from '../support/display';
import { Argus } from '../support/launch';
import { press, select } from '../support/reading';
import { subscribe } from '../support/socket-client';
import { round } from './figures';
import { createProse } from './sample-library';

const ACTIONS = 20_000;
const KILL_EVERY = 500;
const WEIGHTS = ['green', 'orange', 'red'];

const readProc = (pid, name) => readFileSync(`/proc/${pid}/${name}`, 'utf8');
const childrenOf = (pid) => readProc(pid, `task/${pid}/children`).split(' ').filter(Boolean).map(Number);

async function until(holds) {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(100)) {
    // A process can end between being listed and being read.
    const result = await (async () => holds())().catch(() => undefined);
    if (result) return result;
  }
  throw new Error(`Never true: ${holds}`);
}

function hostProcesses(argus) {
  return until(() => {
    const host = argus.hostPids().at(-1);
    const [listener] = childrenOf(host);
    return listener && { host, listener };
  });
}

async function memoryMb(argus) {
  const session = await argus.context.browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const extension = processInfo.find(({ id }) => readProc(id, 'cmdline').includes('--extension-process')).id;
  const pids = {
    browser: processInfo.find(({ type }) => type === 'browser').id,
    extension,
    ...(await hostProcesses(argus)),
  };
  const rssOf = (pid) => round(readProc(pid, 'status').match(/VmRSS:\s*(\d+)/)[1] / 1024);
  return Object.fromEntries(Object.entries(pids).map(([name, pid]) => [name, rssOf(pid)]));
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

export async function run() {
  const cleanUps = [];
  const display = await startDisplay((step) => cleanUps.push(step));
  const argus = await Argus.launch({ host: true, display: display.env.DISPLAY });
  try {
    const { random, sentence } = createProse(2);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const page = await argus.open('<title>Soak</title><p>Nothing yet.</p>');
    await argus.welcomePage().close();
    const ask = createAsker(argus.port);
    const acknowledged = [];
    const ids = [];

    async function captureByKey(number, pressKey) {
      const text = `${number}. ${sentence()}`;
      await page.evaluate((words) => {
        history.replaceState(null, '', `?page=${words.split('.')[0]}`);
        document.querySelector('p').textContent = words;
        document.querySelector('argus-toast')?.remove();
      }, text);
      await select(page, text);
      await pressKey();
      await page.locator('argus-toast').waitFor({ state: 'attached' });
      acknowledged.push(text);
    }
    async function captureBySocket(number) {
      const data = {
        id: `cap_${number}`,
        text: `${number}. ${sentence()}`,
        weight: pick(WEIGHTS),
        source_url: `https://example.org/${number >> 4}`,
      };
      if ((await ask({ event: 'CAPTURE', data }, 'CAPTURE_ACK')).event === 'ERROR') return;
      acknowledged.push(data.text);
      ids.push(data.id);
    }
    const navigate = () => argus.run('press', 'next_theme').catch(() => {});
    const step = (number) => {
      const chance = random();
      if (chance < 0.02) return captureByKey(number, () => press(page, `capture_${pick(WEIGHTS)}`));
      if (chance < 0.022) return navigate();
      if (chance < 0.03) return ask({ event: 'UNDO_LAST' }, 'STATE');
      if (chance < 0.6 || ids.length < 2) return captureBySocket(number);
      const data = { from_id: pick(ids), to_id: pick(ids), relationship: 'supports' };
      return ask({ event: 'ADD_CONNECTION', data }, 'CONNECTION_PUSH');
    };
    const kills = [
      async () => process.kill((await hostProcesses(argus)).host, 'SIGKILL'),
      async () => process.kill((await hostProcesses(argus)).listener, 'SIGKILL'),
      () => argus.stopWorker().then(() => press(page, 'next_theme')),
    ];

    await captureBySocket(0);
    const memoryAtStartMb = await memoryMb(argus);
    for (let number = 1; number < ACTIONS; number += 1) {
      const isKilling = number % KILL_EVERY === 0;
      // The kill lands somewhere inside a write.
      await (isKilling ? Promise.all([captureBySocket(number), sleep(random() * 20).then(pick(kills))]) : step(number));
    }

    // Each click is two events, and lands beside the browser's window.
    await until(async () => (await argus.run('doctor')).stdout.includes('with global keys'));
    for (let burst = 0; burst < 50; burst += 1)
      await display.xdotool('mousemove 1399 899 click --repeat 1000 --delay 0 1');
    await captureByKey(ACTIONS, () => display.xdotool('key ctrl+shift+F7'));
    const memoryAtEndMb = await memoryMb(argus);

    const live = (await argus.rows('captures')).map(({ text }) => text);
    const undone = (await argus.rows('removed')).flatMap(({ table, row }) => (table === 'captures' ? row.text : []));
    const onDisk = await until(() => {
      const texts = argus.sessionFiles().flatMap(({ captures }) => captures.map(({ text }) => text));
      return texts.includes(acknowledged.at(-1)) && texts;
    });
    const [inLibrary, inMirror] = [new Set([...live, ...undone]), new Set([...onDisk, ...undone])];
    return {
      actions: ACTIONS,
      acknowledged: acknowledged.length,
      lost: acknowledged.filter((text) => !inLibrary.has(text) || !inMirror.has(text)).length,
      doubled: live.length + onDisk.length + 2 * undone.length - inLibrary.size - inMirror.size,
      keyWorksAfter100000Events: live.includes(acknowledged.at(-1)),
      memoryAtStartMb,
      memoryAtEndMb,
    };
  } finally {
    await argus.close();
    for (const stop of cleanUps) stop();
  }
}
