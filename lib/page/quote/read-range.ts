import { type Script, writeScript } from '@/lib/model/scripts';
import { blockGap, isRow } from './block-gap';
import { cleanCharacters } from './clean-characters';
import { formulaAround, isFormula, writeFormula } from './formula';
import { isMarker } from './markers';
import { TextWriter } from './text-writer';
import { isUnseen, showsOwnText } from './unseen';
import { type Cut, walkRange } from './walk-range';

/** How the text inside one element is read. */
interface Scope {
  writer: TextWriter;
  element: Element;
  style: CSSStyleDeclaration;
  inList: boolean;
  isRow: boolean;
  isStruck: boolean;
  /** Inside a formula that the range cuts: it is written whole, once, if any of it is selected. */
  formula?: { unwritten: string };
  close?: () => void;
}

/** A line through an element goes through all inside it, except the boxes that are laid out apart. */
function hasLineThrough(style: CSSStyleDeclaration, isOuterStruck: boolean): boolean {
  if (style.textDecorationLine.includes('line-through')) return true;
  return (
    isOuterStruck && style.float === 'none' && !/^inline-|absolute|fixed/.test(`${style.display} ${style.position}`)
  );
}

function scopeOf(
  element: Element,
  style: CSSStyleDeclaration,
  outer: Pick<Scope, 'writer' | 'inList' | 'isStruck' | 'formula'>,
): Scope {
  const inList = outer.inList || element.localName === 'li';
  return {
    writer: outer.writer,
    formula: outer.formula,
    element,
    style,
    inList,
    isRow: isRow(style),
    isStruck: hasLineThrough(style, outer.isStruck),
  };
}

function touchFormula({ formula, writer, isStruck }: Scope): void {
  if (!formula) return;
  writer.write(formula.unwritten, isStruck);
  formula.unwritten = '';
}

function text(data: string, scope: Scope): void {
  const { writer, element, style, isStruck } = scope;
  if (!data || !showsOwnText(element, style)) return;
  if (scope.formula) {
    if (data.trim()) touchFormula(scope);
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

function scriptOf(element: Element, style: CSSStyleDeclaration): Script | undefined {
  if (element.localName === 'sup') return 'super';
  if (element.localName === 'sub') return 'sub';
  const { verticalAlign } = style;
  return verticalAlign === 'super' || verticalAlign === 'sub' ? verticalAlign : undefined;
}

function enter(element: Element, outer: Scope, cut: Cut): Scope | undefined {
  const { writer } = outer;
  const style = getComputedStyle(element);
  if (isUnseen(element, style)) return undefined;
  const scope = scopeOf(element, style, outer);
  const isWhole = !cut.start && !cut.end;
  if (outer.formula) {
    if (isWhole && element.matches('img, svg, use, path, mjx-c')) touchFormula(scope);
    return scope;
  }

  const script = scriptOf(element, style);
  if (isMarker(element, script === 'super')) return undefined;
  if (isFormula(element)) {
    scope.formula = { unwritten: writeFormula(element) };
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
      writer.flow(inner.opening + writeScript(inner.text, script, writer.tail) + inner.gapBefore(''), isAllStruck);
    };
  } else if (element.localName === 'br') writer.breakLine();
  else if (element instanceof HTMLImageElement && /^\p{RGI_Emoji}$/v.test(element.alt))
    writer.write(element.alt, scope.isStruck);
  else layOut(scope, outer, cut);
  return scope;
}

/** The text of a range as the reader saw it, and the white space that parts it from what lies on either side. */
export function readRange(range: AbstractRange): { opening: string; text: string; closing: string } {
  const writer = new TextWriter();
  walkRange<Scope>(range, {
    begin(holder, ancestors) {
      const around = formulaAround(holder);
      const formula = around && { unwritten: writeFormula(around) };
      const isStruck = ancestors.reduce((outer, element) => hasLineThrough(getComputedStyle(element), outer), false);
      const inList = holder.closest('li') !== null;
      return scopeOf(holder, getComputedStyle(holder), { writer, formula, inList, isStruck });
    },
    enter,
    leave: (scope) => scope.close?.(),
    text,
  });
  return { opening: writer.opening, text: cleanCharacters(writer.text), closing: writer.gapBefore('') };
}
