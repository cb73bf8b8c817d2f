import { z } from 'zod';
import { idSchema, timeSchema } from './fields';
import { MAX_QUOTE_LENGTH } from './limits';
import { locatorSchema } from './locator';

/** An imported file or saved conversation in one theme. Its passages move, go and come back with it. */
export const filedSourceSchema = z.object({
  id: idSchema,
  sessionId: idSchema,
  themeId: idSchema,
  sourceId: idSchema,
  createdAt: timeSchema,
});
export type FiledSource = z.infer<typeof filedSourceSchema>;

export const passageSchema = z.object({
  id: idSchema,
  filedSourceId: idSchema,
  sessionId: idSchema,
  themeId: idSchema,
  sourceId: idSchema,
  kind: z.enum(['chunk', 'summary', 'turn']),
  text: z.string().min(1).max(MAX_QUOTE_LENGTH),
  /** Its place among the source's passages of the same kind. */
  order: z.number(),
  /** Of a summary or a chatbot's turn. Such text is never offered as a quote, and never verifies one. */
  modelWritten: z.boolean(),
  locator: locatorSchema,
});
export type Passage = z.infer<typeof passageSchema>;

/** All of a passage that its reader knows. */
export type PassageText = Omit<Passage, 'id' | 'filedSourceId' | 'sessionId' | 'themeId' | 'sourceId'>;

/**
 * What to add to the orders of another file's passages, so that they follow those held after a gap. Passages with
 * neighbouring orders are read as one text, and two versions of a paper must never be spliced into a sentence.
 */
export function shiftPast(held: { order: number }[], arriving: { order: number }[]): number {
  const last = held.reduce((order, passage) => Math.max(order, passage.order), -Infinity);
  const first = arriving.reduce((order, passage) => Math.min(order, passage.order), Infinity);
  return Math.max(0, last + 2 - first);
}

/** Two files of one source in a theme: the second follows the first, without the passages that both have. */
export function appendPassages(arriving: Passage[], held: Passage[]): Passage[] {
  const keyOf = ({ kind, text }: Passage): string => `${kind} ${text}`;
  const known = new Set(held.map(keyOf));
  const fresh = arriving.filter((passage) => !known.has(keyOf(passage)));
  const shift = shiftPast(held, fresh);
  return fresh.map((passage) => ({ ...passage, order: passage.order + shift }));
}
