import { counted } from '@/lib/text/excerpt';
import { findCandidates } from '@/lib/text/quotations/candidates';
import { findQuotations, type Quotation } from '@/lib/text/quotations/find-quotations';
import { type Candidate, judge, type Original, type Verdict } from '@/lib/text/quotations/judge';
import { withoutMarkup } from '@/lib/text/quotations/markup';
import { patternOf } from '@/lib/text/quotations/pattern';
import { tokensOf } from '@/lib/text/quotations/tokens';
import { Refusal } from '@/lib/text/refusal';
import { titlesOf } from './originals';

export type CheckedQuotation = { quote: string; line: number } & Verdict;

/** Several books. */
export const MAX_DRAFT_LENGTH = 10_000_000;
const MAX_QUOTATIONS = 20_000;

export const STATES = ['altered', 'unknown', 'exact'] as const;

function judgeAll(quotations: Quotation[], originals: Original[]): Verdict[] {
  const read = new Map<number, Candidate>();
  function candidateAt(index: number): Candidate {
    const original = originals[index] as Original;
    const candidate = read.get(index) ?? { original, tokens: tokensOf(original.text) };
    read.set(index, candidate);
    return candidate;
  }
  const runs = quotations.map(({ text }) =>
    patternOf(withoutMarkup(text)).runs.map((run) => run.map((token) => token.text).join(' ')),
  );
  const { candidates, counts } = findCandidates(
    runs,
    originals.map(({ text }) => text),
  );
  return quotations.map((quotation, index) => judge(quotation, candidates[index]?.map(candidateAt) ?? [], counts));
}

/** Compares each quotation in Markdown or plain text with the originals. Model-written ones verify nothing. */
export function checkDraft(draft: string, originals: Original[]): CheckedQuotation[] {
  if (draft.length > MAX_DRAFT_LENGTH) {
    throw new Refusal(`A draft can have ${counted(MAX_DRAFT_LENGTH, 'character')} at most. Check it in parts.`);
  }
  const outer = findQuotations(draft);
  const all = outer.flatMap((quotation) => [quotation, ...(quotation.inner ?? [])]);
  if (all.length > MAX_QUOTATIONS) {
    throw new Refusal(`A draft can have ${counted(MAX_QUOTATIONS, 'quotation')} at most. Check it in parts.`);
  }
  const evidence = originals.filter(({ modelWritten }) => !modelWritten);
  const verdicts = new Map(judgeAll(all, evidence).map((verdict, index) => [all[index], verdict]));

  const unknown = outer.filter((quotation) => verdicts.get(quotation)?.state === 'unknown');
  const byModels = originals.filter(({ modelWritten }) => modelWritten);
  for (const [index, { state }] of judgeAll(unknown, byModels).entries()) {
    if (state !== 'exact') continue;
    verdicts.set(unknown[index], { state: 'unknown', reason: 'Only model-written text has these words.' });
  }

  // A draft also puts titles in quotation marks. One that is only like a title is no bent quote.
  const marked = unknown.filter(({ isDoubtful }) => !isDoubtful);
  for (const [index, verdict] of judgeAll(marked, titlesOf(evidence)).entries()) {
    if (verdict.state === 'exact') verdicts.set(marked[index], { ...verdict, reason: 'These words are in its title.' });
  }

  const checked = (quotation: Quotation): CheckedQuotation => ({
    quote: quotation.text,
    line: quotation.line,
    ...(verdicts.get(quotation) as Verdict),
  });
  return outer.flatMap((quotation) => {
    const whole = checked(quotation);
    if (whole.state !== 'unknown') return whole;
    const bent = (quotation.inner ?? []).map(checked).filter(({ state }) => state === 'altered');
    return quotation.isDoubtful ? bent : [whole, ...bent];
  });
}

/** "12 quotations: 1 altered, 2 unknown, 9 exact". */
export function summaryOf(checked: CheckedQuotation[]): string {
  const counts = STATES.map((state) => `${checked.filter((each) => each.state === state).length} ${state}`);
  const retracted = checked.filter(({ original }) => original?.notice === 'retraction').length;
  const warning =
    retracted > 0 ? `. ${counted(retracted, 'is from a retracted source', 'are from retracted sources')}` : '';
  return `${counted(checked.length, 'quotation')}: ${counts.join(', ')}${warning}`;
}
