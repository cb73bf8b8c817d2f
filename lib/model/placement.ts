import { z } from 'zod';
import { idSchema } from './fields';

/** Where a node of the graph stands, from the origin of its group. Among the themes, it has the node's id. */
export const placementSchema = z.object({
  id: idSchema,
  /** What the node shows, so that the placement goes to the trash with it. */
  captureId: idSchema.optional(),
  /** A capture's placement holds only while it is filed here. */
  subtopicId: idSchema.optional(),
  themeId: idSchema.optional(),
  x: z.number(),
  y: z.number(),
});
export type Placement = z.infer<typeof placementSchema>;

export type PlacedNode = Omit<Placement, 'x' | 'y'>;
