// Gives each kept copy its text, one at a time and the newest first. Nothing is queued: the library itself says which
// copies lack one, so it does not matter how a copy came, or how often the worker was stopped.
import pLimit from 'p-limit';
import { withHiddenPage } from '@/lib/browser/hidden-page';
import { sendMessage } from '@/lib/browser/messages';
import { anyFileChange } from '@/lib/store/kept-files';
import { standBack } from '@/lib/store/urgent-work';
import { watch } from '@/lib/store/watch';
import { countTries, HAS_FAILED, keepText, TRIES_IN_SILENCE, type UnreadCopy, unreadCopies } from '../store/kept-texts';

/** A start is most often for a key press, and a copy that comes by sync is followed by its text. */
const DELAY_MS = 1500;
const LEAST_PAUSE_MS = 60_000;

/** The list is made again after so many, which lets a new capture's PDF go ahead of a thousand old ones. */
const ROUND = 10;

/** A try is counted before it begins, since the file may take the whole extension down. Answers whether to go on. */
async function readOne({ id, hash, type, tries }: UnreadCopy): Promise<boolean> {
  await standBack();
  await countTries(id, tries + 1);
  if (tries === TRIES_IN_SILENCE) await keepText({ id }, { text: '', places: [] }, HAS_FAILED);
  const hadRoom = await sendMessage('readText', { id, hash, type }).catch(console.error);
  // A full disk is no fault of the file's.
  if (hadRoom === false) await countTries(id, Math.min(tries + 1, TRIES_IN_SILENCE - 1));
  return hadRoom !== false;
}

const dueAmong = (unread: UnreadCopy[]): UnreadCopy[] =>
  unread.filter(({ dueAt }) => dueAt <= Date.now()).slice(0, ROUND);

/** Gives those that are unread afterwards. Making that list reads every copy's row, so each is used in full. */
async function readAll(unread: UnreadCopy[]): Promise<UnreadCopy[]> {
  const round = dueAmong(unread);
  for (const copy of round) if (!(await readOne(copy))) return unreadCopies();
  return round.length > 0 ? readAll(await unreadCopies()) : unread;
}

export function keepReadingTexts(): void {
  const inTurn = pLimit(1);
  let timer: ReturnType<typeof setTimeout> | undefined;

  /** Each change puts it off, so it waits for the end of a restore, which may well bring the texts. */
  function lookIn(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => inTurn.pendingCount === 0 && inTurn(readWhatIsDue).catch(console.error), ms);
  }

  async function readWhatIsDue(): Promise<void> {
    const earlier = timer;
    const unread = await unreadCopies();
    const [next] = dueAmong(unread).length > 0 ? await withHiddenPage(() => readAll(unread)) : unread;
    // A worker that is stopped before then looks again as it starts.
    if (next) lookIn(timer === earlier ? Math.max(next.dueAt - Date.now(), LEAST_PAUSE_MS) : DELAY_MS);
  }

  watch(anyFileChange, () => lookIn(DELAY_MS), console.error);
}
