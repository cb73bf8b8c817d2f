// Works through the queue of look-ups, one at a time and always after the capture that caused one.
import { browser } from 'wxt/browser';
import { keepAwake } from '@/lib/browser/keep-awake';
import { answerScreens } from '@/lib/browser/listen';
import { storedValue } from '@/lib/browser/stored-value';
import { currentRevision } from '@/lib/store/change-feed';
import { messageOf } from '@/lib/text/refusal';
import { looksUpItself, lookUpHoldUp, untoldRetractions } from '../browser/look-up-state';
import { cancelLookUps, getLookUp, lookUpSource, noteFailure, queueDueSince, waitingLookUps } from '../store/look-ups';

const ALARM = 'look-up';
const RETRY_MINUTES = 5;
const AFTER_CHANGE_MS = 1500;
const SWEEP_EVERY_MS = 24 * 3_600_000;
/** After more changes than this, reading every source is quicker than reading the changes. */
const MOST_CHANGES = 5000;
/** This many in a row mean that the registry is out of reach, and not that it stumbles over one work. */
const MOST_FAILURES = 3;

/** How far the library has been looked through for papers, and when all of it last was. */
const sweep = storedValue('local', 'lookUpSweep', { revision: 0, at: 0 });

async function queueDue(): Promise<void> {
  const [{ revision, at }, latest] = await Promise.all([sweep.get(), currentRevision()]);
  const isWhole = Math.abs(Date.now() - at) > SWEEP_EVERY_MS || latest < revision || latest - revision > MOST_CHANGES;
  if (isWhole) await sweep.set({ revision: await queueDueSince(0), at: Date.now() });
  else if (latest > revision) await sweep.set({ revision: await queueDueSince(revision), at });
}

/** What was queued goes, so switching the setting on again has to look through everything. */
async function forgetDue(): Promise<void> {
  if ((await sweep.get()).at === 0) return;
  await cancelLookUps('setting');
  await sweep.set({ revision: 0, at: 0 });
}

/** Gives why some are still waiting. */
async function drain(): Promise<string> {
  let [holdUp, failures] = ['', 0];
  for (const id of await waitingLookUps()) {
    if (!navigator.onLine) return 'This computer is offline.';
    // The user may have cancelled, or switched the setting off, since the list was read.
    const { waitsFor } = (await getLookUp(id)) ?? {};
    if (!waitsFor || (waitsFor === 'setting' && (await looksUpItself.get()) !== 'on')) continue;
    try {
      if ((await lookUpSource(id)).isNewlyRetracted)
        await untoldRetractions.set([...(await untoldRetractions.get()), id]);
      failures = 0;
    } catch (error) {
      await noteFailure(id);
      holdUp = messageOf(error);
      if (++failures === MOST_FAILURES) break;
    }
  }
  return holdUp;
}

export function keepLookingUp(onLibraryChange: (listener: () => void) => void): void {
  let [isOn, isPlanned, isRunning, isCalledAgain] = [false, false, false, false];

  async function work(): Promise<void> {
    do {
      isCalledAgain = false;
      await ((await looksUpItself.get()) === 'on' ? queueDue() : forgetDue());
      await lookUpHoldUp.set(await drain());
    } while (isCalledAgain);
  }

  function start(): void {
    isCalledAgain = true;
    if (isRunning) return;
    isRunning = true;
    keepAwake(work)
      .catch(console.error)
      .finally(() => (isRunning = false));
  }

  function startSoon(): void {
    if (isPlanned) return;
    isPlanned = true;
    setTimeout(() => {
      isPlanned = false;
      start();
    }, AFTER_CHANGE_MS);
  }

  looksUpItself.watch((setting) => {
    if (isOn || setting === 'on') startSoon();
    isOn = setting === 'on';
  });
  onLibraryChange(() => isOn && startSoon());
  answerScreens({ lookUpsQueued: start });
  addEventListener('online', start);
  browser.alarms.onAlarm.addListener(({ name }) => name === ALARM && start());
  // Creating it again would put it off, each time that the worker starts.
  void browser.alarms
    .get(ALARM)
    .then((alarm) => (alarm ? undefined : browser.alarms.create(ALARM, { periodInMinutes: RETRY_MINUTES })));
}
