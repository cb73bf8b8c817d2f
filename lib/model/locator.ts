import { z } from 'zod';

/** What is printed on the page or pages, such as "xii" or "12–13", and empty if nothing is. The user may give any quote one. */
const pageLabel = z.string().optional();

/** Counted from 1. `lastPage` is there for a quote over several. */
const pages = { page: z.int().positive().optional(), lastPage: z.int().positive().optional(), pageLabel };

/** Where the words were in a frame of the page, that frame's URL. */
const frameUrl = z.string().optional();

/** What kind of document some words are in, and where in it. lib/documents says what each kind can do. */
export const locatorSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('web'), frameUrl, pageLabel }),
  z.object({ kind: z.literal('chat'), frameUrl, pageLabel }),
  z.object({ kind: z.literal('pdf'), ...pages, frameUrl }),
  // ARGUS has no document to open for a note, a typed quote or a quote from a book, but it may know the pages.
  z.object({ kind: z.literal('none'), ...pages }),
]);
export type Locator = z.infer<typeof locatorSchema>;

export type LocatorOf<Kind extends Locator['kind']> = Extract<Locator, { kind: Kind }>;
