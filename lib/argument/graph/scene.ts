import type { Weight } from '@/lib/model/weight';
import type { Point } from '../point';

/** The name of a colour token. */
export type Tone = Weight | 'accent';

interface NodeBase {
  id: string;
  label: string;
  /** What is said of it on hover, and to a screen reader. */
  description: string;
  /** The open group that it is in. */
  parent?: string;
  /** Where it stands in that group until it is moved. Without this, the layout finds it a place. */
  offset?: Point;
}

export interface ItemNode extends NodeBase {
  kind: 'item';
  tone: Tone;
  shape: 'ellipse' | 'triangle' | 'rectangle' | 'diamond';
  /** What is left of its label from afar, if not its first words. */
  shortLabel?: string;
  isLabelAbove?: boolean;
  /** It has no label, and takes only the room of its shape. */
  isBare?: boolean;
  isHollow?: boolean;
  isRegion?: boolean;
  thumbnail?: string;
}

export type SceneNode =
  | ItemNode
  // A claim has its words inside it, and takes its group along when it is moved.
  | (NodeBase & { kind: 'claim'; isFolded: boolean })
  | (NodeBase & { kind: 'closed'; diameter: number; count: number; shares: { tone: Tone; share: number }[] })
  | (NodeBase & { kind: 'open'; isFrameless?: boolean; isUnfilled?: boolean });

export interface SceneEdge {
  id: string;
  source: string;
  target: string;
  label: string;
  tone: Tone;
  line: 'solid' | 'dashed' | 'dotted';
  /** It has no room for a label that grows as the view recedes. */
  isShort?: boolean;
  /** Drawn without an arrow. */
  isMutual?: boolean;
  /** Set where the edge stands for those of a closed group. It then has no direction. */
  bundled?: number;
}

/** What a graph shows, whatever it is a graph of. A group comes before what it holds. */
export interface GraphScene {
  nodes: SceneNode[];
  edges: SceneEdge[];
}

/** The room that the layout keeps for labels, and that the canvas fills. */
export const LABELS = {
  item: { width: 128, fontSize: 12, lines: 3 },
  closed: { width: 150, fontSize: 18, lines: 2 },
  claim: { width: 236, fontSize: 19, lines: 4 },
};
export const CLAIM_SIZE = { width: 248, height: 108 };
/** The side of the square that a bare item has to itself. */
export const BARE_ROOM = 30;
export const LINE_HEIGHT = 1.2;
export const LABEL_MARGIN = 5;
export const MAX_ITEM_SIZE = 36;
/** No wider than a label and no higher than an item gets, so the layout has kept room for it. */
export const THUMBNAIL = { width: 88, height: MAX_ITEM_SIZE };
export const GROUP_PADDING = 14;
export const MAX_GROUP_FONT_SIZE = 30;
