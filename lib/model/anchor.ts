import { z } from 'zod';

/** A box on a PDF's page, in that page's own units: left, bottom, right, top. */
const pageRectangleSchema = z.object({ page: z.int().positive(), box: z.array(z.number()).length(4) });
export type PageRectangle = z.infer<typeof pageRectangleSchema>;

/** How to find a quote again: W3C's text quote selector in the page's own text. `exact` alone can be located. */
export const anchorSchema = z.object({
  /** From 2 on, an anchor knows its `marked` words, and a PDF's was held against its selection. */
  version: z.literal([1, 2]).optional(),
  exact: z.string(),
  /** `exact` with its struck words in `~~` and its exponents raised, where it has any. */
  marked: z.string().optional(),
  prefix: z.string().optional(),
  suffix: z.string().optional(),
  position: z.object({ start: z.int().nonnegative(), end: z.int().nonnegative() }).optional(),
  /**
   * Whether the page also held the `same` words or `similar` ones when the quote was taken, and how well the context
   * of the best of them agreed with the quote's. Empty if it held neither, and absent if nobody looked.
   */
  rivals: z.object({ same: z.number().optional(), similar: z.number().optional() }).optional(),
  pages: z.array(z.int().positive()).optional(),
  rectangles: z.array(pageRectangleSchema).optional(),
  /** Of the PDF file that the rectangles were measured in. In any other they mean nothing. */
  fingerprint: z.string().optional(),
});
export type Anchor = z.infer<typeof anchorSchema>;
