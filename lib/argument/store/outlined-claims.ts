import type { Claim } from '@/lib/model/claim';
import type { SessionContents } from '@/lib/model/session-contents';
import { database } from '@/lib/store/database';
import { claimsIn } from '@/lib/store/queries/claims';
import { filingOf } from '@/lib/store/queries/filing';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { outlineOf } from '../board/outline';
import { planOfSession } from '../board/reconcile';

export interface OutlinedClaim {
  claim: Claim;
  number?: string;
  depth: number;
  heading?: { id: string; text: string };
}

/** The rows that decide the claims' order. Evidence has a say only in whether a claim with no words is numbered. */
async function skeletonOf(sessionId: string): Promise<SessionContents | undefined> {
  const [claims, filing] = await Promise.all([claimsIn(sessionId), filingOf(sessionId)]);
  if (!filing) return undefined;
  if (claims.some(({ text }) => !text.trim())) return readSessionContents(sessionId);
  const claimNodes = await database.boardNodes.bulkGet(claims.map(({ id }) => id));
  const sections = await database.boardNodes.bulkGet([...new Set(claimNodes.flatMap((node) => node?.sectionId ?? []))]);
  const nodes = [...claimNodes, ...sections].filter((node) => node !== undefined);
  const connectors = await database.boardConnectors.where('sessionId').equals(sessionId).toArray();
  return { ...filing, claims, captures: [], connections: [], bearings: [], sources: [], board: { nodes, connectors } };
}

/** A session's claims as the outline has them, without reading its captures. */
export async function outlinedClaims(sessionId: string): Promise<OutlinedClaim[]> {
  const skeleton = await skeletonOf(sessionId);
  if (!skeleton) return [];
  return [...outlineOf(planOfSession(skeleton)).claims.values()].map(({ card, number, depth, heading }) => ({
    claim: card.claim as Claim,
    number,
    depth,
    heading,
  }));
}
