import type { PlacedNode, Placement } from '@/lib/model/placement';
import { database } from '../database';

/** The placements that these nodes have. That of a capture which has since been filed elsewhere does not count. */
export async function placementsOf(nodes: PlacedNode[]): Promise<Placement[]> {
  const rows = await database.placements.bulkGet(nodes.map(({ id }) => id));
  return rows.flatMap((row, index) => (row && row.subtopicId === nodes[index]?.subtopicId ? row : []));
}
