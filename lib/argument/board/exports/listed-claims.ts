import type { SessionContents } from '@/lib/model/session-contents';
import { type OutlineClaim, outlineOf } from '../outline';
import type { Plan } from '../plan';
import { planOfSession } from '../reconcile';

/** The claims that an export lists, in the order of the outline. */
export function listedClaims(contents: SessionContents): OutlineClaim[] {
  const { captures, bearings, board } = contents;
  // Most of a large session bears on no claim, and would only cost the time to lay it out.
  const tiedIds = new Set([
    ...bearings.map(({ captureId }) => captureId),
    ...(board?.connectors ?? []).map(({ fromId }) => fromId),
  ]);
  const nodes = board?.nodes.filter(({ id, kind, live }) => !live || kind === 'section' || tiedIds.has(id)) ?? [];
  const tied = {
    ...contents,
    captures: captures.filter(({ id }) => tiedIds.has(id)),
    connections: [],
    board: board && { ...board, nodes },
  };
  return [...outlineOf(planOfSession(tied)).claims.values()].filter(({ number }) => number);
}

/** Of the claims with no words and nothing under them, which no export has. */
export function blankClaimIds(plan: Plan): Set<string> {
  return new Set([...outlineOf(plan).claims].flatMap(([id, { number }]) => (number ? [] : id)));
}
