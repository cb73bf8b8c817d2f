import { shadowRootOf } from '../dom/shadow-root';

// The flat tree is what the browser draws: a shadow root stands in for its host's children, and a slot for what it holds.

export function flatChildren(node: Node): ArrayLike<Node> {
  if (node instanceof HTMLSlotElement) {
    const assigned = node.assignedNodes();
    if (assigned.length) return assigned;
  }
  return ((node instanceof Element && shadowRootOf(node)) || node).childNodes;
}

export function flatParent(node: Node): Node | null {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  const slots = parent instanceof Element ? shadowRootOf(parent)?.querySelectorAll('slot') : undefined;
  return (slots && Array.from(slots).find((slot) => slot.assignedNodes().includes(node))) ?? parent;
}

let counter: Range | undefined;

/** A range counts thousands of siblings much faster than a script can. */
export function indexOf(child: Node): number {
  counter ??= new Range();
  counter.selectNode(child);
  return counter.startOffset;
}

/** A long, flat page has thousands of siblings, so they are counted only where the walk needs it. */
function stepTo(node: Node, child: Node): Path[number] {
  let index: number | undefined;
  return {
    node,
    get index() {
      const children = flatChildren(node);
      return (index ??= Array.isArray(children) ? children.indexOf(child) : indexOf(child));
    },
  };
}

/** From the document down: each node with the child that leads on, and last the boundary's own offset. */
export type Path = { node: Node; index: number }[];

export function pathTo(container: Node, offset: number): Path {
  const slotted = container instanceof Element && shadowRootOf(container);
  const path: Path = [];
  let node = container instanceof ShadowRoot ? container.host : container;
  if (slotted) {
    // The offset counts light children, which are drawn wherever their slots are.
    const child = container.childNodes[offset];
    if (offset > 0 && child) return pathTo(child, 0);
    path.push({ node, index: offset > 0 ? slotted.childNodes.length : 0 });
  } else path.push({ node, index: offset });

  for (let parent = flatParent(node); parent; parent = flatParent(node)) {
    path.push(stepTo(parent, node));
    node = parent;
  }
  return path.reverse();
}
