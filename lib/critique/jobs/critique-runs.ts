import { signal } from '@preact/signals';
import { requireService } from '@/lib/ai/store/saved-service';
import { sendMessage } from '@/lib/browser/messages';
import type { Tab } from '@/lib/browser/tabs';
import { readTab } from '@/lib/documents/browser/read-tab';
import { turnsToCritique } from '@/lib/model/critique/critique';
import type { PageReading } from '@/lib/model/critique/reading';
import { pageKey } from '@/lib/model/page-key';
import { finder } from '@/lib/search/jobs/finder-client';
import { messageOf } from '@/lib/text/refusal';
import { critiqueTurns } from '../browser/critique-tab';
import type { CheckedQuotation } from '../draft/checked-draft';
import type { Draft } from '../draft/draft';
import { getCritique } from '../store/critiques';
import { checkInWorker } from './check-in-worker';

export interface CritiqueRun {
  /** What is being done, for as long as anything is. */
  step?: string;
  stop?(): void;
  problem?: string;
  /** The model had seen all that is on the page. */
  isUpToDate?: boolean;
  /** In a chatbot's answers. They are checked anew each time, since the library changes. */
  quotations?: (CheckedQuotation & { turnId: string })[];
}

/** By page. It lives outside the view, so a critique goes on while the user looks at something else. */
export const critiqueRuns = signal<Record<string, CritiqueRun>>({});

async function checkQuotations(
  { turns, chatbot }: PageReading,
  signal: AbortSignal,
): Promise<CritiqueRun['quotations']> {
  const answers = turns.filter(({ role }) => chatbot && role !== 'user');
  const drafts = answers.map(({ text, blockQuotes = [] }) =>
    blockQuotes.reduce(
      (draft, block) => (block ? draft.replace(block, () => `\n\n${block.replace(/^/gm, '> ')}\n\n`) : draft),
      text,
    ),
  );
  const asDraft = (markdown: string): Draft => ({ format: 'markdown', markdown });
  const checked = drafts.length > 0 ? await checkInWorker(drafts.map(asDraft), signal) : [];
  return answers.flatMap(({ id }, index) => checked[index]?.quotations.map((each) => ({ ...each, turnId: id })) ?? []);
}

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
    show({ quotations: await checkQuotations(reading, signal) });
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
