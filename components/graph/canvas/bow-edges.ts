import type { Core, EdgeSingular } from 'cytoscape';
import { LABELS, MAX_ITEM_SIZE, type Point } from '@/lib/graph/scene';

/** An edge that is more upright and shorter than this has its label under that of its upper node. */
const UPRIGHT = { across: LABELS.item.width / 2, down: 190 };
const AROUND_LABEL = LABELS.item.width + 16;
const OVER_NODE = MAX_ITEM_SIZE * 2;
const PARALLEL_STEP = 36;

function bowOf(edge: EdgeSingular, nodes: Point[]): number {
  const [from, to] = [edge.source().position(), edge.target().position()];
  const further = edge.codirectedEdges().toArray().indexOf(edge) * PARALLEL_STEP;
  if (Math.abs(to.x - from.x) < UPRIGHT.across && Math.abs(to.y - from.y) < UPRIGHT.down) return AROUND_LABEL + further;
  const isLevel = ({ y }: Point): boolean => Math.abs(y - from.y) < MAX_ITEM_SIZE / 2;
  const passesNode = isLevel(to) && nodes.some((node) => isLevel(node) && (node.x - from.x) * (node.x - to.x) < 0);
  return passesNode ? Math.sign(from.x - to.x) * (OVER_NODE + further) : 0;
}

/** Bends the edges that, straight, would hide their label or seem to end at a node in between. */
export function bowEdges(graph: Core): void {
  const nodes = graph.nodes(':childless').map((node) => node.position());
  graph.batch(() => {
    for (const edge of graph.edges('[^bundled]').toArray()) {
      const bow = bowOf(edge, nodes);
      if (bow !== (edge.data('bow') ?? 0)) edge.data('bow', bow);
    }
  });
}
