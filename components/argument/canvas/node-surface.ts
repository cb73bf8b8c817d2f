import type { Core, NodeSingular } from 'cytoscape';
import type { Point } from '@/lib/argument/point';
import type { LinkSurface } from '../connections/drag-link';

/** Slack around a node, in pixels of the window, so that a small one is easy to hit. */
const REACH = 6;

const boundsOf = (graph: Core): DOMRect => (graph.container() as HTMLElement).getBoundingClientRect();

export function inWindow(graph: Core, { x, y }: Point): Point {
  const { left, top } = boundsOf(graph);
  return { x: left + x, y: top + y };
}

/** The canvas as a drag from a node sees it. */
export function nodeSurface(
  graph: Core,
  from: NodeSingular,
  isTarget: (node: NodeSingular) => boolean,
  onDrop: LinkSurface['onDrop'],
): LinkSurface {
  return {
    origin: () => inWindow(graph, from.renderedPosition()),
    bounds: () => boundsOf(graph),
    moveBy({ x, y }) {
      // A graph that is in sight already stays still, so that a target near the edge does not slip away.
      const { x1, x2, y1, y2 } = graph.elements().renderedBoundingBox();
      const across = (x < 0 ? x1 < 0 : x2 > graph.width()) ? x : 0;
      const down = (y < 0 ? y1 < 0 : y2 > graph.height()) ? y : 0;
      if (across || down) graph.panBy({ x: -across, y: -down });
    },
    targetAt(point) {
      const { left, top } = boundsOf(graph);
      const [x, y] = [point.x - left, point.y - top];
      const under = graph.nodes(':childless').filter((node) => {
        if (node.same(from) || !isTarget(node)) return false;
        const { x1, x2, y1, y2 } = node.renderedBoundingBox();
        return x > x1 - REACH && x < x2 + REACH && y > y1 - REACH && y < y2 + REACH;
      });
      const distance = (node: NodeSingular): number =>
        Math.hypot(node.renderedPosition().x - x, node.renderedPosition().y - y);
      return under
        .nodes()
        .toArray()
        .sort((a, b) => distance(a) - distance(b))[0]
        ?.id();
    },
    light(id) {
      const target = graph.getElementById(id ?? '');
      graph.nodes('.lit').not(target).removeClass('lit');
      target.addClass('lit');
    },
    onDrop,
  };
}
