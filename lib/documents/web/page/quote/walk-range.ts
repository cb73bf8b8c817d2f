import { flatChildren, type Path, pathTo } from './flat-tree';

/** Whether the range starts inside an element, and whether it ends there. */
export interface Cut {
  start: boolean;
  end: boolean;
}

interface Visitor<State> {
  /** The state inside the innermost element that holds the whole range. Its ancestors come outermost first. */
  begin(holder: Element, ancestors: Element[]): State;
  /** The state inside this element, or nothing to pass over it. */
  enter(element: Element, outer: State, cut: Cut): State | undefined;
  leave(state: State): void;
  /** `part` is what the range holds of a text node. */
  text(node: Text, part: { start: number; end: number }, state: State): void;
}

interface Level<State> {
  children: ArrayLike<Node>;
  next: number;
  last: number;
  state: State;
}

function inDrawnOrder(range: AbstractRange): [Path, Path] {
  const start = pathTo(range.startContainer, range.startOffset);
  const end = pathTo(range.endContainer, range.endOffset);
  const fork = start.findIndex(
    (step, depth) =>
      !(start[depth + 1] && start[depth + 1]?.node === end[depth + 1]?.node) && step.index !== end[depth]?.index,
  );
  return (start[fork]?.index ?? 0) > (end[fork]?.index ?? Number.POSITIVE_INFINITY) ? [end, start] : [start, end];
}

/** Visits what a range covers in the order it is drawn. It keeps its own stack, since a page can nest deeper than calls can. */
export function walkRange<State>(range: AbstractRange, visitor: Visitor<State>): void {
  const [start, end] = inDrawnOrder(range);
  const top = start.findLastIndex(({ node }, depth) => node instanceof Element && node === end[depth]?.node);
  const holder = start[top]?.node;
  if (!(holder instanceof Element)) return;

  const indexIn = (path: Path, depth: number, node: Node): number | undefined =>
    path[depth]?.node === node ? path[depth].index : undefined;

  const open = (element: Element, depth: number, state: State): Level<State> => {
    const children = flatChildren(element);
    const endIndex = indexIn(end, depth, element);
    const last = endIndex === undefined ? children.length - 1 : endIndex - (depth === end.length - 1 ? 1 : 0);
    return { children, next: indexIn(start, depth, element) ?? 0, last, state };
  };

  const ancestors = start.slice(0, top).flatMap(({ node }) => (node instanceof Element ? node : []));
  const levels = [open(holder, top, visitor.begin(holder, ancestors))];
  for (let level = levels.at(-1); level; level = levels.at(-1)) {
    if (level.next > level.last) {
      levels.pop();
      if (levels.length) visitor.leave(level.state);
      continue;
    }
    const node = level.children[level.next++];
    const depth = top + levels.length;
    if (node instanceof Text) {
      visitor.text(
        node,
        { start: indexIn(start, depth, node) ?? 0, end: indexIn(end, depth, node) ?? node.length },
        level.state,
      );
    } else if (node instanceof Element) {
      const cut = { start: start[depth]?.node === node, end: end[depth]?.node === node };
      const state = visitor.enter(node, level.state, cut);
      if (state) levels.push(open(node, depth, state));
    }
  }
}
