import { groupBy } from '@/lib/model/group-by';
import type { Point } from '../point';
import { addNewcomers, arrangeAfresh, type Member, type Offsets, settle } from './arrange';
import { type Bounds, compact, fillingView, shifted, union } from './boxes';
import {
  BARE_ROOM,
  CLAIM_SIZE,
  GROUP_PADDING,
  type GraphScene,
  LABEL_MARGIN,
  LABELS,
  LINE_HEIGHT,
  MAX_GROUP_FONT_SIZE,
  MAX_ITEM_SIZE,
  type SceneNode,
} from './scene';

export interface LayoutJob {
  scene: GraphScene;
  /** Of the nodes that have been placed before, each from the origin of its group. */
  kept: Offsets;
  /** Where two things would overlap, this node and its groups stay and the other gives way. */
  anchorId?: string;
  /** The width of the view over its height. */
  aspect: number;
}

export interface Layout {
  offsets: Offsets;
  positions: Map<string, Point>;
}

/** Around a node, for its border and its label's background. */
const RIM = 5;
const ITEM_GAP = 4;
/** Between groups there is some room to move a node before a neighbour has to give way. */
const GROUP_GAP = 56;
/** Between a claim's evidence and that of the next, which no frame parts. */
const FRAMELESS_GAP = 28;
const PUSHED_GAP = 12;

const centred = (width: number, height: number): Bounds => ({
  left: -width / 2,
  top: -height / 2,
  right: width / 2,
  bottom: height / 2,
});

function leafBox(node: Exclude<SceneNode, { kind: 'open' }>): Bounds {
  if (node.kind === 'claim') return centred(CLAIM_SIZE.width, CLAIM_SIZE.height);
  if (node.kind === 'item' && node.isBare) return centred(BARE_ROOM, BARE_ROOM);
  const { width, fontSize, lines } = LABELS[node.kind];
  const radius = Math.ceil((node.kind === 'item' ? MAX_ITEM_SIZE : node.diameter) / 2);
  const labelled = Math.ceil(radius + LABEL_MARGIN + lines * fontSize * LINE_HEIGHT);
  const [above, below] = node.kind === 'item' && node.isLabelAbove ? [labelled, radius] : [radius, labelled];
  return { left: -width / 2 - RIM, top: -above - RIM, right: width / 2 + RIM, bottom: below + RIM };
}

function framed({ left, top, right, bottom }: Bounds): Bounds {
  const edge = GROUP_PADDING + 6;
  const title = Math.ceil(MAX_GROUP_FONT_SIZE * LINE_HEIGHT) + LABEL_MARGIN;
  return { left: left - edge, top: top - edge - title, right: right + edge, bottom: bottom + edge };
}

/**
 * Lays out each group alone, from the inside out, and then treats it as one box among its neighbours, since fcose on
 * a whole compound graph overlaps the groups.
 */
export function layOut({ scene, kept, anchorId, aspect }: LayoutJob): Layout {
  const parentOf = new Map(scene.nodes.map(({ id, parent }) => [id, parent]));
  const nodesIn = groupBy(scene.nodes, ({ parent }) => parent);
  const edgesIn = groupBy(
    scene.edges.filter(({ source, target, bundled }) => !bundled && parentOf.get(source) === parentOf.get(target)),
    ({ source }) => parentOf.get(source),
  );
  const anchors = new Set<string>();
  for (let id = anchorId; id; id = parentOf.get(id)) anchors.add(id);
  const proposed = scene.nodes.flatMap(({ id, offset }): [string, Point][] => (offset ? [[id, offset]] : []));
  const wanted: Offsets = new Map([...proposed, ...kept]);
  const offsets: Offsets = new Map();

  function arrange(groupId: string | undefined, fillsView: boolean): Bounds {
    const nodes = nodesIn.get(groupId) ?? [];
    const boxOf = (node: SceneNode): Bounds => {
      if (node.kind !== 'open') return leafBox(node);
      const inside = arrange(node.id, fillsView && nodes.length === 1);
      return node.isFrameless ? inside : framed(inside);
    };
    const members = nodes.map((node): Member => ({ id: node.id, box: boxOf(node) }));
    const holdsClaims = nodes.some((node) => node.kind === 'open' && node.isFrameless);
    const gap = holdsClaims ? FRAMELESS_GAP : nodes.some(({ kind }) => kind === 'open') ? GROUP_GAP : ITEM_GAP;
    const spacing = { gap, shape: fillsView || holdsClaims ? fillingView(aspect) : compact };
    // A place that the user chose comes before one that the scene proposes.
    const precedence = ({ id }: Member): number => Number(anchors.has(id)) * 2 + Number(kept.has(id));
    const placed = members.filter(({ id }) => wanted.has(id)).sort((a, b) => precedence(b) - precedence(a));
    const settled = settle(placed, wanted, PUSHED_GAP);
    const newcomers = members.filter(({ id }) => !wanted.has(id));
    const added =
      placed.length > 0
        ? addNewcomers(placed, settled, newcomers, spacing)
        : arrangeAfresh(members, edgesIn.get(groupId) ?? [], spacing);
    for (const [id, offset] of [...settled, ...added]) offsets.set(id, offset);
    return union(members.map(({ id, box }) => shifted(box, offsets.get(id) as Point)));
  }

  if (scene.nodes.length > 0) arrange(undefined, true);
  const positions = new Map<string, Point>();
  for (const { id, parent = '' } of scene.nodes) {
    const [{ x, y }, origin] = [offsets.get(id) as Point, positions.get(parent) ?? { x: 0, y: 0 }];
    positions.set(id, { x: origin.x + x, y: origin.y + y });
  }
  return { offsets, positions };
}
