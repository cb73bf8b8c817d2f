import { z } from 'zod';
import { digest } from '@/lib/text/digest';
import { counted } from '@/lib/text/excerpt';
import { type Capture, captureSchema } from './capture';
import { idSchema, timeSchema } from './fields';
import { MAX_QUOTE_LENGTH } from './limits';
import type { Weight } from './weight';

export const claimSchema = z.object({
  id: idSchema,
  sessionId: idSchema,
  /** Empty while a claim that was placed on the board waits for its words. */
  text: z.string().max(MAX_QUOTE_LENGTH),
  createdAt: timeSchema,
  sourceId: idSchema.optional(),
  /** The selection that it was made from. Rewording the claim leaves this as it was. */
  origin: captureSchema
    .pick({ text: true, url: true, title: true, locator: true })
    .extend({ modelWritten: z.boolean().optional() })
    .optional(),
});
export type Claim = z.infer<typeof claimSchema>;

export const CLAIM_RELATIONS = ['supports', 'qualifies', 'rebuts'] as const;
export type ClaimRelation = (typeof CLAIM_RELATIONS)[number];

/** How one capture bears on one claim. */
export const bearingSchema = z.object({
  id: idSchema,
  sessionId: idSchema,
  captureId: idSchema,
  claimId: idSchema,
  relation: z.enum(CLAIM_RELATIONS),
  /** Its place among all that bears on the claim, once it has been moved in the outline. */
  order: z.number().optional(),
  createdAt: timeSchema,
  /** The id by which other programs know it, where a file or an earlier version gave it another. */
  exportedId: idSchema.optional(),
});
export type Bearing = z.infer<typeof bearingSchema>;

/** A pair has one bearing at most, since its ends give its id. */
export function bearingId({ captureId, claimId }: Pick<Bearing, 'captureId' | 'claimId'>): string {
  return `bearing_${digest(captureId, claimId)}`;
}

export const RELATION_OF_WEIGHT: Record<Weight, ClaimRelation> = {
  green: 'supports',
  orange: 'rebuts',
  red: 'rebuts',
  neutral: 'supports',
};

/** The weight whose colour and shape a relation is shown in. */
export const TONE_OF_RELATION: Record<ClaimRelation, Weight> = {
  supports: 'green',
  qualifies: 'neutral',
  rebuts: 'red',
};

/** A claim is its source's own words until it is reworded. */
export const isQuotation = ({ text, origin }: Claim): boolean => text === origin?.text;

export const claimWords = ({ text }: Pick<Claim, 'text'>): string => text.trim() || 'Untitled claim';

/** The same for captures of one work. What a model wrote, or came from nowhere, has none. */
function sourceKeyOf({ sourceId, pageKey, modelWritten }: Capture): string | undefined {
  return modelWritten ? undefined : (sourceId ?? (pageKey || undefined));
}

export type Tally = Record<ClaimRelation | 'sources', number>;

/** What a model wrote is no evidence, so it counts on neither side. */
export function tallyOf(evidence: { relation: ClaimRelation; capture: Capture }[]): Tally {
  const sources = new Set(evidence.flatMap(({ capture }) => sourceKeyOf(capture) ?? []));
  const tally = { supports: 0, qualifies: 0, rebuts: 0, sources: sources.size };
  for (const { relation, capture } of evidence) if (!capture.modelWritten) tally[relation] += 1;
  return tally;
}

export function tallyWords({ supports, qualifies, rebuts, sources }: Tally): string {
  const sides = [`${supports} for`, `${rebuts} against`, ...(qualifies ? [`${qualifies} qualifying`] : [])];
  return `${sides.join(', ')} · ${counted(sources, 'source')}`;
}
