import type { Core, NodeSingular } from 'cytoscape';
import type { Point } from '@/lib/argument/point';
import type { NodeActions } from './keyboard';

function claimUnder(graph: Core, item: NodeSingular, { x, y }: Point): NodeSingular | undefined {
  const claims = item.data('kind') === 'item' ? graph.nodes('[kind="claim"]').toArray() : [];
  return claims.find((claim) => {
    const { x1, x2, y1, y2 } = claim.boundingBox();
    return x > x1 && x < x2 && y > y1 && y < y2;
  });
}

/** A claim that is dragged takes its evidence along, and an item that is dropped on a claim is filed and not moved. */
export function followDrags(graph: Core, actions: () => NodeActions): void {
  let [start, last]: [Point, Point] = [
    { x: 0, y: 0 },
    { x: 0, y: 0 },
  ];
  let target: NodeSingular | undefined;

  function aimAt(claim: NodeSingular | undefined): void {
    target?.removeClass('lit');
    target = claim?.addClass('lit');
  }

  graph.on('grabon', ({ target: node }) => ([start, last] = [{ ...node.position() }, { ...node.position() }]));
  graph.on('drag', 'node[kind="claim"]', ({ target: claim }) => {
    const { x, y } = claim.position();
    claim.siblings().shift({ x: x - last.x, y: y - last.y });
    last = { x, y };
  });
  graph.on('tapdrag', ({ position }) => {
    const held = graph.nodes(':grabbed').first();
    if (held.nonempty()) aimAt(claimUnder(graph, held, position));
  });
  graph.on('dragfreeon', ({ target: node }) => {
    const claimId = target?.id();
    aimAt(undefined);
    if (!claimId) return actions().onMove?.(node.id(), { ...node.position() });
    node.position(start);
    actions().onFile?.(node.id(), claimId, { leavesItsClaim: true });
  });
}
