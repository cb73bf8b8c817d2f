// Keys are pressed through X11 and memory is read from /proc, so this needs Linux.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDisplay } from '../support/display';
import { Argus } from '../support/launch';
import { press } from '../support/reading';
import { round } from './figures';
import { createWork, until } from './soak-work';

const KILL_EVERY = 250;

const readProc = (pid, name) => readFileSync(`/proc/${pid}/${name}`, 'utf8');
const childrenOf = (pid) => readProc(pid, `task/${pid}/children`).split(' ').filter(Boolean).map(Number);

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

/** On one of the browser's own pages no script of ARGUS runs, so only the host's listener can hear the key. */
async function keyWorksAfterFlood(argus, display, { ask }) {
  await argus.visit('chrome://version');
  await until(async () => (await argus.run('doctor')).stdout.includes('with global keys'));
  // Each click is two events, and lands beside the browser's window.
  for (let burst = 0; burst < 50; burst += 1)
    await display.xdotool('mousemove 1399 899 click --repeat 1000 --delay 0 1 sleep 0.5');
  const theme = async () => (await ask({ event: 'GET_STATE' }, 'STATE')).data.theme;
  const before = await theme();
  await display.xdotool('key ctrl+shift+F3');
  return until(async () => (await theme()) !== before).catch(() => false);
}

/** Counts in the database and in the mirror's session files. What was undone must be in the trash, and only there. */
async function audit(argus, expected, lastText) {
  const files = await until(() => {
    const sessions = argus.sessionFiles();
    return sessions.some(({ captures }) => captures.some(({ text }) => text === lastText)) && sessions;
  });
  const removed = await argus.rows('removed');
  const keyOf = (row) => row.text ?? `${row.fromId ?? row.from_id} ${row.toId ?? row.to_id}`;
  const counts = { lost: 0, doubled: 0 };
  for (const table of ['captures', 'connections']) {
    const trashed = removed.flatMap((entry) => (entry.table === table ? entry.row : []));
    for (const rows of [await argus.rows(table), files.flatMap((file) => file[table])]) {
      const keys = [...rows, ...trashed].map(keyOf);
      const found = new Set(keys);
      counts.lost += [...expected[table]].filter((key) => !found.has(key)).length;
      counts.doubled += keys.length - found.size;
    }
  }
  return counts;
}

export async function run(actions = 20_000) {
  const cleanUps = [];
  const display = await startDisplay((step) => cleanUps.push(step));
  const argus = await Argus.launch({ host: true, display: display.env.DISPLAY });
  try {
    const page = await argus.open('<title>Soak</title><p>Nothing yet.</p>');
    await argus.welcomePage().close();
    const work = createWork(argus, page);
    const killers = {
      host: async () => process.kill((await hostProcesses(argus)).host, 'SIGKILL'),
      listener: async () => process.kill((await hostProcesses(argus)).listener, 'SIGKILL'),
      // A stopped worker sleeps until something happens in the browser.
      worker: () => argus.stopWorker().then(() => press(page, 'cycle_subtopic')),
    };
    const kills = { host: 0, listener: 0, worker: 0 };

    await work.captureByKey(0);
    const memoryAtStartMb = await memoryMb(argus);
    for (let number = 1; number < actions - 1; number += 1) {
      if (number % KILL_EVERY) {
        await work.step(number);
        continue;
      }
      // The kill lands somewhere inside a capture.
      const victim = work.pick(Object.keys(killers));
      kills[victim] += 1;
      await work.pick([work.captureByKey, work.captureBySocket])(number, () =>
        sleep(work.random() * 20).then(killers[victim]),
      );
      await hostProcesses(argus);
    }
    await work.captureBySocket(actions - 1);

    const { captures, connections } = work.expected;
    return {
      actions: Number(actions),
      captures: captures.length,
      connections: connections.size,
      kills,
      ...(await audit(argus, work.expected, captures.at(-1))),
      keyWorksAfter100000Events: await keyWorksAfterFlood(argus, display, work),
      memoryAtStartMb,
      memoryAtEndMb: await memoryMb(argus),
    };
  } finally {
    await argus.close();
    for (const stop of cleanUps) stop();
  }
}
