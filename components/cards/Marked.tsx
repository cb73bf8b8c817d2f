import type { JSX } from 'preact';
import { shownClauses } from '@/components/library/search-state';
import { WithMarks } from '@/components/ui/WithMarks';
import type { Span } from '@/lib/text/fold';
import { findMatches, joinSpans } from '@/lib/text/search/matches';
import type { Clause } from '@/lib/text/search/query';

/** The matches of this page's search, or those of the given clauses. */
export function marksIn(text: string, clauses?: Clause[]): Span[] {
  return joinSpans(findMatches(text, clauses ?? shownClauses.value));
}

export function Marked({ text, clauses }: { text: string; clauses?: Clause[] }): JSX.Element {
  return <WithMarks text={text} marks={marksIn(text, clauses)} />;
}
