import type { Core, NodeSingular } from 'cytoscape';
import type { Point } from '@/lib/argument/point';
import { fitView, zoomBy } from './draw-scene';

export interface NodeActions {
  /** A double click or Enter. A closed group also takes a single click. */
  onActivate(id: string): void;
  onMove?(id: string, position: Point): void;
  /** The keyboard's way to connect an item, and a click on its link handle. */
  onConnect?(id: string): void;
  /** An item was dropped on a claim, or else only its link handle was. */
  onFile?(id: string, claimId: string, how: { leavesItsClaim: boolean }): void;
  /** The keyboard's way to file an item. */
  onAskToFile?(id: string): void;
  onUnfile?(id: string): void;
}

export const ZOOM_STEP = 1.3;
const MOVE_STEP = 24;

const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The nearest node ahead, where straying to the side counts double. */
function nextNode(graph: Core, from: NodeSingular, { x, y }: Point): NodeSingular | undefined {
  const { value, ele } = graph.nodes(':childless').min((node) => {
    const [across, down] = [node.position('x') - from.position('x'), node.position('y') - from.position('y')];
    const ahead = across * x + down * y;
    return ahead > 0 ? ahead + 2 * Math.abs(across * y + down * x) : Infinity;
  });
  return value < Infinity ? (ele as NodeSingular) : undefined;
}

/** What a key does on the canvas, if anything. */
export function keyAction(
  { key, shiftKey }: KeyboardEvent,
  graph: Core,
  current: NodeSingular | undefined,
  { onActivate, onMove, onConnect, onAskToFile, onUnfile, goTo }: NodeActions & { goTo(node: NodeSingular): void },
): (() => void) | undefined {
  const direction = DIRECTIONS[key];
  if (key === '+' || key === '=') return () => zoomBy(graph, ZOOM_STEP);
  if (key === '-') return () => zoomBy(graph, 1 / ZOOM_STEP);
  if (key === '0') return () => fitView(graph);
  if (!current) return direction && (() => goTo(graph.nodes(':childless').first()));
  if (direction && shiftKey && !current.isParent()) {
    const { x, y } = current.position();
    return () => onMove?.(current.id(), { x: x + direction.x * MOVE_STEP, y: y + direction.y * MOVE_STEP });
  }
  if (direction) return () => goTo(nextNode(graph, current, direction) ?? current);
  if (key === 'Enter' || key === ' ') return () => onActivate(current.id());
  if (key.toLowerCase() === 'c' && current.data('kind') === 'item') return () => onConnect?.(current.id());
  if (key.toLowerCase() === 'f' && current.data('kind') === 'item') return () => onAskToFile?.(current.id());
  if (key === 'Delete' && onUnfile) return () => onUnfile(current.id());
  // Evidence that is folded has nothing left to close.
  if (current.union(current.siblings()).is('[?isFolded]')) return undefined;
  if (key !== 'Backspace' || !current.isChild()) return undefined;
  return () => {
    goTo(current.parent().first());
    onActivate(current.data('parent'));
  };
}
