// The host alone, driven over stdio by the tests' stand-in extension. Memory is read from /proc, so it needs Linux.
import { readFileSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { installedHost } from '../host/installed-host';
import { connectExtension } from '../host/stand-in-extension';
import { StandInLibrary } from '../host/stand-in-library';
import { subscribe } from '../support/socket-client';
import { percentile, round } from './figures';

const SENTENCE = 'A short sleep after learning improved next-day recall — though only in the “late” group. ';

function fill(library, captures) {
  const sessionIds = [
    library.sessionId,
    ...Array.from({ length: 9 }, (_, index) => library.addSession(`Paper ${index}`)),
  ];
  let sourceId: string;
  for (let count = 0; count < captures; count += 1) {
    if (count % 10 === 0) sourceId = library.addSource(`Source ${count}`).id;
    const text = `${count}. ${SENTENCE.repeat(3)}`;
    const anchor = { exact: text, prefix: SENTENCE.slice(0, 32), suffix: SENTENCE.slice(-32) };
    const sessionId = sessionIds[Math.floor(count / 10) % 10];
    library.capture(text, { sessionId, sourceId, anchor, context: { before: SENTENCE, after: SENTENCE } });
  }
}

async function timed(work) {
  const startedAt = performance.now();
  await work();
  return round(performance.now() - startedAt);
}

/** From sending a batch to its CAPTURE_PUSH, twenty times a second. */
async function pushTimes(extension, client, count) {
  const times = [];
  while (times.length < count) {
    const { id } = extension.library.capture(SENTENCE);
    const durable = extension.sync();
    times.push(await timed(() => client.next('CAPTURE_PUSH', (capture) => capture.id === id)));
    await Promise.all([durable, sleep(50)]);
  }
  return times;
}

const peakRssMb = ({ child }) =>
  round(readFileSync(`/proc/${child.pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1] / 1024);

async function measure(captures) {
  const cleanUps = [];
  const cleanUp = (step) => cleanUps.unshift(step);
  const computer = await installedHost({}, cleanUp);
  const library = new StandInLibrary();
  fill(library, captures);
  let extension: Awaited<ReturnType<typeof connectExtension>>;
  const connect = async () => {
    extension = await connectExtension(computer, { library, cleanUp });
  };
  try {
    const firstMirrorMs = await timed(connect);
    const paperId = library.since(0).findLast(({ change }) => change.table === 'sessions').change.id;
    while (!computer.sessionFile(library, paperId)) await sleep(200);
    const firstMirrorPeakRssMb = peakRssMb(extension);
    await extension.quit();
    const reopenMs = await timed(connect);
    const client = await subscribe(computer.port);
    const usual = await pushTimes(extension, client, 200);
    // A tombstone makes the host rewrite its whole log.
    library.erase('captures', library.since(library.revision - 1)[0].change.id);
    const compacting = await pushTimes(extension, client, 80);
    return {
      logMb: round(statSync(computer.logOf(library)).size / 2 ** 20),
      firstMirrorMs,
      firstMirrorPeakRssMb,
      reopenMs,
      pushP50Ms: percentile(usual, 50),
      pushP95Ms: percentile(usual, 95),
      pushMaxMs: percentile(usual, 100),
      compactingPushP95Ms: percentile(compacting, 95),
      compactingPushMaxMs: percentile(compacting, 100),
      peakRssMb: peakRssMb(extension),
    };
  } finally {
    for (const step of cleanUps) await step();
  }
}

export async function run() {
  return { empty: await measure(0), at100000: await measure(100_000) };
}
