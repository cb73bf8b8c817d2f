import type { Core, EdgeSingular, NodeSingular } from 'cytoscape';
import {
  CLAIM_SIZE,
  LABEL_MARGIN,
  LABELS,
  LINE_HEIGHT,
  type SceneEdge,
  type SceneNode,
  THUMBNAIL,
} from '@/lib/argument/graph/scene';
import type { Point } from '@/lib/argument/point';
import {
  bundleWidth,
  EDGE_FONT_SIZE,
  GROUP_FONT_SIZE,
  type GraphColours,
  ITEM_SIZE,
  RING_WIDTH,
  readTheme,
} from './theme';
import { wrapLabel } from './wrap-label';

type Attributes = Record<string, string | number>;

const MARGIN = 24;
const DASHES = { solid: 'none', dashed: '6 3', dotted: '1.5 3' };
const OUTLINES = {
  ellipse: 'M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0',
  triangle: 'M0-1L1 1H-1Z',
  rectangle: 'M-1-1H1V1H-1Z',
  diamond: 'M0-1L1 0L0 1L-1 0Z',
};

/** Text goes in as text nodes, so no quote can become markup. XML has no way to write a control character. */
function shape(name: string, attributes: Attributes, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) {
    element.setAttribute(key, String(typeof value === 'number' ? Math.round(value * 100) / 100 : value));
  }
  const writable = (text: string): string => text.toWellFormed().replace(/[\p{Cc}\ufffe\uffff]/gu, ' ');
  element.append(...children.map((child) => (typeof child === 'string' ? writable(child) : child)));
  return element;
}

/** Lines of text under a point, with a rim that keeps them legible over edges. */
function caption(
  text: string,
  { x, y }: Point,
  fontSize: number,
  theme: GraphColours,
  more: Attributes = {},
): SVGElement {
  const lines = text
    .split('\n')
    .map((line, index) => shape('tspan', { x, y: y + fontSize * (0.9 + index * LINE_HEIGHT) }, line));
  const rim = { stroke: theme.surface, 'stroke-width': 3, 'stroke-linejoin': 'round', 'paint-order': 'stroke' };
  return shape('text', { 'font-size': fontSize, fill: theme.text, ...rim, ...more }, ...lines);
}

function drawNode(element: NodeSingular, theme: GraphColours): SVGElement[] {
  const node: SceneNode & { lines: string } = element.data();
  const { x, y } = element.position();
  if (node.kind === 'open') {
    const [width, height] = [element.outerWidth(), element.outerHeight()];
    const box = { x: x - width / 2, y: y - height / 2, width, height, rx: 12 };
    const title = wrapLabel(node.lines, { width, fontSize: GROUP_FONT_SIZE, lines: 1 }, theme.font);
    const above = { x, y: box.y - GROUP_FONT_SIZE - LABEL_MARGIN };
    return [
      shape('rect', {
        ...box,
        fill: node.parent || node.isUnfilled ? theme.surface : theme.page,
        stroke: theme['line-strong'],
      }),
      caption(title, above, GROUP_FONT_SIZE, theme, { 'font-weight': 600, stroke: 'none' }),
    ];
  }
  const heightOf = (fontSize: number): number => node.lines.split('\n').length * fontSize * LINE_HEIGHT;
  if (node.kind === 'claim') {
    const { fontSize } = LABELS.claim;
    const box = { ...CLAIM_SIZE, x: x - CLAIM_SIZE.width / 2, y: y - CLAIM_SIZE.height / 2, rx: 12 };
    return [
      shape('rect', { ...box, fill: theme.surface, stroke: theme.accent, 'stroke-width': 2 }),
      caption(node.lines, { x, y: y - heightOf(fontSize) / 2 }, fontSize, theme),
    ];
  }
  const labelAt = (reach: number): SVGElement => {
    const [{ fontSize }, away] = [LABELS[node.kind], reach + LABEL_MARGIN];
    const isAbove = node.kind === 'item' && node.isLabelAbove;
    return caption(node.lines, { x, y: isAbove ? y - away - heightOf(fontSize) : y + away }, fontSize, theme);
  };
  if (node.kind === 'item' && node.thumbnail) {
    const box = { ...THUMBNAIL, x: x - THUMBNAIL.width / 2, y: y - THUMBNAIL.height / 2 };
    return [
      shape('image', { ...box, href: node.thumbnail, preserveAspectRatio: 'xMidYMid slice' }),
      shape('rect', { ...box, fill: 'none', stroke: theme[node.tone], 'stroke-width': 2 }),
      labelAt(box.height / 2),
    ];
  }
  const radius = (node.kind === 'item' ? ITEM_SIZE : node.diameter) / 2;
  const label = labelAt(radius);
  if (node.kind === 'item') {
    const paint = {
      fill: theme[node.isHollow ? 'surface' : node.tone],
      stroke: theme[node.tone],
      'stroke-width': 0.15,
    };
    return [
      shape('path', { d: OUTLINES[node.shape], transform: `translate(${x} ${y}) scale(${radius})`, ...paint }),
      label,
    ];
  }
  const ring = { cx: x, cy: y, r: radius * (1 - RING_WIDTH), 'stroke-width': node.diameter * RING_WIDTH, fill: 'none' };
  let turned = -90;
  const arcs = node.shares.map(({ tone, share }) => {
    const transform = `rotate(${turned} ${x} ${y})`;
    turned += share * 360;
    const dashes = `${share * 2 * Math.PI * ring.r} 1000`;
    return shape('circle', { ...ring, stroke: theme[tone], 'stroke-dasharray': dashes, transform });
  });
  const size = node.diameter * 0.22;
  const count = caption(node.count.toLocaleString('en'), { x, y: y - size * 0.55 }, size, theme, {
    'font-weight': 600,
  });
  return [shape('circle', { cx: x, cy: y, r: radius, fill: theme.surface }), ...arcs, count, label];
}

function drawEdge(element: EdgeSingular, theme: GraphColours): SVGElement[] {
  const { tone, line, label, bundled }: SceneEdge = element.data();
  const [from, to, middle] = [element.sourceEndpoint(), element.targetEndpoint(), element.midpoint()];
  const bend = element.controlPoints()?.[0] ?? middle;
  const path = { d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`, fill: 'none', stroke: theme[tone] };
  if (bundled) return [shape('path', { ...path, 'stroke-width': bundleWidth(bundled), opacity: 0.22 })];
  const heading = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  const upright = (Math.atan((to.y - from.y) / (to.x - from.x || 1e-9)) * 180) / Math.PI;
  return [
    shape('path', { ...path, 'stroke-width': 1.5, 'stroke-dasharray': DASHES[line] }),
    shape('path', {
      d: 'M1 0L-9 4.5V-4.5Z',
      fill: theme[tone],
      transform: `translate(${to.x} ${to.y}) rotate(${heading})`,
    }),
    caption(label, { x: 0, y: -EDGE_FONT_SIZE * 0.6 }, EDGE_FONT_SIZE, theme, {
      fill: theme[tone],
      transform: `translate(${middle.x} ${middle.y}) rotate(${upright})`,
    }),
  ];
}

/** The whole graph at full size and with every label, whatever the zoom. */
export function svgOf(graph: Core): Blob {
  const theme = readTheme();
  const { x1, y1, w, h } = graph.elements().boundingBox();
  const box = { x: x1 - MARGIN, y: y1 - MARGIN, width: Math.ceil(w + 2 * MARGIN), height: Math.ceil(h + 2 * MARGIN) };
  const drawn = (node: NodeSingular): SVGElement =>
    shape('g', {}, shape('title', {}, node.data('description')), ...drawNode(node, theme));
  const svg = shape(
    'svg',
    {
      viewBox: Object.values(box).join(' '),
      width: box.width,
      height: box.height,
      'font-family': theme.font,
      'text-anchor': 'middle',
    },
    shape('rect', { ...box, fill: theme.surface }),
    ...graph
      .nodes(':parent[!isFrameless]')
      .sort((a, b) => a.ancestors().length - b.ancestors().length)
      .map(drawn),
    ...graph
      .edges()
      .toArray()
      .flatMap((edge) => drawEdge(edge, theme)),
    ...graph.nodes(':childless').map(drawn),
  );
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' });
}
