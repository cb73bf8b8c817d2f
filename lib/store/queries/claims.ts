import type { Capture } from '@/lib/model/capture';
import { type Bearing, type Claim, type Tally, tallyOf } from '@/lib/model/claim';
import { groupBy } from '@/lib/model/group-by';
import { database } from '../database';

export type ClaimEvidence = Bearing & { capture: Capture };

async function evidenceWhere(field: 'claimId' | 'sessionId', id: string): Promise<ClaimEvidence[]> {
  const bearings = await database.bearings.where(field).equals(id).toArray();
  const captures = await database.captures.bulkGet(bearings.map(({ captureId }) => captureId));
  return bearings.flatMap((bearing, index) => (captures[index] ? { ...bearing, capture: captures[index] } : []));
}

export async function claimTally(claimId: string): Promise<Tally> {
  return tallyOf(await evidenceWhere('claimId', claimId));
}

export function claimsIn(sessionId: string): Promise<Claim[]> {
  return database.claims.where('sessionId').equals(sessionId).sortBy('createdAt');
}

/** By claim id, the captures that bear on each of a session's claims. */
export async function evidenceByClaim(sessionId: string): Promise<Map<string, ClaimEvidence[]>> {
  return groupBy(await evidenceWhere('sessionId', sessionId), ({ claimId }) => claimId);
}

/** The claims that a capture bears on. */
export async function bearingsOf(captureId: string): Promise<(Bearing & { claim: Claim })[]> {
  const bearings = await database.bearings.where('captureId').equals(captureId).toArray();
  if (bearings.length === 0) return [];
  const claims = await database.claims.bulkGet(bearings.map(({ claimId }) => claimId));
  return bearings.flatMap((bearing, index) => (claims[index] ? { ...bearing, claim: claims[index] } : []));
}
