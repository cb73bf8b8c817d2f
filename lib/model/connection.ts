import { z } from 'zod';
import { idSchema, nameSchema, timeSchema } from './fields';

export const RELATIONSHIPS = ['supports', 'contradicts', 'extends', 'see also', 'custom'] as const;

export const connectionSchema = z.object({
  id: idSchema,
  sessionId: idSchema,
  fromId: idSchema,
  toId: idSchema,
  relationship: z.enum(RELATIONSHIPS),
  label: nameSchema.optional(),
  createdAt: timeSchema,
});
export type Connection = z.infer<typeof connectionSchema>;

export type Relation = Pick<Connection, 'relationship' | 'label'>;

/** Other programs have words of their own: `rebuts` is ours under another name, and any other becomes a label. */
export function relationFromWord(word: string, label?: string): Relation {
  const spelling = word.trim().toLowerCase().replace(/[_-]/g, ' ');
  const relationship = spelling === 'rebuts' ? 'contradicts' : RELATIONSHIPS.find((known) => known === spelling);
  const text = label?.trim() || (relationship ? '' : word.trim());
  return { relationship: relationship ?? 'custom', ...(text && { label: text }) };
}

export function relationWords({ relationship, label }: Relation): string {
  return relationship === 'custom' ? (label ?? 'related') : relationship;
}
