// Lists what a reader can see of a page, a few milliseconds at a time. It judges each element and each text as the
// reading of a quote does, and says in plain markup what the page said by its styles. So
// `<span style="display: block">10<span class="raised">6</span><i hidden>buy now</i></span>` becomes
// `<div>10<sup>6</sup></div>`. Nothing here knows what the article is: that is worked out off the page.
import type { SnapshotElement, SnapshotPart, SnapshotToken } from '@/lib/protocol/snapshot';
import { TimeSlice } from '../anchoring/time-slice';
import { textRoot } from '../dom/shadow-root';
import { blockGap, isRow } from '../quote/block-gap';
import { flatChildren } from '../quote/flat-tree';
import { isFormula, writeFormula } from '../quote/formula';
import { legibilityOf } from '../quote/ink';
import { isNoteMarker } from '../quote/markers';
import { hasLineThrough, isShownFormula, scriptOf } from '../quote/read-range';
import { isUnseen } from '../quote/unseen';
import { OPEN_VIEW, type Viewport, viewInside } from '../quote/view';
import { BLOCKS, MAX_CHARACTERS, MAX_NODES, PHRASES } from './vocabulary';

/** A browser's parser flattens what is nested much deeper. */
const MAX_DEPTH = 200;
const TOKENS_IN_A_PART = 2000;
const CHARACTERS_IN_A_PART = 200_000;
/** So much of a text shows whether it is legible, and measuring a whole book in one node would stall the page. */
const MEASURED_LENGTH = 2000;
/** A page that draws itself anew between two slices must not leave half a sentence, so a slice ends at a block if it can. */
const STEPS_TO_A_BLOCK = 40;
/** In pixels. Anything smaller is an icon, or counts visits. */
const LEAST_PICTURE = 48;
const LONGEST_LABEL = 80;
const MAX_MARKUP_LENGTH = 100_000;
const MAX_ADDRESS_LENGTH = 2000;

const EDITORS = '[role="textbox"], [role="searchbox"], output, .monaco-editor, .cm-editor, .CodeMirror, .ace_editor';
const HINTS = ['class', 'id', 'role', 'rel', 'itemprop', 'aria-label', 'data-testid', 'data-component'];
const KEPT_ATTRIBUTES = ['lang', 'dir', 'colspan', 'rowspan', 'start'];

interface Level {
  element: Element;
  style: CSSStyleDeclaration;
  view: Viewport;
  children: Node[];
  next: number;
  inList: boolean;
  isRow: boolean;
  isStruck: boolean;
  isInNote: boolean;
  isInPre: boolean;
  closing: SnapshotToken[];
}

const BREAK: SnapshotToken[] = [{ tag: 'br', as: 'br' }, null];
const HOLE: SnapshotToken[] = [{ tag: 'div', as: 'div', isHole: true }, null];

function attributesOf(element: Element): Record<string, string> {
  const attributes: Record<string, string> = {};
  for (const name of element.hasAttributes() ? [...HINTS, ...KEPT_ATTRIBUTES] : []) {
    const value = element.getAttribute(name);
    if (value) attributes[name] = value.slice(0, 300);
  }
  if (element instanceof HTMLAnchorElement && element.href.length <= MAX_ADDRESS_LENGTH) attributes.href = element.href;
  return attributes;
}

function formulaOf(element: Element): SnapshotToken[] {
  const [written, signs = '', alttext] = /^(\$\$?)(.*)\1$/s.exec(writeFormula(element)) ?? [];
  if (!written || !alttext) return ['[formula]'];
  const markup = (element.localName === 'math' ? element : element.querySelector('math'))?.outerHTML ?? '';
  const attributes = { alttext, display: signs.length > 1 ? 'block' : 'inline' };
  return [{ tag: 'span', as: 'math', attributes, mathml: markup.length > MAX_MARKUP_LENGTH ? '' : markup }, null];
}

/** It has an address only if the page has loaded it. */
function pictureOf(image: HTMLImageElement, style: CSSStyleDeclaration): SnapshotToken[] {
  if (/^\p{RGI_Emoji}$/v.test(image.alt)) return [image.alt];
  const { width, height } = image.getBoundingClientRect();
  if (Math.min(width, height) < LEAST_PICTURE || style.visibility !== 'visible') return [];
  const isLoaded = image.complete && image.naturalWidth > 1 && image.currentSrc.length < CHARACTERS_IN_A_PART * 5;
  const size = { width: String(Math.round(width)), height: String(Math.round(height)) };
  const own = { ...size, alt: image.alt.slice(0, 1000), src: isLoaded ? image.currentSrc : '' };
  return [{ tag: 'img', as: 'img', attributes: { ...attributesOf(image), ...own } }, null];
}

/** A frame, or a field whose value can be a word of the sentence around it. */
function showsWhatIsNotKept(element: Element): boolean {
  if (element instanceof HTMLIFrameElement) return Math.min(element.offsetWidth, element.offsetHeight) >= LEAST_PICTURE;
  const isField = element.matches('textarea, select, input:is(:not([type]), [type=text], [type=number], [type=date])');
  return isField && !!(element as HTMLInputElement).value && element.checkVisibility();
}

class Walk {
  tokens: SnapshotToken[] = [];
  characters = 0;
  isCut = false;
  isAtBlock = false;
  hasTyping = false;
  hasShadowText = false;
  /** Whether the last words were only likely to be seen, as under a mask. */
  private wasVeiled = false;
  private nodes = 0;
  private readonly levels: Level[] = [];
  private readonly measured = new Range();

  constructor() {
    const root = document.documentElement;
    const style = getComputedStyle(root);
    const flags = { inList: false, isRow: false, isStruck: false, isInNote: false, isInPre: false };
    const view = viewInside(root, style, OPEN_VIEW, false);
    this.levels.push({ element: root, style, view, children: [textRoot()], next: 0, closing: [], ...flags });
  }

  /** Answers whether there is more. */
  step(): boolean {
    const level = this.levels.at(-1);
    if (!level) return false;
    this.isAtBlock = false;
    const isFull = this.nodes >= MAX_NODES || this.characters >= MAX_CHARACTERS;
    const node = level.children[level.next++];
    this.isCut ||= isFull && !!node;
    if (!node || isFull) {
      this.levels.pop();
      this.add(level.closing);
    } else if (node instanceof Text) this.text(node, level);
    else if (node instanceof Element) this.add(this.enter(node, level));
    this.nodes++;
    return true;
  }

  private add(tokens: SnapshotToken[]): void {
    for (const token of tokens) {
      this.tokens.push(token);
      this.characters += typeof token === 'string' ? token.length : 0;
    }
  }

  private text(node: Text, { element, style, view, isStruck, isInPre }: Level): void {
    let data = node.substringData(0, MAX_CHARACTERS - this.characters);
    if (data.length < node.length) {
      this.isCut = true;
      data = data.slice(0, Math.max(0, data.lastIndexOf(' '), data.lastIndexOf('\n')));
    }
    const start = data.search(/\S/);
    if (start >= 0) {
      this.measured.setStart(node, start);
      this.measured.setEnd(node, Math.min(node.length, start + MEASURED_LENGTH));
      const legibility = legibilityOf(this.measured, element, style, view);
      // A quote that has to guess says so. A copy cannot, so it makes no sentence of sure words and guessed ones.
      if (legibility === 'likely unseen') this.add(HOLE);
      if (legibility.endsWith('unseen')) {
        // The words on either side may have been parted by its spaces alone.
        if (/^\s|\s$/.test(data) && this.measured.getBoundingClientRect().width > 2) this.add([' ']);
        return;
      }
      if (this.wasVeiled !== (legibility === 'likely seen')) this.add(HOLE);
      this.wasVeiled = legibility === 'likely seen';
    }
    this.hasShadowText ||= data.length > LONGEST_LABEL && node.getRootNode() !== document;
    const keepsLines = style.whiteSpaceCollapse !== 'collapse' && !isInPre;
    const lines = keepsLines ? data.split('\n', MAX_NODES) : [data];
    this.nodes += lines.length - 1;
    this.isCut ||= lines.length === MAX_NODES;
    const tokens = lines.flatMap((line, index) => (index > 0 ? [...BREAK, line] : [line]));
    this.add(isStruck && start >= 0 ? [{ tag: 's', as: 's' }, ...tokens, null] : tokens);
  }

  /** Gives the tokens that open it, or that stand for all of it. */
  private enter(element: Element, outer: Level): SnapshotToken[] {
    const style = getComputedStyle(element);
    const tag = element.localName;
    if (style.display === 'none' || tag.startsWith('argus-')) return [];
    if ((element as HTMLElement).isContentEditable || element.matches(EDITORS)) {
      const hasWords = /\S/.test(element.textContent);
      this.hasTyping ||= hasWords;
      return hasWords ? HOLE : [];
    }
    if (showsWhatIsNotKept(element)) return HOLE;
    const view = viewInside(element, style, outer.view, false);
    if (isUnseen(element, style, view)) return [];
    const script = scriptOf(element, style);
    const isNote = isNoteMarker(element, script === 'super');
    // Links such as "edit" and "¶" do nothing in a copy.
    if (isNote && !script && !/\d|.{60}/s.test(element.textContent)) return [];
    const gap = blockGap(element, style, outer);
    const isBlock = !!gap && !script && !isNote && !outer.isInNote;
    const space = gap === undefined || isBlock || script || isNote ? [] : [' '];

    let whole: SnapshotToken[] | undefined;
    if (isFormula(element)) whole = isShownFormula(element, style) ? formulaOf(element) : [];
    else if (element instanceof HTMLImageElement) whole = pictureOf(element, style);
    else if (tag === 'br') return BREAK;
    // The labels of a drawing say nothing without it.
    else if (tag === 'svg') return element.querySelector('text, foreignObject') ? HOLE : [];
    if (whole) return isBlock && whole.length > 0 ? [{ tag: 'div', as: 'div' }, ...whole, null] : whole;

    let as = isBlock ? (BLOCKS.has(tag) ? tag : 'div') : PHRASES.has(tag) ? tag : 'span';
    if (script) as = script === 'super' ? 'sup' : 'sub';
    else if (tag === 'q' && style.quotes !== 'none') as = 'q';
    else if (/^(table|tr|td|th|thead|tbody|tfoot)$/.test(tag) && style.display.includes('table')) as = tag;
    const opening: SnapshotElement = { tag, as, attributes: attributesOf(element), ...(isNote && { isNote }) };
    const isTooDeep = this.levels.length > MAX_DEPTH && !script && !isNote;
    const edge = isBlock ? BREAK : space;
    this.isAtBlock = isBlock;
    const children = flatChildren(element);
    this.levels.push({
      element,
      style,
      view,
      // The page may change its list before the walk is through with it.
      children: Array.prototype.slice.call(children, 0, MAX_NODES - this.nodes + 1),
      next: 0,
      inList: outer.inList || tag === 'li',
      isRow: isRow(style),
      isStruck: hasLineThrough(style, outer.isStruck),
      isInNote: outer.isInNote || isNote,
      isInPre: outer.isInPre || as === 'pre',
      closing: isTooDeep ? edge : [null, ...space],
    });
    return isTooDeep ? edge : [...space, opening];
  }
}

export async function* snapshotParts(): AsyncGenerator<SnapshotPart, void> {
  const walk = new Walk();
  const slice = new TimeSlice();
  let [sent, overdue] = [0, 0];
  while (walk.step()) {
    const isDue = walk.tokens.length >= TOKENS_IN_A_PART || walk.characters - sent >= CHARACTERS_IN_A_PART;
    if (!(isDue || slice.isOver) || (!walk.isAtBlock && overdue++ < STEPS_TO_A_BLOCK)) continue;
    if (isDue) {
      yield { tokens: walk.tokens };
      [walk.tokens, sent] = [[], walk.characters];
    }
    overdue = 0;
    await slice.giveWay();
  }
  const end = {
    language: document.documentElement.lang ?? '',
    isRightToLeft: getComputedStyle(textRoot()).direction === 'rtl',
    isCut: walk.isCut,
    hasTyping: walk.hasTyping,
    hasShadowText: walk.hasShadowText,
  };
  yield { tokens: walk.tokens, end };
}
