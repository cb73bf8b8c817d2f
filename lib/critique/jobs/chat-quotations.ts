// The quotations in a chatbot's answers need no model. The answers are kept with the page's critique, and not the
// verdicts, which hold the library's words and change with it.

import { type Critique, NO_RESULT } from '@/lib/model/critique/critique';
import type { PageReading, Turn } from '@/lib/model/critique/reading';
import { now } from '@/lib/model/time';
import type { CheckedQuotation } from '../draft/checked-draft';
import type { Draft } from '../draft/draft';
import { updateCritique } from '../store/critiques';
import { checkInWorker } from './check-in-worker';

type Answers = { turnId: string; markdown: string }[];

function markdownOf({ text, blockQuotes = [] }: Turn): string {
  return blockQuotes.reduce(
    (draft, block) => (block ? draft.replace(block, () => `\n\n${block.replace(/^/gm, '> ')}\n\n`) : draft),
    text,
  );
}

/** For each answer, its quotations as the library judges them now. */
export async function checkAnswers(answers: Answers, signal: AbortSignal): Promise<CheckedQuotation[][]> {
  const drafts = answers.map(({ markdown }): Draft => ({ format: 'markdown', markdown }));
  return drafts.length > 0 ? (await checkInWorker(drafts, signal)).map(({ quotations }) => quotations) : [];
}

/** Checks the answers on a page, and keeps those that quote. Earlier ones stay, since a long chat shows only some turns. */
export async function keepQuotingAnswers(pageKey: string, reading: PageReading, signal: AbortSignal): Promise<void> {
  const turns = reading.turns.filter(({ role }) => reading.chatbot && role !== 'user');
  const answers = turns.map((turn) => ({ turnId: turn.id, markdown: markdownOf(turn) }));
  const checked = await checkAnswers(answers, signal);
  const found = answers.flatMap((answer, index) => {
    const quotations = checked[index] ?? [];
    return quotations[0] ? { ...answer, altered: quotations.filter(({ state }) => state === 'altered').length } : [];
  });
  const isGone = ({ turnId }: { turnId: string }): boolean => !turns.some(({ id }) => id === turnId);
  await updateCritique(pageKey, (earlier): Critique | undefined => {
    const quoting = [...((reading.isPartial && earlier?.quoting?.filter(isGone)) || []), ...found];
    if (!earlier && quoting.length === 0) return undefined;
    return { ...NO_RESULT, pageKey, title: reading.metadata.title, checkedAt: now(), ...earlier, quoting };
  });
}
