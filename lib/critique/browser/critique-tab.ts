import { browser } from 'wxt/browser';
import type { CritiqueRequest } from '@/lib/browser/critique-calls';
import { type Tab, toTab } from '@/lib/browser/tabs';
import { anchorsInTab } from '@/lib/documents/browser/read-tab';
import { type CritiqueResult, withCritiqueResult } from '@/lib/model/critique/critique';
import { isConversation, type PageReading, type Turn } from '@/lib/model/critique/reading';
import { pageKey } from '@/lib/model/page-key';
import { now } from '@/lib/model/time';
import { Refusal } from '@/lib/text/refusal';
import { getCritique, updateCritique } from '../store/critiques';

interface TabCritique {
  tab: Tab;
  reading: PageReading;
  turns: Turn[];
  runCritique(request: CritiqueRequest): Promise<CritiqueResult>;
}

const movedOn = (): Refusal =>
  new Refusal('The tab left the page during the check, so nothing was kept. Go back and check again.');

/** Has some turns critiqued, finds the words in the page, and keeps the result: all of it or none. */
export async function critiqueTurns({ tab, reading, turns, runCritique }: TabCritique): Promise<void> {
  const key = pageKey(tab.url);
  const known = isConversation(reading) ? (await getCritique(key))?.concepts : undefined;
  const outcome = await runCritique({
    reading,
    turnIds: turns.map(({ id }) => id),
    knownConcepts: known?.map(({ name }) => name) ?? [],
  });

  const shown = toTab(await browser.tabs.get(tab.id).catch(() => undefined));
  if (!shown || pageKey(shown.url) !== key) throw movedOn();
  const placed = [...outcome.findings, ...outcome.concepts];
  const wanted = placed.map(({ turnId, words }) => ({ turnId, words }));
  const anchors = await anchorsInTab(shown, wanted).catch(() => Promise.reject(movedOn()));
  for (const [index, each] of placed.entries()) each.anchor = anchors[index] ?? undefined;

  await updateCritique(key, (earlier) => ({
    ...withCritiqueResult(earlier, outcome, reading),
    quoting: earlier?.quoting,
    pageKey: key,
    title: reading.metadata.title,
    checkedAt: now(),
  }));
}
