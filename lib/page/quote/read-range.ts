import { blockGap, isRow } from './block-gap';
import { cleanCharacters } from './clean-characters';
import { formulaAround, isFormula, writeFormula } from './formula';
import { isMarker } from './markers';
import { scriptOf, writeScript } from './scripts';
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
  /** Inside a formula that the range cuts: it is written whole, once, if any of it is selected. */
  formula?: { unwritten: string };
  close?: () => void;
}

function scopeOf(
  element: Element,
  style: CSSStyleDeclaration,
  outer: Pick<Scope, 'writer' | 'inList' | 'formula'>,
): Scope {
  const inList = outer.inList || element.localName === 'li';
  return { writer: outer.writer, formula: outer.formula, element, style, inList, isRow: isRow(style) };
}

function touchFormula({ formula, writer }: Scope): void {
  if (!formula) return;
  writer.write(formula.unwritten);
  formula.unwritten = '';
}

function text(data: string, scope: Scope): void {
  const { writer, element, style } = scope;
  if (!data || !showsOwnText(element, style)) return;
  if (scope.formula) {
    if (data.trim()) touchFormula(scope);
    return;
  }
  const { whiteSpaceCollapse } = style;
  if (whiteSpaceCollapse === 'collapse') writer.flow(data);
  else if (whiteSpaceCollapse !== 'preserve-breaks') writer.write(data);
  else {
    for (const [index, line] of data.split('\n').entries()) {
      if (index) writer.breakLine();
      writer.flow(line);
    }
  }
}

type Edges = [open?: () => void, close?: () => void];

function edgesOf({ writer, element, style }: Scope, outer: Scope): Edges {
  if (style.display === 'table-cell')
    return [() => writer.startCell(!element.previousElementSibling), () => writer.endCell()];
  if (style.display === 'table-row') return [() => writer.separate(1), () => writer.endRow()];
  if (element.localName === 'q' && style.quotes !== 'none') return [() => writer.write('“'), () => writer.write('”')];
  const gap = blockGap(element, style, outer);
  return gap === undefined ? [] : [() => writer.separate(gap), () => writer.separate(gap)];
}

/** Writes those edges of an element that lie in the range: the first now, and the second on leaving. */
function layOut(scope: Scope, outer: Scope, cut: Cut): void {
  const [open, close] = edgesOf(scope, outer);
  if (!cut.start) open?.();
  if (!cut.end) scope.close = close;
}

/** Plain text would pass struck-out words off as standing ones, and join "12" and the "21" that replaced it. */
function markAsStruck(scope: Scope): void {
  const { writer, close } = scope;
  const inner = new TextWriter();
  scope.writer = inner;
  scope.close = () => {
    const words = inner.text.trim();
    writer.flow(inner.opening + (/^\s/.test(inner.text) ? ' ' : ''));
    writer.write(words && `~~${words}~~`);
    writer.flow(inner.gapBefore('') + (/\s$/.test(inner.text) ? ' ' : ''));
    close?.();
  };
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
    scope.writer = inner;
    scope.close = () => {
      writer.flow(inner.opening + writeScript(inner.text, script, writer.tail) + inner.gapBefore(''));
    };
  } else if (element.localName === 'br') writer.breakLine();
  else if (element instanceof HTMLImageElement && /^\p{RGI_Emoji}$/v.test(element.alt)) writer.write(element.alt);
  else {
    layOut(scope, outer, cut);
    if (style.textDecorationLine.includes('line-through')) markAsStruck(scope);
  }
  return scope;
}

/** The text of a range as the reader saw it, and the white space that parts it from what lies on either side. */
export function readRange(range: AbstractRange): { opening: string; text: string; closing: string } {
  const writer = new TextWriter();
  walkRange<Scope>(range, {
    begin(holder) {
      const around = formulaAround(holder);
      const formula = around && { unwritten: writeFormula(around) };
      return scopeOf(holder, getComputedStyle(holder), { writer, formula, inList: holder.closest('li') !== null });
    },
    enter,
    leave: (scope) => scope.close?.(),
    text,
  });
  return { opening: writer.opening, text: cleanCharacters(writer.text), closing: writer.gapBefore('') };
}
