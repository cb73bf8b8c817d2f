import type { Anchor } from '../anchor';
import type { WordsInTurn } from './reading';

export interface Concept extends WordsInTurn {
  id: string;
  name: string;
  anchor?: Anchor;
}

export interface ConceptRelation {
  from: string;
  to: string;
  label: string;
}

/** Directed, and without cycles. */
export interface ConceptGraph {
  concepts: Concept[];
  relations: ConceptRelation[];
}

/** A concept that comes up again is the same node. */
export const conceptId = (name: string): string => name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

function reaches(onward: Map<string, string[]>, from: string, to: string): boolean {
  const reached = new Set([from]);
  for (const id of reached) for (const next of onward.get(id) ?? []) reached.add(next);
  return reached.has(to);
}

/** Adds what is new. A relation that dangles, repeats one or would close a cycle is dropped, so the earlier ones stand. */
export function grownGraph(graph: ConceptGraph, added: ConceptGraph): ConceptGraph {
  const onward = new Map<string, string[]>();
  const concepts = [...graph.concepts, ...added.concepts].filter(({ id }) => !onward.has(id) && onward.set(id, []));
  const relations = [...graph.relations, ...added.relations].filter(({ from, to }) => {
    const targets = onward.get(from);
    return targets && onward.has(to) && !targets.includes(to) && !reaches(onward, to, from) && targets.push(to);
  });
  return { concepts, relations };
}
