import { z } from 'zod';
import { fold } from '@/lib/text/fold';
import type { Capture } from './capture';
import { CLAIM_RELATIONS } from './claim';
import { idSchema } from './fields';

/** Several paragraphs. */
export const MAX_PROPOSAL_LENGTH = 4000;

/** More than anyone reviews at a sitting, and fewer than an assistant in a loop would send. */
export const MAX_WAITING_PROPOSALS = 200;

/** Some words of a whole text, by their place in it. An assistant's own wording never gets this far. */
export const proposedSchema = z.object({
  /** The `name` of the listed text, which changes with its words. */
  textName: z.string(),
  start: z.int().nonnegative(),
  end: z.int().positive(),
  claimId: idSchema.optional(),
  relation: z.enum(CLAIM_RELATIONS).optional(),
});
export type Proposed = z.infer<typeof proposedSchema>;

/** It is no capture, and is in no tally, export, check, mirror or backup, until the user gives it a weight. */
export interface Proposal extends Proposed {
  id: string;
  sessionId: string;
  createdAt: string;
}

const bare = (text: string): string => fold(text).text.replace(/[.,;:!?。]+$/, '');

/** A selection often stops before the full stop that a proposed sentence has. */
export const isSameQuote = ({ kind, text }: Capture, proposed: string): boolean =>
  kind === 'quote' && bare(text) === bare(proposed);
