import type { Capture } from '@/lib/model/capture';
import { untilChanged } from '../dom/until-changed';
import { indexOf } from './flat-tree';
import { formulaAround } from './formula';
import { quoteText } from './quote-text';
import { readRange } from './read-range';

/** Characters kept on each side, and of the heading. */
const MAX_CONTEXT_LENGTH = 300;
/** Characters of markup text read on each side: more than are kept, since some are hidden or white space. */
const REACH = 1500;
const HEADING = 'h1, h2, h3, h4, h5, h6, [role="heading"]';
const ASIDE = 'nav, aside, footer, dialog, [role="navigation"], [role="complementary"]';
/** `Intl.Segmenter` would load its data during the first key press on each site, which takes tens of milliseconds. */
const SENTENCE_START = /(?<=[.!?؟।]["'”’»)]? |[。！？\n])(?![\p{Ll}\d\s」』”])/u;

const WORD = /[\p{L}\d]/u;

type Point = [Node, number];

const elementAt = (node: Node): Element | null => (node instanceof Element ? node : node.parentElement);

function between([startContainer, startOffset]: Point, [endContainer, endOffset]: Point): StaticRange {
  return new StaticRange({ startContainer, startOffset, endContainer, endOffset });
}

/** A formula is quoted whole, so the context begins outside it. */
function outsideFormula(point: Point, side: 0 | 1): Point {
  const element = elementAt(point[0]);
  const formula = element && formulaAround(element);
  const parent = formula?.parentNode;
  return parent ? [parent, indexOf(formula) + side] : point;
}

/** How far the context may go from a point: past so many full stops, and never into a heading, a menu or another article. */
function farEnd([node, offset]: Point, forwards: boolean, stops: number): Point {
  const element = elementAt(node);
  const region = element?.closest(`article, main, body, ${ASIDE}`) ?? node.getRootNode();
  const own = element?.closest(`${HEADING}, ${ASIDE}`) ?? null;
  const walker = document.createTreeWalker(region, NodeFilter.SHOW_TEXT);
  const step = (): Node | null => (forwards ? walker.nextNode() : walker.previousNode());
  const next = node.childNodes[offset];
  let last = node;
  while (!next && last.lastChild) last = last.lastChild;
  walker.currentNode = next ?? last;

  let end: Point = [node, offset];
  let left = REACH;
  let stopsLeft = stops;
  const startsHere = node instanceof Text || (walker.currentNode instanceof Text && forwards === Boolean(next));
  for (let text = startsHere ? walker.currentNode : step(); text instanceof Text && left > 0; text = step()) {
    if ((text.parentElement?.closest(`${HEADING}, ${ASIDE}`) ?? null) !== own) break;
    const from = text === node ? offset : forwards ? 0 : text.length;
    const to = forwards ? Math.min(from + left, text.length) : Math.max(from - left, 0);
    end = [text, to];
    const passed = text.data.slice(Math.min(from, to), Math.max(from, to));
    if (stopsLeft <= 0 && WORD.test(passed)) break;
    stopsLeft -= passed.match(/[.!?。！？](?!\d)/g)?.length ?? 0;
    left -= text.data.trim() ? passed.length : 1;
  }
  return end;
}

function sentencesOf(range: StaticRange): string[] {
  const { opening, text, closing } = readRange(range);
  return (opening + text + (text && closing)).split(SENTENCE_START);
}

/** The rest of the quote's own sentence and the one beyond it. */
function textBeside(point: Point, forwards: boolean): string {
  let text = '';
  // Reading what is shown is slow, so the markup's own full stops give a first guess of how far to read.
  for (const stops of [3, Infinity]) {
    const end = farEnd(point, forwards, stops);
    const sentences = forwards ? sentencesOf(between(point, end)) : sentencesOf(between(end, point)).reverse();
    const [, second, third] = sentences.flatMap((sentence, index) => (WORD.test(sentence) ? [index] : []));
    const nearest = second === undefined ? sentences : sentences.slice(0, second + 1);
    text = (forwards ? nearest : nearest.reverse()).join('');
    if (third !== undefined) break;
  }
  return text;
}

function textBefore(point: Point): string {
  const text = textBeside(point, false).trimStart();
  if (text.length <= MAX_CONTEXT_LENGTH) return text;
  return `…${text.slice(-MAX_CONTEXT_LENGTH).replace(/^\S{0,30}\s|^[\udc00-\udfff]/, '')}`;
}

function shorten(text: string): string {
  if (text.length <= MAX_CONTEXT_LENGTH) return text;
  return `${text.slice(0, MAX_CONTEXT_LENGTH).replace(/\s\S{0,30}$|[\ud800-\udbff]$/, '')}…`;
}

/** By halving, since each comparison may walk all the siblings of a long, flat page. */
function headingsUpTo(node: Node, headings: Element[]): Element[] {
  let [low, high] = [0, headings.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const isLater = node.compareDocumentPosition(headings[middle] as Element) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (isLater) high = middle;
    else low = middle + 1;
  }
  return headings.slice(0, low);
}

const headingsIn = untilChanged((root) => [...(root as ParentNode).querySelectorAll(HEADING)]);

function headingAbove(node: Node): string | undefined {
  const root = node.getRootNode() as ParentNode;
  const heading = headingsUpTo(node, headingsIn(root)).findLast(
    (candidate) => (candidate.closest(ASIDE)?.contains(node) ?? true) && candidate.checkVisibility(),
  );
  if (heading) return shorten(quoteText(between([heading, 0], [heading, heading.childNodes.length])));
  return root instanceof ShadowRoot ? headingAbove(root.host) : undefined;
}

/** The sentences around a quote and the heading above it. `before + quote + after` reads as the page did. */
export function quoteContext(range: AbstractRange, { opening, text, closing } = readRange(range)): Capture['context'] {
  const start = outsideFormula([range.startContainer, range.startOffset], 0);
  const end = outsideFormula([range.endContainer, range.endOffset], 1);
  const before = textBefore(start);
  const after = shorten(textBeside(end, true).trimEnd());
  // White space that was selected is trimmed from the quote, and must not be lost between the three.
  const gapBefore = /\S$/.test(before) ? opening || (/^\s/.test(text) ? ' ' : '') : '';
  const gapAfter = /^\S/.test(after) ? closing || (/\s/.test(text.slice(-1)) ? ' ' : '') : '';
  const heading = headingAbove(start[0].childNodes[start[1]] ?? start[0]);
  return { before: before + gapBefore, after: gapAfter + after, ...(heading && { heading }) };
}
