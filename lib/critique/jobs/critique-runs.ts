import { signal } from '@preact/signals';
import { requireService } from '@/lib/ai/store/saved-service';
import { sendMessage } from '@/lib/browser/messages';
import type { Tab } from '@/lib/browser/tabs';
import { readTab } from '@/lib/documents/browser/read-tab';
import { turnsToCritique } from '@/lib/model/critique/critique';
import { pageKey } from '@/lib/model/page-key';
import { finder } from '@/lib/search/jobs/finder-client';
import { messageOf } from '@/lib/text/refusal';
import { critiqueTurns } from '../browser/critique-tab';
import { getCritique } from '../store/critiques';
import { keepQuotingAnswers } from './chat-quotations';

export interface CritiqueRun {
  /** What is being done, for as long as anything is. */
  step?: string;
  stop?(): void;
  problem?: string;
  /** The model had seen all that is on the page. */
  isUpToDate?: boolean;
}

/** By page. It lives outside the view, so a critique goes on while the user looks at something else. */
export const critiqueRuns = signal<Record<string, CritiqueRun>>({});

/** Critiques what is new on a page, or with `again` all of it. Its quotations need no model, and so come first. */
export async function critiquePage(tab: Tab, again = false): Promise<void> {
  const key = pageKey(tab.url);
  if (critiqueRuns.value[key]?.step) return;
  const running = new AbortController();
  const { signal } = running;
  function show(fields: CritiqueRun): void {
    if (!signal.aborted)
      critiqueRuns.value = { ...critiqueRuns.value, [key]: { ...critiqueRuns.value[key], ...fields } };
  }
  function stop(): void {
    show({ step: undefined });
    running.abort();
  }
  show({ step: 'Reading the page…', stop, problem: undefined, isUpToDate: false });
  try {
    const reading = await readTab(tab);
    await keepQuotingAnswers(key, reading, signal);
    await sendMessage('critiqueChanged', tab.id);
    const turns = turnsToCritique(reading, again ? undefined : await getCritique(key));
    if (turns.length === 0) return show({ step: undefined, isUpToDate: true });
    const [service, { runCritique }] = await Promise.all([requireService(), import('./run-critique')]);
    const context = { service, finder, signal, onStep: (step: string) => show({ step }) };
    await critiqueTurns({
      tab,
      reading,
      turns,
      runCritique: (request) => runCritique(context, request, 'question'),
    });
    await sendMessage('critiqueChanged', tab.id);
    show({ step: undefined });
  } catch (error) {
    show({ step: undefined, problem: messageOf(error) });
  }
}
