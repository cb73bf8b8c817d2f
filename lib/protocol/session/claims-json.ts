import type { z } from 'zod';
import { type Bearing, bearingId, type Claim, type ClaimRelation, isQuotation } from '@/lib/model/claim';
import type { Session } from '@/lib/model/filing';
import { oldestFirst, toJsonTime } from '@/lib/model/time';
import { fromWordingJson, toWordingJson } from './capture-json';
import type { writtenClaimSchema } from './session-json-schema';

export interface ClaimJson {
  id: string;
  text: string;
  created_at: string;
  /** Whether `text` is still the source's own words. */
  is_quotation: boolean;
  source_id: string | null;
  /** The selection that the claim was made from. */
  origin: {
    text: string;
    source_url: string;
    source_title: string;
    page: number | null;
    last_page?: number;
    page_label?: string;
    model_written?: boolean;
  } | null;
  evidence: { id: string; capture_id: string; relation: ClaimRelation; order?: number; created_at: string }[];
}

function toOriginJson({ modelWritten, ...origin }: NonNullable<Claim['origin']>): ClaimJson['origin'] {
  const { frame_url, ...written } = toWordingJson({ ...origin, pageKey: '' });
  return { ...written, page: written.page ?? null, ...(modelWritten && { model_written: true }) };
}

/** `bearings` are this claim's. */
export function toClaimJson(claim: Claim, bearings: Bearing[]): ClaimJson {
  const { id, text, origin } = claim;
  return {
    id,
    text,
    created_at: toJsonTime(claim.createdAt),
    is_quotation: isQuotation(claim),
    source_id: claim.sourceId ?? null,
    origin: origin ? toOriginJson(origin) : null,
    evidence: oldestFirst(bearings.map((bearing) => ({ ...bearing, id: bearing.exportedId ?? bearing.id }))).map(
      (bearing) => ({
        id: bearing.id,
        capture_id: bearing.captureId,
        relation: bearing.relation,
        ...(bearing.order !== undefined && { order: bearing.order }),
        created_at: toJsonTime(bearing.createdAt),
      }),
    ),
  };
}

/** Of two relations of one capture, the later holds. */
export function fromClaimJson(
  written: z.infer<typeof writtenClaimSchema> & { id: string },
  session: Session,
): { claim: Claim; bearings: Bearing[] } {
  const { id, text, origin, source_id: sourceId, created_at: createdAt = session.createdAt } = written;
  const claim: Claim = { id, sessionId: session.id, text, createdAt, ...(sourceId && { sourceId }) };
  if (origin) {
    const { url, title, locator } = fromWordingJson(origin);
    claim.origin = { text: origin.text, url, title, locator, modelWritten: origin.model_written };
  }
  const bearings = (written.evidence ?? []).map((evidence): Bearing => {
    const ends = { captureId: evidence.capture_id, claimId: id };
    const own = { ...ends, id: bearingId(ends), sessionId: session.id, relation: evidence.relation };
    const exportedId = evidence.id !== own.id && evidence.id;
    const place = typeof evidence.order === 'number' && { order: evidence.order };
    return { ...own, ...place, createdAt: evidence.created_at ?? createdAt, ...(exportedId && { exportedId }) };
  });
  return { claim, bearings: [...new Map(bearings.map((bearing) => [bearing.captureId, bearing])).values()] };
}
