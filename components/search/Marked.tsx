import type { JSX } from 'preact';
import { findMatches, joinSpans } from '@/lib/search/matches';
import type { Clause } from '@/lib/search/query';
import { shownClauses } from './search-state';

/** A text with the matches of this page's search marked, or those of the given clauses. */
export function Marked({ text, clauses }: { text: string; clauses?: Clause[] }): JSX.Element {
  const spans = joinSpans(findMatches(text, clauses ?? shownClauses.value));
  return (
    <>
      {spans.flatMap(({ start, end }, index) => [
        text.slice(spans[index - 1]?.end ?? 0, start),
        <mark key={start} data-start={start}>
          {text.slice(start, end)}
        </mark>,
      ])}
      {text.slice(spans.at(-1)?.end ?? 0)}
    </>
  );
}
