// Walks the text that a page shows, in document order. A shadow root counts as its host's first child.
import { shadowRootOf } from '../dom/shadow-root';

/** Elements whose children are source code, a fallback or a control's value, whatever their style. */
const NOT_PROSE = new Set(
  'script style noscript iframe object canvas video audio textarea select title desc'.split(' '),
);

export type NodeLayout = 'text' | 'inline' | 'block' | 'hidden';

export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;
// `instanceof` would fail for the nodes of another frame.
const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;
const hostOf = (node: Node): Element | null =>
  node.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? ((node as ShadowRoot).host ?? null) : null;
export const parentOf = (node: Node): Node | null => node.parentNode ?? hostOf(node);

/** Asking for a closed root is slow, so it is done only for the likely hosts: custom elements and empty boxes. */
export function shadowOf(node: Node | null): ShadowRoot | null {
  if (!node || !isElement(node)) return null;
  const { localName } = node;
  const mayBeClosed = localName.includes('-') || (localName === 'div' && !node.firstChild);
  return node.shadowRoot ?? (mayBeClosed ? shadowRootOf(node) : null);
}

export function layoutOf(node: Node): NodeLayout {
  if (isText(node)) return 'text';
  if (!isElement(node)) return 'inline';
  const { localName } = node;
  if (NOT_PROSE.has(localName)) return 'hidden';
  const display = getComputedStyle(node).getPropertyValue('display');
  if (display === 'none') return 'hidden';
  return localName !== 'br' && /^(inline|contents|ruby|math|$)/.test(display) ? 'inline' : 'block';
}

/** The outermost of a node and its ancestors below `root` that is not shown. */
export function hiddenAncestor(root: Node, node: Node): Node | undefined {
  let hidden: Node | undefined;
  for (let each: Node | null = node; each && each !== root; each = parentOf(each)) {
    if (layoutOf(each) === 'hidden') hidden = each;
  }
  return hidden;
}

interface Direction {
  child(node: Node): Node | null;
  sibling(node: Node): Node | null;
}

export const FORWARD: Direction = {
  child: (node) => shadowOf(node) ?? node.firstChild,
  sibling: (node) => node.nextSibling ?? hostOf(node)?.firstChild ?? null,
};

export const BACKWARD: Direction = {
  child: (node) => node.lastChild ?? shadowOf(node),
  sibling: (node) => node.previousSibling ?? shadowOf(node.parentNode),
};

export interface WalkStep {
  node: Node;
  layout: NodeLayout;
  leaving: boolean;
}

/** Enters and leaves every node from `first` to the end of `root`. Text is only entered, and nothing hidden is opened. */
export function* walk(root: Node, first: Node, direction: Direction, leaving = false): Generator<WalkStep> {
  const entered: NodeLayout[] = [];
  let node: Node | null = first;
  while (node) {
    const layout: NodeLayout = (leaving ? entered.pop() : undefined) ?? (node === root ? 'block' : layoutOf(node));
    yield { node, layout, leaving };
    if (leaving && node === root) return;
    if (leaving || layout === 'text') {
      const sibling: Node | null = direction.sibling(node);
      leaving = !sibling;
      node = sibling ?? parentOf(node);
    } else {
      entered.push(layout);
      const child: Node | null = layout === 'hidden' ? null : direction.child(node);
      leaving = !child;
      node = child ?? node;
    }
  }
}

/**
 * Some of a node's text, at the same length, with a line feed only where the reader sees a break. In preformatted
 * text a wide space is one too: it parts columns, and a link to a passage cannot span it.
 */
export function shownText(node: Text, data = node.data): string {
  if (!/[\n\t]| {2}/.test(data)) return data;
  const isPreformatted = node.parentElement && /^(pre|break)/.test(getComputedStyle(node.parentElement).whiteSpace);
  return isPreformatted ? data.replace(/\t| (?= )/g, '\n') : data.replaceAll('\n', ' ');
}
