import pLimit from 'p-limit';
import { browser } from 'wxt/browser';
import { modelSettings } from '@/lib/ai/store/model-account';
import { storedValue } from '@/lib/browser/stored-value';
import { toTab } from '@/lib/browser/tabs';
import { readTab } from '@/lib/documents/browser/read-tab';
import { turnsToCritique } from '@/lib/model/critique/critique';
import { isConversation } from '@/lib/model/critique/reading';
import { pageKey } from '@/lib/model/page-key';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { checkQuotationsInHiddenPage, critiqueInHiddenPage } from '../browser/background-critique';
import { critiqueTurns } from '../browser/critique-tab';
import { today, usedToday, watchLimit, watchProblem, watchUse } from '../browser/watch-settings';
import { partsOf } from '../parts';
import { refreshFindings, stateOf } from './refresh';

/** The answers and pages that were sent, so that one whose critique fails is not sent again and again. */
const attempted = storedValue<string[]>('session', 'watchAttempted', []);
const ATTEMPTS_KEPT = 2000;

const inTurn = pLimit(1);
const waiting = new Map<number, Promise<boolean>>();

async function spend(requests: number): Promise<void> {
  const [used, limit] = [usedToday(await watchUse.get()), await watchLimit.get()];
  if (used + requests > limit)
    throw new Refusal('That would go over today’s limit. Raise it, or check the page yourself.');
  await watchUse.set({ day: today(), count: used + requests });
}

async function watchTab(tabId: number): Promise<boolean> {
  const tab = toTab(await browser.tabs.get(tabId));
  const { critique, isWatched } = await stateOf(tab?.url);
  if (!tab || !isWatched) return false;
  const reading = await readTab(tab).catch(() => undefined);
  // A chatbot's page without turns is its home page or has changed, and is read only when the user asks.
  if (!reading || (reading.chatbot && !isConversation(reading))) return true;

  const [key, tried] = [pageKey(tab.url), [...(await attempted.get())]];
  const attemptOf = ({ id }: { id: string }): string => (isConversation(reading) ? `${key} ${id}` : key);
  const turns = turnsToCritique(reading, critique).filter((turn) => !tried.includes(attemptOf(turn)));
  if (turns.length === 0 || (critique && !isConversation(reading))) return false;
  try {
    // They cost no request, so they are checked also with no model, and over the limit.
    const quoting = `quotations ${key} ${turns.at(-1)?.id}`;
    if (reading.chatbot && !tried.includes(quoting)) {
      tried.push(quoting);
      await attempted.set(tried.slice(-ATTEMPTS_KEPT));
      await checkQuotationsInHiddenPage(key, reading);
      await refreshFindings(tabId);
    }
    const settings = await modelSettings();
    if (!settings) throw new Refusal('It needs a model. Add a key or a local server in Settings.');
    await spend(
      partsOf(
        reading.turns,
        turns.map(({ id }) => id),
        settings.provider,
      ).length,
    );
    await attempted.set([...tried, ...new Set(turns.map(attemptOf))].slice(-ATTEMPTS_KEPT));
    await critiqueTurns({ tab, reading, turns, runCritique: critiqueInHiddenPage });
    await watchProblem.set(null);
    await refreshFindings(tabId);
  } catch (error) {
    await watchProblem.set({ pageKey: key, message: messageOf(error) });
  }
  return false;
}

/** Critiques what is new in a watched tab, one tab at a time. It gives whether the page had nothing to read yet. */
export function watchSettledTab(tabId: number): Promise<boolean> {
  const queued = waiting.get(tabId);
  if (queued) return queued;
  const turn = inTurn(() => {
    waiting.delete(tabId);
    return watchTab(tabId).catch(() => false);
  });
  waiting.set(tabId, turn);
  return turn;
}
