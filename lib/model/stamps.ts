// What a row remembers of its edits, so that any two states of it can be merged. A row that nobody has edited has none.
import { z } from 'zod';
import { idSchema, timeSchema } from './fields';

export const trashMarkSchema = z.object({
  at: timeSchema,
  /** On the row that the user deleted, and not on those that went with it and will come back with it. */
  listed: z.boolean(),
  /** The row of the same table that took its place. Whatever refers to this one goes there instead. */
  mergedInto: idSchema.optional(),
  /** The theme or subtopic that got this one's captures. They stay there if this one is restored. */
  emptiedInto: idSchema.optional(),
});
export type TrashMark = z.infer<typeof trashMarkSchema>;

const TIME_DIGITS = 10;

/**
 * A time in base 36 and a writer, such as `00mjqx4k1c.k3f9x2p0d8m1`, so that stamps sort as text. A writer is a computer
 * and one opening of its database: a copied profile has its original's computer, and still never its writer.
 */
const stampSchema = z.string().regex(/^[a-z\d]{10}\.[a-z\d]{1,20}$/);
export type Stamp = string;

/** The latest stamp of each writer whose edits are known, in order. */
const seenSchema = z.array(stampSchema);
export type Seen = Stamp[];

const versionSchema = z.object({
  stamp: stampSchema,
  /** The versions that it replaced. */
  seen: seenSchema.optional(),
  /** ARGUS wrote it, as in a repair, and the user did not. */
  isAutomatic: z.literal(true).optional(),
  /** Of two values from before stamps, the one that the library had when a restore brought the other. */
  isPreferred: z.literal(true).optional(),
  /** Of typed words: which edit wrote each stretch, where in that edit's text it stood, and its length. */
  spans: z.array(z.tuple([stampSchema, z.int().nonnegative(), z.int().positive()])).optional(),
  /** Only beside other versions. A lone version's value is the row's own. */
  value: z.unknown().optional(),
});
export type Version = z.infer<typeof versionSchema>;

export const stampsSchema = z.object({
  /** How often the row has been erased and made again, so it is odd on a tombstone. A tombstone ends its era outright. */
  era: z.int().positive().optional(),
  /** The edits that were known when it was erased. */
  erased: seenSchema.optional(),
  /** The sessions in which its id has been used before, as when an import is undone and made again elsewhere. */
  formerSessionIds: z.array(idSchema).optional(),
  /** Of a tombstone: the row was a spare copy of words that are live, so nothing needs to be rid of them. */
  wasSpare: z.literal(true).optional(),
  /** It only holds the place of a row that is lost, and gives way to any copy of that. */
  isStandIn: z.literal(true).optional(),
  /** By part of the row, the versions that none has replaced. */
  parts: z.record(z.string(), z.array(versionSchema).min(1)).optional(),
  /** The edits that outweigh a deletion which did not know of them. */
  edits: seenSchema.optional(),
  /** Its mark is here only while the row is live in spite of it. */
  deletion: z.object({ stamp: stampSchema, knew: seenSchema, mark: trashMarkSchema.optional() }).optional(),
  /** Something that a merge did and the user should know. Without a text, they have read it. */
  notice: z.object({ stamp: stampSchema, text: z.string().optional() }).optional(),
});
export type Stamps = z.infer<typeof stampsSchema>;

export const makeStamp = (time: number, writer: string): Stamp =>
  `${time.toString(36).padStart(TIME_DIGITS, '0')}.${writer}`;
export const timeOfStamp = (stamp: Stamp): number => Number.parseInt(stamp.slice(0, TIME_DIGITS), 36);
export const writerOf = (stamp: Stamp): string => stamp.slice(TIME_DIGITS + 1);

/** A writer begins with the end of its computer's id. */
export const COMPUTER_DIGITS = 6;
export const computerOf = (stamp: Stamp): string => writerOf(stamp).slice(0, COMPUTER_DIGITS);

export function hasSeen(seen: Seen, stamp: Stamp): boolean {
  return seen.some((known) => known >= stamp && writerOf(known) === writerOf(stamp));
}

export function joinSeen(...lists: (Seen | undefined)[]): Seen {
  const stamps = lists.flatMap((list) => list ?? []).sort();
  return [...new Map(stamps.map((stamp) => [writerOf(stamp), stamp])).values()].sort();
}

/** A version, and all that it replaced. */
export const lineageOf = ({ stamp, seen }: Version): Seen => joinSeen(seen, [stamp]);

/** Leaves out what says nothing, so that equal stamps are stored alike. */
export function tidyStamps(stamps: Stamps): Stamps | undefined {
  const isEmpty = (value: unknown): boolean => !value || (typeof value === 'object' && Object.keys(value).length === 0);
  const entries = Object.entries(stamps).filter(([, value]) => !isEmpty(value));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
