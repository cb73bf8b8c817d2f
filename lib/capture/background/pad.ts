import { editorTakesKey } from '@/lib/browser/editor-keys';
import { buttonSixAction } from '@/lib/browser/settings';
import { browserHasFocus, readingTab } from '@/lib/browser/tabs';
import { readSelection } from '@/lib/documents/background/read-selection';
import type { Weight } from '@/lib/model/weight';
import type { PadAction } from '@/lib/protocol/pad';
import { messageOf } from '@/lib/text/refusal';
import { announce, withdrawToast } from './announce';
import { withBarOffer } from './bar-offer';
import { capture } from './capture';
import { claimSelection } from './claim';
import { rescue } from './hold';
import { changeTheme, cycleSubtopic } from './navigate';
import { chooseNoted, openNote, tellFramesOfNote } from './note';
import { divertToTester } from './pad-tester';
import { createPairing } from './pairing';
import { togglePanel } from './panel';
import type { Outcome, Press, Situation } from './press';
import { enqueue } from './queue';
import { endReview, reviewLast } from './review';
import { divertToTriage } from './triage';

/** Starts at the press, to read the page as it is then, and gives the write that waits for its turn in the queue. */
type Action = (situation: Situation) => Promise<() => Promise<Outcome>>;

const inTurn =
  (write: (situation: Situation) => Promise<Outcome>): Action =>
  async (situation) =>
  () =>
    write(situation);

const captureAs =
  (weight: Weight): Action =>
  async (situation) => {
    const reading = await readSelection(situation);
    const rescued = reading.quote ? undefined : await rescue(situation);
    return async () => rescued ?? capture(weight, reading, situation);
  };

const ACTIONS: Record<Exclude<PadAction, 'toggle_panel'>, Action> = {
  prev_theme: inTurn(() => changeTheme(-1)),
  cycle_subtopic: inTurn(cycleSubtopic),
  next_theme: inTurn(() => changeTheme(1)),
  review_last: inTurn(reviewLast),
  reserved: async (situation) => {
    const reading = await readSelection(situation);
    return () => claimSelection(reading, situation);
  },
  capture_green: captureAs('green'),
  capture_orange: captureAs('orange'),
  capture_red: captureAs('red'),
  capture_neutral: captureAs('neutral'),
  add_note: async (situation) => {
    void tellFramesOfNote(situation.tab?.id, 'coming');
    const reading = await readSelection(situation);
    return () => chooseNoted(reading, situation);
  },
};

async function situate(press: Press): Promise<Situation> {
  const isFromOutside = press.trigger === 'host-key' || press.trigger === 'command-line';
  const [action, tab, isAway] = await Promise.all([
    press.action === 'reserved' && press.trigger !== 'bar' ? buttonSixAction.get() : press.action,
    press.tab ?? readingTab(),
    isFromOutside && browserHasFocus().then((hasFocus) => !hasFocus),
  ]);
  return { ...press, action: action ?? 'reserved', tab, isAway };
}

function failure(error: unknown): Outcome {
  return { title: 'Nothing saved', detail: messageOf(error), failed: true };
}

async function conclude({ opensNoteOn, ...outcome }: Outcome, situation: Situation): Promise<void> {
  // A quote that needs a look is told of also where its note opens.
  const isTold = !opensNoteOn || outcome.offer;
  if (opensNoteOn) void openNote(opensNoteOn, situation);
  else if (situation.action === 'add_note') void tellFramesOfNote(situation.tab?.id, 'gone');
  if (isTold) await announce(await withBarOffer(outcome, situation), situation);
  // Without a new capture, the toast that shows is about the very quote that is noted.
  else if (outcome.pageOffers) void withdrawToast(situation.tab?.id);
}

const LEFT_TO_EDITOR: Outcome = { title: 'The editor on the page took this key', failed: true };

async function prepare(press: Press, situation: Situation): Promise<(() => Promise<Outcome>) | undefined> {
  if (situation.action === 'toggle_panel') return undefined;
  if (press.trigger === 'command' && (await editorTakesKey(press.action, press.tab?.id)))
    return async () => LEFT_TO_EDITOR;
  return ACTIONS[situation.action](situation);
}

async function run(press: Press): Promise<Outcome> {
  const situating = situate(press);
  const preparing = situating
    .then((situation) => prepare(press, situation))
    .catch((error: unknown) => async () => failure(error));
  const outcome = await enqueue(async () => {
    const written = await (await preparing)?.().catch(failure);
    if (written && !written.frameUrl) void endReview();
    return written;
  });

  const situation = await situating;
  if (!outcome) return togglePanel(situation);
  if (outcome !== LEFT_TO_EDITOR) void conclude(outcome, situation);
  return outcome;
}

const pairOff = createPairing<Promise<Outcome>>();

/** Every way to press ends here. */
export async function pressPad(press: Press): Promise<Outcome> {
  if (divertToTester(press)) return { title: 'The pad tester in Settings took this press', failed: true };
  return pairOff(press, async () => divertToTriage(press) ?? run(press));
}
