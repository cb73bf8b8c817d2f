import type { Span } from '../fold';
import { findFormulas } from '../formulas';
import type { Clause } from './query';
import { searchWordsOf } from './words';

export interface SearchMatch extends Span {
  clause: Clause;
}

/** Where a text has any clause of a query, in the order of the text. Matches of two clauses may overlap. */
export function findMatches(text: string, clauses: Clause[]): SearchMatch[] {
  if (clauses.length === 0) return [];
  const words = searchWordsOf(text);
  return words.flatMap(({ start }, index) =>
    clauses.flatMap((clause) => {
      const last = words[index + clause.length - 1];
      const isHere = last && clause.every((term, offset) => term.fit(words[index + offset]?.key ?? ''));
      return isHere ? [{ start, end: last.end, clause }] : [];
    }),
  );
}

/** Joins the spans that overlap or touch. They must be in order. */
export function joinSpans(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const { start, end } of spans) {
    const last = joined.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}

const BEFORE = 30;
const AFTER = 90;

/** A match with the words around it, on one line, and an ellipsis where the text goes on. No formula is cut in two. */
export function around(text: string, { start, end }: Span, further = AFTER): string {
  const before = text.slice(Math.max(0, start - BEFORE), start);
  const after = text.slice(end, end + further);
  const first = start > BEFORE ? start - before.replace(/^\S*\s|^[\udc00-\udfff]/, '').length : 0;
  const last = end + further < text.length ? end + after.replace(/\s\S*$|[\ud800-\udbff]$/, '').length : text.length;
  const formulas = findFormulas(text);
  const cutAt = (edge: number): Span | undefined =>
    formulas.find((formula) => formula.start < edge && edge < formula.end);
  const [from, to] = [cutAt(first)?.start ?? first, cutAt(last)?.end ?? last];
  return `${from > 0 ? '…' : ''}${text.slice(from, to)}${to < text.length ? '…' : ''}`.replace(/\s+/g, ' ');
}
