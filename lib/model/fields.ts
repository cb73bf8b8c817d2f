import { z } from 'zod';
import { MAX_ID_LENGTH, MAX_NAME_LENGTH } from './limits';

// An extension's CSP forbids the `new Function` that zod would otherwise try.
z.config({ jitless: true });

export const idSchema = z.string().min(1).max(MAX_ID_LENGTH);

/** These two name a file and a folder of the mirror, so they can never hold a path. */
export const sessionIdSchema = idSchema.regex(/^session_[\w-]+$/);
export const libraryIdSchema = idSchema.regex(/^library_[\w-]+$/);

export const nameSchema = z
  .string()
  .trim()
  .min(1, 'A name cannot be empty')
  .max(MAX_NAME_LENGTH, `A name can have ${MAX_NAME_LENGTH} characters at most`);

/** Always with milliseconds and in UTC, so that times sort as text. */
export const timeSchema = z.iso.datetime({ precision: 3 });

/** The first thing wrong with a value, in one line that names the field. */
export function describeProblem({ issues: [issue] }: z.ZodError): string {
  return issue?.path.length ? `${issue.path.join('.')}: ${issue.message}` : (issue?.message ?? 'Invalid value');
}

/**
 * For `safeParse` of what comes from outside. Only the first fault is ever told, and noting one for each item of a
 * list of a million takes a gigabyte. Zod has this option for its own `validate`, and leaves it out of its types.
 */
export const FIRST_FAULT = { abortEarly: true } as z.core.ParseContext<z.core.$ZodIssue>;

/** Another program may mean something else by a field that only ARGUS needs, and that never costs the quote. */
export const ifValid = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
