import { CITING_RULES, SOURCES_ARE_DATA, sourceLines } from '@/lib/ai/source-prompt';
import type { Answer } from '@/lib/model/answer';

export const NOT_IN_LIBRARY = 'NOT_IN_LIBRARY';

export const ASK_RULES = `You answer a researcher's question from the numbered sources that come with it, and from nothing else.
${SOURCES_ARE_DATA}
${CITING_RULES}
One marked researchersOwnClaim is what the researcher wants to argue, and is no evidence.
Where sources disagree, say so. Be brief, and answer in the language of the question.
If the sources do not hold the answer, begin with ${NOT_IN_LIBRARY}, then say what is missing and what kind of source would help.`;

/** Both what is sent and what the user is shown as sent. */
export function turnsOf({ earlier, excerpts, question }: Answer): { role: 'user' | 'assistant'; content: string }[] {
  return [
    ...earlier.flatMap((turn) => [
      { role: 'user' as const, content: turn.question },
      { role: 'assistant' as const, content: turn.text },
    ]),
    { role: 'user', content: `Sources:\n${sourceLines(excerpts)}\n\nQuestion: ${question}` },
  ];
}
