import cytoscape, { type LayoutOptions } from 'cytoscape';
import fcose from 'cytoscape-fcose';
import type { Point } from '../point';
import type { SceneEdge } from './scene';

cytoscape.use(fcose);

/** The ideal length leaves room for the labels of an edge and of both its nodes. */
const FORCES = {
  name: 'fcose',
  animate: false,
  fit: false,
  tile: false,
  packComponents: false,
  idealEdgeLength: 170,
  nodeRepulsion: 60_000,
  numIter: 200,
};

/** Labels make a node wider than it is high. */
const WIDENING = 1.25;

/** Turns a cluster so that its longest axis is level, since an upright edge runs through a node's label. */
function lyingFlat(cluster: Map<string, Point>): Map<string, Point> {
  const points = [...cluster.values()];
  const mean = (measure: (point: Point) => number): number =>
    points.reduce((sum, point) => sum + measure(point), 0) / points.length;
  const [middleX, middleY] = [mean(({ x }) => x), mean(({ y }) => y)];
  const covariance = mean(({ x, y }) => (x - middleX) * (y - middleY));
  const angle =
    Math.atan2(
      2 * covariance,
      mean(({ x, y }) => (x - middleX) ** 2 - (y - middleY) ** 2),
    ) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = ({ x, y }: Point): Point => ({
    x: Math.round((x * cos + y * sin) * WIDENING),
    y: Math.round(y * cos - x * sin),
  });
  return new Map([...cluster].map(([id, point]) => [id, turned(point)]));
}

/** The nodes that the edges join, as clusters that no edge connects, each with positions from fcose. */
export function forceClusters(edges: Pick<SceneEdge, 'source' | 'target'>[]): Map<string, Point>[] {
  if (edges.length === 0) return [];
  const ids = new Set(edges.flatMap(({ source, target }) => [source, target]));
  const graph = cytoscape({
    headless: true,
    elements: [
      ...[...ids].map((id) => ({ data: { id } })),
      ...edges.map(({ source, target }) => ({ data: { source, target } })),
    ],
  });
  const clusters = graph
    .elements()
    .components()
    .map((component) => {
      component.layout(FORCES as LayoutOptions).run();
      return lyingFlat(new Map(component.nodes().map((node) => [node.id(), node.position()] as const)));
    });
  graph.destroy();
  return clusters;
}
