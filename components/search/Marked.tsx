import type { JSX } from 'preact';
import { findMatches, joinSpans } from '@/lib/search/matches';
import type { Clause } from '@/lib/search/query';
import type { Span } from '@/lib/search/words';
import { WithMarks } from '../ui/WithMarks';
import { shownClauses } from './search-state';

/** The matches of this page's search, or those of the given clauses. */
export function marksIn(text: string, clauses?: Clause[]): Span[] {
  return joinSpans(findMatches(text, clauses ?? shownClauses.value));
}

export function Marked({ text, clauses }: { text: string; clauses?: Clause[] }): JSX.Element {
  return <WithMarks text={text} marks={marksIn(text, clauses)} />;
}
