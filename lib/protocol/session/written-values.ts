// Values as other programs write them: null or "" for no value, numbers and text for each other, any letter case.
import { z } from 'zod';
import { idSchema } from '@/lib/model/fields';
import { MAX_NAME_LENGTH } from '@/lib/model/limits';
import { splitTags, tidyTags } from '@/lib/model/tag';

export const maybe = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional());

export const writtenId = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), idSchema);
export const writtenName = z.string().trim().max(MAX_NAME_LENGTH);
export const writtenWord = z.string().trim().toLowerCase();
export const yesOrNo = z.preprocess((value) => (typeof value === 'object' ? value : String(value)), z.stringbool());

/** A list, or one line as a spreadsheet has it. */
export const writtenTags = z
  .union([z.string(), z.array(z.union([z.string(), z.number()]))], 'Give a list of words')
  .transform((tags) => (Array.isArray(tags) ? tidyTags(tags.map(String)) : splitTags(tags)));

const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|UTC|GMT|(?:UTC|GMT)?([+-]\d\d):?(\d\d)?)?)?$/i;

/** A time with no zone counts as UTC, so that a file reads the same on every computer. */
export const writtenTime = z.string().transform((written, context) => {
  const [, day = '', clock = '00:00', hours = '+00', minutes = '00'] = ISO_TIME.exec(written.trim()) ?? [];
  const date = new Date(`${day}T${clock}${hours}:${minutes}`);
  if (z.iso.date().safeParse(day).success && !Number.isNaN(date.getTime())) return date.toISOString();
  context.addIssue({ code: 'custom', message: `"${written.slice(0, 40)}" is not a time like 2026-04-29T14:32:00Z` });
  return z.NEVER;
});
