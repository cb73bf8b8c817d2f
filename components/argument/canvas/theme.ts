import type { EdgeSingular, NodeSingular, StylesheetJson } from 'cytoscape';
import {
  CLAIM_SIZE,
  GROUP_PADDING,
  LABEL_MARGIN,
  LABELS,
  LINE_HEIGHT,
  MAX_GROUP_FONT_SIZE,
  MAX_ITEM_SIZE,
  THUMBNAIL,
  type Tone,
} from '@/lib/argument/graph/scene';

const COLOURS = [
  'page',
  'surface',
  'line',
  'line-strong',
  'text',
  'quiet',
  'accent',
  'green',
  'orange',
  'red',
  'neutral',
] as const;

export type GraphColours = Record<(typeof COLOURS)[number] | 'font', string>;

export const ITEM_SIZE = 20;
/** It takes the same room as an item's usual label. */
export const MIDDLE_LABEL = { width: LABELS.item.width, fontSize: 18, lines: 2 };
export const EDGE_FONT_SIZE = 11;
export const GROUP_FONT_SIZE = 14;
export const RING_WIDTH = 0.16;

/** The tokens as they are now. A canvas cannot read `var()` or `light-dark()`, so an element resolves them. */
export function readTheme(): GraphColours {
  const probe = document.body.appendChild(document.createElement('span'));
  const colours = COLOURS.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return { ...Object.fromEntries(colours), font: getComputedStyle(document.body).fontFamily };
}

/** Titles of groups grow as the view recedes, in steps, so that zooming seldom restyles. */
export function groupFontSize(zoom: number): number {
  return Math.max(GROUP_FONT_SIZE, Math.min(MAX_GROUP_FONT_SIZE, Math.round(13 / zoom / 2) * 2));
}

export const bundleWidth = (bundled: number): number => Math.min(7, 1 + Math.log2(bundled));

/** A closed group's count, as a picture for its middle, since a node has only one label. */
function countPicture(node: NodeSingular, theme: GraphColours): string {
  const size = node.data('diameter') * 3;
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  Object.assign(pen, { font: `600 ${size * 0.24}px ${theme.font}`, textAlign: 'center', textBaseline: 'middle' });
  pen.fillStyle = theme.text;
  pen.fillText(node.data('count').toLocaleString('en'), size / 2, size * 0.52, size * 0.6);
  return canvas.toDataURL();
}

export function stylesheet(theme: GraphColours): StylesheetJson {
  const toneOf = (element: NodeSingular | EdgeSingular): string => theme[element.data('tone') as Tone];
  const slices = [0, 1, 2, 3].flatMap((index) => [
    [
      `pie-${index + 1}-background-color`,
      (node: NodeSingular) => theme[(node.data('shares')[index]?.tone as Tone) ?? 'neutral'],
    ],
    [`pie-${index + 1}-background-size`, (node: NodeSingular) => (node.data('shares')[index]?.share ?? 0) * 100],
  ]);
  const pictures = new Map<string, string>();
  const pictureOf = (node: NodeSingular): string => {
    const key = `${node.data('count')}/${node.data('diameter')}`;
    if (!pictures.has(key)) pictures.set(key, countPicture(node, theme));
    return pictures.get(key) as string;
  };
  const backed = {
    'text-background-color': theme.surface,
    'text-background-opacity': 0.85,
    'text-background-padding': 1,
  };
  const rules: Record<string, object> = {
    'node, edge': { color: theme.text, 'font-family': theme.font, 'line-height': LINE_HEIGHT, 'overlay-opacity': 0 },
    node: { label: 'data(lines)', 'text-wrap': 'wrap', 'text-valign': 'bottom', 'text-margin-y': LABEL_MARGIN },
    'node[kind="item"]': {
      ...backed,
      shape: 'data(shape)',
      width: ITEM_SIZE,
      height: ITEM_SIZE,
      'background-color': toneOf,
      'font-size': LABELS.item.fontSize,
      'text-events': 'yes',
    },
    'node[?isHollow]': {
      'background-color': theme.surface,
      'border-width': 2,
      'border-join': 'round',
      'border-color': toneOf,
    },
    'node[kind="item"].middle': { label: 'data(fewLines)', 'font-size': MIDDLE_LABEL.fontSize },
    'node[kind="item"].far': { width: MAX_ITEM_SIZE, height: MAX_ITEM_SIZE, 'text-opacity': 0 },
    'node[?isLabelAbove]': { 'text-valign': 'top', 'text-margin-y': -LABEL_MARGIN },
    'node[?isBare].far': { width: ITEM_SIZE, height: ITEM_SIZE },
    'node[kind="claim"]': {
      ...CLAIM_SIZE,
      shape: 'round-rectangle',
      'corner-radius': 12,
      'background-color': theme.surface,
      'border-width': 2,
      'border-color': theme.accent,
      'font-size': LABELS.claim.fontSize,
      'text-valign': 'center',
      'text-margin-y': 0,
    },
    'node[?thumbnail]': {
      ...THUMBNAIL,
      shape: 'round-rectangle',
      'background-color': theme.surface,
      'background-image': (node: NodeSingular) => [node.data('thumbnail')],
      'background-fit': 'cover',
      'border-width': 2,
      'border-color': toneOf,
    },
    'node[kind="closed"]': {
      ...backed,
      ...Object.fromEntries(slices),
      width: 'data(diameter)',
      height: 'data(diameter)',
      'pie-hole': `${100 - RING_WIDTH * 200}%`,
      'background-color': theme.surface,
      'background-image': pictureOf,
      'background-fit': 'contain',
      'font-size': LABELS.closed.fontSize,
      'text-events': 'yes',
    },
    'node[kind="open"]': {
      shape: 'round-rectangle',
      'corner-radius': 12,
      padding: GROUP_PADDING,
      'background-color': theme.page,
      'border-width': 1,
      'border-color': theme['line-strong'],
      'font-size': 'data(fontSize)',
      'font-weight': 600,
      'text-valign': 'top',
      'text-margin-y': -LABEL_MARGIN,
      'text-wrap': 'ellipsis',
      'text-max-width': 'data(titleWidth)',
      'text-events': 'yes',
    },
    'node[kind="open"][parent]': { 'background-color': theme.surface, color: theme.quiet, 'font-weight': 500 },
    'node[?isUnfilled]': { 'background-color': theme.surface },
    'node[?isFrameless]': { padding: 0, 'background-opacity': 0, 'border-width': 0, events: 'no' },
    edge: {
      ...backed,
      label: 'data(label)',
      width: 1.5,
      color: toneOf,
      'line-color': toneOf,
      'line-style': 'data(line)',
      'curve-style': 'bezier',
      'target-arrow-shape': 'triangle',
      'target-arrow-color': toneOf,
      'target-distance-from-node': 3,
      'font-size': EDGE_FONT_SIZE,
      'text-rotation': 'autorotate',
      'text-events': 'yes',
    },
    'edge[?isMutual]': { 'target-arrow-shape': 'none', 'control-point-step-size': 56, 'font-size': 14 },
    'edge[?bow]': { 'curve-style': 'unbundled-bezier', 'control-point-distances': 'data(bow)' },
    'edge.middle': { width: 2, 'font-size': 16 },
    'edge[?isShort].middle': { 'font-size': 13 },
    'edge.far': { width: 3.5, 'text-opacity': 0, 'line-opacity': 0.7 },
    'node[?isHollow].far': { 'border-width': 4 },
    'edge[bundled]': {
      width: (edge: EdgeSingular) => bundleWidth(edge.data('bundled')),
      'line-opacity': 0.22,
      'target-arrow-shape': 'none',
      'text-opacity': 0,
    },
    'edge.current': { width: 3, 'line-opacity': 1, 'text-opacity': 1, 'z-index': 1 },
    'node.current, node.lit': { 'outline-width': 3, 'outline-offset': 3, 'outline-color': theme.accent },
    'node.lit': { 'underlay-color': theme.accent, 'underlay-opacity': 0.18, 'underlay-padding': 14 },
  };
  const core = { selector: 'core', style: { 'active-bg-opacity': 0 } };
  return [core, ...Object.entries(rules).map(([selector, style]) => ({ selector, style }))] as StylesheetJson;
}
