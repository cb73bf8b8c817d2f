import { createMarkReader, type TextMark, withMark } from './marks';
import { BACKWARD, FORWARD, hiddenAncestor, isText, shadowOf, shownText, type WalkStep, walk } from './walk';

/** Characters kept on each side of a quote: about a dozen words. */
const CONTEXT_LENGTH = 72;
/** Enough for that, although much of it may be indentation. */
const RAW_CONTEXT_LENGTH = 5000;

/** A boundary as the walk meets it: at an offset in a text node, or on entering or leaving another node. */
interface Point {
  node: Node;
  offset: number;
  leaving: boolean;
}

function pointAt(root: Node, container: Node, offset: number): Point {
  // "Select all" can reach beyond the body.
  if (container !== root && container.contains(root)) {
    return {
      node: root,
      offset: 0,
      leaving: [...container.childNodes].findIndex((child) => child.contains(root)) < offset,
    };
  }
  const hidden = hiddenAncestor(root, container);
  if (hidden) return { node: hidden, offset: 0, leaving: false };
  if (isText(container)) return { node: container, offset, leaving: false };
  const child = (offset === 0 ? shadowOf(container) : null) ?? container.childNodes[offset];
  return { node: child ?? container, offset: 0, leaving: !child };
}

/** One space or line feed for each run of white space. */
const tidy = (text: string): string => text.replace(/\s{2,}|[^\S \n]/g, (space) => (space.includes('\n') ? '\n' : ' '));

/** One node may hold a whole book, so only the wanted part of it is read. */
function textOf({ node, layout, leaving }: WalkStep, start?: number, end?: number): string {
  if (layout === 'block') return '\n'.slice(start, end);
  return isText(node) && !leaving ? shownText(node, node.data.slice(start, end)) : '';
}

function between(root: Node, start: Point, end: Point, markOf?: (element: Element | null) => TextMark): string {
  let text = '';
  for (const step of walk(root, start.node, FORWARD, start.leaving)) {
    const isLast = step.node === end.node && step.leaving === end.leaving;
    const part = textOf(step, step.node === start.node ? start.offset : 0, isLast ? end.offset : undefined);
    text += markOf && isText(step.node) ? withMark(text, part, markOf(step.node.parentElement)) : part;
    if (isLast) return tidy(text);
  }
  // A slot has drawn the end after the start, although it comes first in the tree.
  return '';
}

function after(root: Node, { node, offset, leaving }: Point): string {
  let text = '';
  for (const step of walk(root, node, FORWARD, leaving)) {
    const start = step.node === node ? offset : 0;
    text = tidy(text + textOf(step, start, start + RAW_CONTEXT_LENGTH));
    if (text.length > CONTEXT_LENGTH) break;
  }
  return text;
}

function before(root: Node, { node, offset, leaving }: Point): string {
  let text = isText(node)
    ? tidy(shownText(node, node.data.slice(Math.max(0, offset - RAW_CONTEXT_LENGTH), offset)))
    : '';
  // Where a forward walk enters a node, a backward one leaves it.
  for (const step of walk(root, node, BACKWARD, !leaving)) {
    if (text.length > CONTEXT_LENGTH) break;
    text = tidy(textOf(step, -RAW_CONTEXT_LENGTH) + text);
  }
  return text;
}

/** The text that a range shows, with its struck words in `~~` and its exponents raised. */
export function markedText(root: Node, range: AbstractRange, markOf = createMarkReader()): string {
  const start = pointAt(root, range.startContainer, range.startOffset);
  const text = between(root, start, pointAt(root, range.endContainer, range.endOffset), markOf);
  return text.replace(/~~(\s*)~~/g, '$1').trim();
}

/** The text that a range shows, with a line feed between blocks, and a little of the text on either side. */
export function rangeText(root: Node, range: AbstractRange): { exact: string; prefix: string; suffix: string } {
  const start = pointAt(root, range.startContainer, range.startOffset);
  const end = pointAt(root, range.endContainer, range.endOffset);
  const selected = between(root, start, end);
  const exact = selected.trim();
  const leading = selected.slice(0, selected.indexOf(exact));
  const trailing = selected.slice(leading.length + exact.length);
  // A cut can part a surrogate pair, which no file format can hold.
  const prefix = tidy(before(root, start) + leading).slice(-CONTEXT_LENGTH);
  const suffix = tidy(trailing + after(root, end)).slice(0, CONTEXT_LENGTH);
  return {
    exact,
    prefix: prefix.replace(/^\p{Cs}/u, '').trimStart(),
    suffix: suffix.replace(/\p{Cs}$/u, '').trimEnd(),
  };
}
