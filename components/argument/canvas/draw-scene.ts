import type { Core, EdgeSingular, NodeSingular } from 'cytoscape';
import { CLAIM_SIZE, type GraphScene, LABELS, MAX_ITEM_SIZE, type SceneNode } from '@/lib/argument/graph/scene';
import type { Point } from '@/lib/argument/point';
import { groupFontSize, MIDDLE_LABEL } from './theme';
import { wrapLabel } from './wrap-label';

/** Below this zoom an item's label has fewer and larger words. */
const MIDDLE_ZOOM = 0.78;
/** Below this one no label of an item or edge could be read, so shapes take their room. */
const FAR_ZOOM = 0.45;
const LEGIBLE_ZOOM = 0.52;
const MAX_FITTED_ZOOM = 1.15;
const FIT_PADDING = 16;
/** Within the room that the layout keeps beside a group's outer nodes. */
const TITLE_OVERHANG = 64;

export function followZoom(graph: Core): void {
  const [fontSize, isFar] = [groupFontSize(graph.zoom()), graph.zoom() < FAR_ZOOM];
  graph.batch(() => {
    graph
      .elements()
      .toggleClass('middle', graph.zoom() < MIDDLE_ZOOM)
      .toggleClass('far', isFar);
    graph.nodes(`[kind="open"][fontSize!=${fontSize}]`).data('fontSize', fontSize);
  });
}

/** An edge that is more upright and shorter than this has its label under that of its upper node. */
const UPRIGHT = { across: LABELS.item.width / 2, down: 190 };
const AROUND_LABEL = LABELS.item.width + 16;
const OVER_NODE = MAX_ITEM_SIZE * 2;
const PARALLEL_STEP = 36;

/** A curve strays half as far as its control point. The first passes between two rows of evidence. */
const AROUND_CLAIM = CLAIM_SIZE.height + 36;
const BESIDE_CLAIM = CLAIM_SIZE.width + 48;

/** Evidence points straight at its own claim. What comes from afar goes round, so as not to seem a neighbour's. */
function bowToClaim(edge: EdgeSingular): number {
  if (edge.source().data('parent') === edge.target().data('parent')) return 0;
  const [from, to] = [edge.source().position(), edge.target().position()];
  if (Math.abs(to.y - from.y) < CLAIM_SIZE.height) return Math.sign(from.x - to.x) * AROUND_CLAIM;
  // A slanting line can miss a claim's middle by this much, and still cut its corner.
  const reach = (CLAIM_SIZE.width + CLAIM_SIZE.height * Math.abs((to.x - from.x) / (to.y - from.y))) / 2;
  const isBetween = (claim: NodeSingular): boolean => {
    const { x, y } = claim.position();
    const share = (y - from.y) / (to.y - from.y);
    const isOther = !claim.same(edge.source()) && !claim.same(edge.target());
    return isOther && share >= 0 && share < 1 && Math.abs(from.x + share * (to.x - from.x) - x) < reach;
  };
  const side = (from.x < to.x - CLAIM_SIZE.width / 2 ? 1 : -1) * Math.sign(to.y - from.y);
  return edge.cy().nodes('[kind="claim"]').toArray().some(isBetween) ? side * BESIDE_CLAIM : 0;
}

function bowOf(edge: EdgeSingular, nodes: Point[]): number {
  const [from, to] = [edge.source().position(), edge.target().position()];
  if (edge.target().data('kind') === 'claim') return bowToClaim(edge);
  const further = edge.codirectedEdges().toArray().indexOf(edge) * PARALLEL_STEP;
  if (Math.abs(to.x - from.x) < UPRIGHT.across && Math.abs(to.y - from.y) < UPRIGHT.down) return AROUND_LABEL + further;
  const isLevel = ({ y }: Point): boolean => Math.abs(y - from.y) < MAX_ITEM_SIZE / 2;
  const passesNode = isLevel(to) && nodes.some((node) => isLevel(node) && (node.x - from.x) * (node.x - to.x) < 0);
  return passesNode ? Math.sign(from.x - to.x) * (OVER_NODE + further) : 0;
}

/** Bends the edges that, straight, would hide their label or seem to end at a node in between. */
function bowEdges(graph: Core): void {
  const nodes = graph.nodes(':childless').map((node) => node.position());
  graph.batch(() => {
    for (const edge of graph.edges('[^bundled]').toArray()) {
      const bow = bowOf(edge, nodes);
      if (bow !== (edge.data('bow') ?? 0)) edge.data('bow', bow);
    }
  });
}

/** Brings the canvas to a scene, and leaves alone whatever has not changed. */
export function drawScene(graph: Core, scene: GraphScene, positions: Map<string, Point>, font: string): void {
  const wanted = new Map([...scene.nodes, ...scene.edges].map((data) => [data.id, JSON.stringify(data)]));
  function linesOf(node: SceneNode): { lines: string; fewLines?: string } {
    if (node.kind === 'open') return { lines: node.label };
    if (node.kind === 'item' && node.isBare) return { lines: '', fewLines: '' };
    const lines = wrapLabel(node.label, LABELS[node.kind], font);
    return node.kind === 'item'
      ? { lines, fewLines: wrapLabel(node.shortLabel ?? node.label, MIDDLE_LABEL, font) }
      : { lines };
  }

  // Cytoscape fixes a parent and an edge's ends when it adds them. Removing a group takes its contents along.
  const stale = graph.elements().filter((element) => {
    const now = wanted.get(element.id());
    if (element.data('kind') === 'open' && now) {
      const { kind, parent } = JSON.parse(now);
      return kind !== 'open' || parent !== element.data('parent');
    }
    return now !== element.scratch('drawn');
  });
  stale.remove();
  graph.batch(() => {
    for (const node of scene.nodes) {
      let element = graph.getElementById(node.id);
      if (element.empty()) {
        const data = {
          ...node,
          ...linesOf(node),
          fontSize: groupFontSize(graph.zoom()),
          titleWidth: 1000,
        };
        element = graph.add({ data, pannable: node.kind === 'open' }).scratch('drawn', wanted.get(node.id));
      }
      if (node.kind === 'open') element.data({ lines: node.label, description: node.description });
      else if (!element.grabbed()) element.position({ ...(positions.get(node.id) as Point) });
    }
    for (const edge of scene.edges.filter(({ id }) => graph.getElementById(id).empty())) {
      graph.add({ data: { ...edge } }).scratch('drawn', wanted.get(edge.id));
    }
  });
  for (const group of graph.nodes(':parent').toArray().toReversed()) {
    group.data('titleWidth', group.children().boundingBox({ includeLabels: false }).w + TITLE_OVERHANG);
  }
  bowEdges(graph);
  followZoom(graph);
}

/** Shows the whole graph, or one node with what it holds. */
export function fitView(graph: Core, id?: string): void {
  const node = graph.getElementById(id ?? '');
  const shown = node.empty() ? graph.elements() : node;
  if (shown.empty()) return;
  // The second pass allows for the titles, whose size follows the zoom.
  for (let pass = 0; pass < 2; pass++) {
    graph.fit(shown, FIT_PADDING);
    graph.zoom(Math.min(graph.zoom(), MAX_FITTED_ZOOM));
    followZoom(graph);
  }
  graph.center(shown);
}

/** As `fitView`, but where claims would then be too small to read, it shows the first of them. */
export function fitLegibly(graph: Core, id?: string): void {
  fitView(graph, id);
  if (graph.zoom() >= FAR_ZOOM || graph.nodes('[kind="claim"]').empty()) return;
  const shown = graph.getElementById(id ?? '').empty() ? graph.nodes() : graph.getElementById(id ?? '');
  graph.zoom(LEGIBLE_ZOOM);
  graph.center(shown);
  const { x1, y1 } = shown.renderedBoundingBox();
  graph.panBy({ x: x1 < 0 ? FIT_PADDING - x1 : 0, y: Math.max(0, FIT_PADDING - y1) });
}

export function zoomBy(graph: Core, factor: number): void {
  graph.zoom({ level: graph.zoom() * factor, renderedPosition: { x: graph.width() / 2, y: graph.height() / 2 } });
}

export function bringIntoView(graph: Core, node: NodeSingular): void {
  const { x1, x2, y1, y2 } = node.renderedBoundingBox();
  if (x1 < 0 || y1 < 0 || x2 > graph.width() || y2 > graph.height()) graph.center(node);
}
