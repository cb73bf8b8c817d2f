import type { PlacedNode, Placement } from '@/lib/model/placement';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { database } from '@/lib/store/database';

/** A layout takes a moment, in which what it placed may have been deleted. */
async function putWhole(changes: Changes, placements: Placement[]): Promise<void> {
  await changes.putWhole('placements', placements);
}

/** Keeps where a layout first put some nodes, unless another window was quicker. It is no step of the history. */
export function rememberPlacements(placements: Placement[]): Command {
  return {
    async run(changes) {
      const held = await changes.tables.placements.bulkGet(placements.map(({ id }) => id));
      await putWhole(
        changes,
        placements.filter(({ subtopicId }, index) => held[index]?.subtopicId !== subtopicId),
      );
    },
  };
}

export function placeNodes(placements: Placement[]): Command {
  return { label: 'Move in the graph', run: (changes) => putWhole(changes, placements) };
}

/** Gives the captures their new places, and leaves the groups to the layout again. With `keepsOnlyMoves`, it leaves all. */
export function tidyNodes(placements: Placement[], { keepsOnlyMoves = false } = {}): Command {
  const isKept = ({ captureId }: Placement): boolean => !!captureId && !keepsOnlyMoves;
  return {
    label: 'Tidy the graph',
    async run(changes) {
      const droppedIds = placements.flatMap((placement) => (isKept(placement) ? [] : placement.id));
      await changes.remove('placements', droppedIds, { listed: false });
      await putWhole(changes, placements.filter(isKept));
    },
  };
}

/** The placements that these nodes have. That of a capture which has since been filed elsewhere does not count. */
export async function placementsOf(nodes: PlacedNode[]): Promise<Placement[]> {
  const rows = await database.placements.bulkGet(nodes.map(({ id }) => id));
  return rows.flatMap((row, index) => (row && row.subtopicId === nodes[index]?.subtopicId ? row : []));
}
