// Reads a range as a person saw it, and not as the DOM has it. It walks the range with each element's computed style,
// leaves out what is hidden and the markers of notes, writes formulas as TeX, and parts blocks by line breaks.
// `10<sup>6</sup> cells<span hidden>buy now</span>` reads "10⁶ cells". Each such departure from the DOM's text is noted
// for cross-check.ts.
import type { Span } from '@/lib/text/fold';
import { type Script, writeScript } from '@/lib/text/scripts';
import { blockGap, isRow } from './block-gap';
import { cleanCharacters } from './clean-characters';
import { flatChildren, flatParent } from './flat-tree';
import { formulaAround, isFormula, writeFormula } from './formula';
import { LEAST_AREA, legibilityOf } from './ink';
import { isNoteMarker } from './markers';
import { TextWriter } from './text-writer';
import { isUnseen } from './unseen';
import { OPEN_VIEW, type Viewport, viewInside } from './view';
import { type Cut, walkRange } from './walk-range';

/** Where a quote knowingly departs from the text of its range. */
export interface Departures {
  /** What stands for a node: nothing where it is left out, and TeX for a formula. */
  written: Map<Node, string>;
  /** Some of the quote was drawn by a shadow tree, which a range's text does not cover. */
  hasShadow: boolean;
  /** Whether some of its words could be seen was a guess. */
  isGuess?: boolean;
}

/** How the text inside one element is read. */
interface Scope {
  writer: TextWriter;
  departures: Departures;
  view: Viewport;
  element: Element;
  style: CSSStyleDeclaration;
  inList: boolean;
  isRow: boolean;
  isStruck: boolean;
  /** Inside a formula that the range cuts: it is written whole, once, if any of it is selected. */
  formula?: { element: Element; unwritten: string };
  close?: () => void;
}

/** A line through an element goes through all inside it, except the boxes that are laid out apart. */
export function hasLineThrough(style: CSSStyleDeclaration, isOuterStruck: boolean): boolean {
  if (style.textDecorationLine.includes('line-through')) return true;
  return (
    isOuterStruck && style.float === 'none' && !/^inline-|absolute|fixed/.test(`${style.display} ${style.position}`)
  );
}

function scopeOf(
  element: Element,
  style: CSSStyleDeclaration,
  outer: Pick<Scope, 'writer' | 'departures' | 'inList' | 'isStruck' | 'formula'>,
  view: Viewport,
): Scope {
  const inList = outer.inList || element.localName === 'li';
  return {
    writer: outer.writer,
    departures: outer.departures,
    view,
    formula: outer.formula,
    element,
    style,
    inList,
    isRow: isRow(style),
    isStruck: hasLineThrough(style, outer.isStruck),
  };
}

function touchFormula({ formula, writer, isStruck, departures }: Scope): void {
  if (!formula?.unwritten) return;
  departures.written.set(formula.element, formula.unwritten);
  writer.write(formula.unwritten, isStruck);
  formula.unwritten = '';
}

/** One range serves for all measuring, since the page must keep every live one up to date. */
let measured: Range | undefined;

function text(node: Text, { start, end }: Span, scope: Scope): void {
  const { writer, element, style, isStruck, departures, view } = scope;
  const data = node.data.slice(start, end);
  if (!data) return;
  if (scope.formula) {
    if (data.trim() && style.visibility === 'visible') touchFormula(scope);
    return;
  }
  measured ??= new Range();
  measured.setStart(node, start);
  measured.setEnd(node, end);
  const legibility = legibilityOf(measured, element, style, view);
  if (legibility.startsWith('likely') && /[\p{L}\p{N}]/u.test(data)) departures.isGuess = true;
  if (legibility.endsWith('unseen')) {
    departures.written.set(node, '');
    // The words on either side may have been parted by its spaces alone.
    if (/^\s|\s$/.test(data) && measured.getBoundingClientRect().width > 2) writer.flow(' ', false);
    return;
  }
  const { whiteSpaceCollapse } = style;
  if (whiteSpaceCollapse === 'collapse') writer.flow(data, isStruck);
  else if (whiteSpaceCollapse !== 'preserve-breaks') writer.write(data, isStruck);
  else {
    for (const [index, line] of data.split('\n').entries()) {
      if (index) writer.breakLine();
      writer.flow(line, isStruck);
    }
  }
}

type Edges = [open?: () => void, close?: () => void];

function edgesOf({ writer, element, style, isStruck }: Scope, outer: Scope): Edges {
  if (style.display === 'table-cell')
    return [() => writer.startCell(!element.previousElementSibling), () => writer.endCell()];
  if (style.display === 'table-row') return [() => writer.separate(1), () => writer.endRow()];
  if (element.localName === 'q' && style.quotes !== 'none')
    return [() => writer.write('“', isStruck), () => writer.write('”', isStruck)];
  const gap = blockGap(element, style, outer);
  return gap === undefined ? [] : [() => writer.separate(gap), () => writer.separate(gap)];
}

/** Writes those edges of an element that lie in the range: the first now, and the second on leaving. */
function layOut(scope: Scope, outer: Scope, cut: Cut): void {
  const [open, close] = edgesOf(scope, outer);
  if (!cut.start) open?.();
  if (!cut.end) scope.close = close;
}

export function scriptOf(element: Element, style: CSSStyleDeclaration): Script | undefined {
  if (element.localName === 'sup') return 'super';
  if (element.localName === 'sub') return 'sub';
  const { verticalAlign } = style;
  return verticalAlign === 'super' || verticalAlign === 'sub' ? verticalAlign : undefined;
}

/** A shadow tree draws only those of an element's children that it has slots for. */
function noteShadow(element: Element, departures: Departures): void {
  const children = flatChildren(element);
  if (children === element.childNodes) return;
  departures.hasShadow = true;
  for (const child of element.childNodes) if (flatParent(child) === element) departures.written.set(child, '');
}

/** A box of no size may hold parts that are placed outside it. */
export function isShownFormula(formula: Element, style: CSSStyleDeclaration): boolean {
  const { width, height } = formula.getBoundingClientRect();
  const isSpeck = width * height > 0 && width * height < LEAST_AREA;
  return style.visibility === 'visible' && !isSpeck && style.fontSize !== '0px';
}

function enter(element: Element, outer: Scope, cut: Cut): Scope | undefined {
  const { writer, departures } = outer;
  const style = getComputedStyle(element);
  const isWhole = !cut.start && !cut.end;
  const leaveOut = (): undefined => void departures.written.set(element, '');
  if (style.display === 'none') return leaveOut();
  const view = viewInside(element, style, outer.view, !isWhole);
  if (isUnseen(element, style, view)) return leaveOut();
  const scope = scopeOf(element, style, outer, view);
  noteShadow(element, departures);
  if (outer.formula) {
    if (isWhole && element.matches('img, svg, use, path, mjx-c')) touchFormula(scope);
    return scope;
  }

  const script = scriptOf(element, style);
  if (isNoteMarker(element, script === 'super')) return leaveOut();
  if (isFormula(element)) {
    leaveOut();
    if (isWhole && !isShownFormula(element, style)) return undefined;
    scope.formula = { element, unwritten: writeFormula(element) };
    layOut(scope, outer, cut);
    if (!isWhole) return scope;
    touchFormula(scope);
    scope.close?.();
    return undefined;
  }

  if (script) {
    const inner = new TextWriter();
    const isAllStruck = scope.isStruck;
    scope.writer = inner;
    scope.isStruck = false;
    scope.close = () => {
      writer.flow(
        inner.opening +
          writeScript(inner.text.trimEnd(), script, writer.tail) +
          (/\s$/.test(inner.text) ? ' ' : '') +
          inner.gapBefore(''),
        isAllStruck,
      );
    };
  } else if (element.localName === 'br') writer.breakLine();
  else if (element instanceof HTMLImageElement && /^\p{RGI_Emoji}$/v.test(element.alt))
    writer.write(element.alt, scope.isStruck);
  else layOut(scope, outer, cut);
  return scope;
}

/** The text of a range as the reader saw it, and the white space that parts it from what lies on either side. */
export function readRange(
  range: AbstractRange,
): Record<'opening' | 'text' | 'closing', string> & { departures: Departures } {
  const writer = new TextWriter();
  const departures: Departures = { written: new Map(), hasShadow: false };
  walkRange<Scope>(range, {
    begin(holder, ancestors) {
      const around = formulaAround(holder);
      const formula = around && { element: around, unwritten: writeFormula(around) };
      if (around) departures.written.set(around, '');
      noteShadow(holder, departures);
      const view = [...ancestors, holder].reduce(
        (outer, element) => viewInside(element, getComputedStyle(element), outer, true),
        OPEN_VIEW,
      );
      const isStruck = ancestors.reduce((outer, element) => hasLineThrough(getComputedStyle(element), outer), false);
      const inList = holder.closest('li') !== null;
      return scopeOf(holder, getComputedStyle(holder), { writer, departures, formula, inList, isStruck }, view);
    },
    enter,
    leave: (scope) => scope.close?.(),
    text,
  });
  return { opening: writer.opening, text: cleanCharacters(writer.text), closing: writer.gapBefore(''), departures };
}
