import type { Answer } from '@/lib/model/answer';
import { type Check, QUOTATION_FAULTS } from './check-citations';
import { citedNumbers, readAnswer } from './read-answer';

/** What failed, in a sentence each. */
export function faultsOf(checks: Check[]): string[] {
  const faults = checks.flatMap((check) =>
    check.is === 'citation'
      ? check.numbers.flatMap(({ number, wasSent }) => (wasSent ? [] : `[${number}] is no source that was sent.`))
      : check.fault
        ? `“${check.words}” is ${QUOTATION_FAULTS[check.fault]}.`
        : [],
  );
  return [...new Set(faults)];
}

/** An answer as a text that stands alone: it names its sources, and keeps the marks of what failed. */
export function noteTextOf(answer: Answer): string {
  const { checks } = readAnswer(answer.text, answer);
  const sources = citedNumbers(checks).map((number) => `[${number}] ${answer.excerpts[number - 1]?.label}`);
  const faults = faultsOf(checks).map((fault) => `Failed the check: ${fault}`);
  return [answer.text, sources.join('\n'), faults.join('\n')].filter(Boolean).join('\n\n');
}
