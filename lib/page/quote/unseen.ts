// Tells the text that a reader can see from the text that a page only holds. A page can slip a "not" into a sentence in
// many ways, so beyond the plain ones this goes by the result: how much ink a text has, in what colour, and where.

/** Their children are fallbacks, annotations or the values of controls, and never part of the running text. */
const NOT_PROSE = new Set(
  'script style noscript template rt rp select textarea input iframe object canvas video audio title desc metadata defs'.split(
    ' ',
  ),
);

/** In pixels. Layout does not move a box this far by its margin or indent. */
const FAR = 500;
/** In square pixels for each letter: about a type of five pixels. */
const LEAST_AREA = 13;
const LEAST_OPACITY = 0.09;
/** Of 255, summed over red, green and blue. */
const LEAST_CONTRAST = 24;

type Box = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** What the elements around a text do to it. */
export interface View {
  opacity: number;
  /** The part of the screen in which it can show. */
  clip: Box;
  /** The background is cut to the letters, as in text with a gradient, so their own colour does not matter. */
  isPainted: boolean;
}

export const OPEN_VIEW: View = {
  opacity: 1,
  clip: { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity },
  isPainted: false,
};

const common = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});
const hasRoom = ({ left, top, right, bottom }: Box): boolean => right - left > 1.5 && bottom - top > 1.5;

/** The box around what `clip-path` or `clip` leaves of an element. Nothing for a shape that cannot be measured. */
function clipShape(element: Element, { clipPath, clip, position }: CSSStyleDeclaration): Box | undefined {
  const [, shape, values = ''] =
    /^(inset|circle|ellipse|polygon|rect)\((.*?)(?: (?:at|round) .*)?\)/.exec(clipPath) ??
    (/absolute|fixed/.test(position) ? /^(rect)\((.*)\)/.exec(clip) : null) ??
    [];
  if (!shape) return undefined;
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  const parts = values.split(/[ ,]+/).filter((part) => !/^[a-z]+$/.test(part) || part === 'auto');
  const length = (part = '', whole: number): number => Number.parseFloat(part) * (part.endsWith('%') ? whole / 100 : 1);
  const [a, b = a, c = a, d = b] = parts;
  let box: Box;
  if (shape === 'inset')
    box = {
      left: left + length(d, width),
      top: top + length(a, height),
      right: right - length(b, width),
      bottom: bottom - length(c, height),
    };
  else if (shape === 'rect')
    box = {
      left: left + length(d, width),
      top: top + length(a, height),
      right: left + length(b, width),
      bottom: top + length(c, height),
    };
  else if (shape === 'polygon') {
    const [xs, ys] = [width, height].map((whole, axis) =>
      parts.flatMap((part, index) => (index % 2 === axis ? length(part, whole) : [])),
    ) as [number[], number[]];
    box = {
      left: left + Math.min(...xs),
      top: top + Math.min(...ys),
      right: left + Math.max(...xs),
      bottom: top + Math.max(...ys),
    };
  } else
    box =
      Math.min(length(a, width), length(b, height)) <= 1
        ? { left, top, right: left, bottom: top }
        : { left, top, right, bottom };
  return Object.values(box).some(Number.isNaN) ? undefined : box;
}

/** The view inside an element. One that holds an end of the selection may have been scrolled since that end was set. */
export function viewInside(element: Element, style: CSSStyleDeclaration, outer: View, holdsAnEnd: boolean): View {
  let clip = style.position === 'fixed' ? OPEN_VIEW.clip : outer.clip;
  const shape = clipShape(element, style);
  if (shape && !(holdsAnEnd && hasRoom(shape))) clip = common(clip, shape);
  if (style.overflow !== 'visible' && !/^(inline|contents)$/.test(style.display) && !element.matches('html, body')) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const cuts = (overflow: string, size: number, scrolled: number): boolean =>
      size <= 1.5 || (/hidden|clip/.test(overflow) && !holdsAnEnd && scrolled === 0);
    // What can be scrolled into a box is as visible as the box.
    const isShown = hasRoom(common(clip, { left, top, right, bottom }));
    clip = {
      ...(isShown ? OPEN_VIEW.clip : clip),
      ...(cuts(style.overflowX, right - left, element.scrollLeft) && {
        left: Math.max(left, clip.left),
        right: Math.min(right, clip.right),
      }),
      ...(cuts(style.overflowY, bottom - top, element.scrollTop) && {
        top: Math.max(top, clip.top),
        bottom: Math.min(bottom, clip.bottom),
      }),
    };
  }
  const filtered = Number(/opacity\(([\d.]+)\)/.exec(style.filter)?.[1] ?? 1);
  return {
    opacity: outer.opacity * Number(style.opacity || 1) * filtered,
    clip,
    isPainted: outer.isPainted || style.backgroundClip === 'text',
  };
}

/** Whether an element was moved out of its parent, and off the page. A row of a scrolled list is only off the page. */
function isMovedAway(element: Element, style: CSSStyleDeclaration): boolean {
  const isFar = (length: string): boolean => Math.abs(Number.parseFloat(length)) > FAR;
  if (isFar(style.textIndent) && !/^(inline|contents)$/.test(style.display)) return true;
  const isMoved =
    !/static|sticky/.test(style.position) ||
    style.transform !== 'none' ||
    style.translate !== 'none' ||
    [style.marginLeft, style.marginTop].some(isFar);
  if (!isMoved) return false;
  const box = element.getBoundingClientRect();
  if (box.width === 0 && box.height === 0) return false;
  const isBelow = style.position === 'fixed' ? box.top >= innerHeight : box.top > innerHeight + 4 * FAR;
  if (!(box.right <= 0 || box.left >= innerWidth || box.bottom + scrollY <= 0 || isBelow)) return false;

  const parent = element.parentElement;
  const around = parent?.getBoundingClientRect();
  if (!parent || !around || (around.width === 0 && around.height === 0)) return box.right + scrollX <= 0;
  const scrolls = /auto|scroll/.test(getComputedStyle(parent).overflow);
  const [left, top] = [around.left - parent.scrollLeft, around.top - parent.scrollTop];
  const [width, height] = scrolls ? [parent.scrollWidth, parent.scrollHeight] : [around.width, around.height];
  // Pages whose boxes are all placed by hand have parents with no height.
  const isOver = box.right > left && box.left < left + width && box.bottom > top;
  return !(isOver && (height === 0 || box.top < top + height + FAR));
}

/** Line numbers, prompts and Copy buttons, which sites keep out of a selection. Other such words were still read. */
function isUnselectableControl(element: Element, style: CSSStyleDeclaration): boolean {
  return (
    style.userSelect === 'none' &&
    (element.closest('pre, button') !== null ||
      (style.display === 'table-cell' && /line|num|gutter/i.test(element.className)))
  );
}

/** Whether the reader saw none of an element, be it hidden outright or kept for screen readers alone. */
export function isUnseen(element: Element, style: CSSStyleDeclaration, view: View): boolean {
  return (
    NOT_PROSE.has(element.localName) ||
    style.display === 'none' ||
    style.contentVisibility === 'hidden' ||
    (element.parentElement?.matches('details:not([open])') === true && element.localName !== 'summary') ||
    !hasRoom(view.clip) ||
    (view.opacity < LEAST_OPACITY && !liesOverPicture(element, element.getBoundingClientRect())) ||
    isMovedAway(element, style) ||
    isUnselectableControl(element, style)
  );
}

export function isMasked(style: CSSStyleDeclaration): boolean {
  return /disc|circle|square/.test(style.getPropertyValue('-webkit-text-security'));
}

/** Sites that show a scan or a PDF lay clear text over its picture, so that it can be selected. */
function liesOverPicture(element: Element, box: Box): boolean {
  let isPlaced = false;
  let around: Element | null = element;
  for (let depth = 0; around && depth < 8; depth++, around = around.parentElement) {
    isPlaced ||= getComputedStyle(around).position === 'absolute';
    if (!isPlaced) continue;
    const pictures = [...around.querySelectorAll(':is(canvas, img, svg, video)')].slice(0, 20);
    if (pictures.some((picture) => hasRoom(common(picture.getBoundingClientRect(), box)))) return true;
    if (getComputedStyle(around).backgroundImage.startsWith('url')) return true;
  }
  return false;
}

/** Red, green, blue and opacity. A colour in another notation has only the last. */
function channelsOf(colour: string): [number[] | undefined, number] {
  const numbers = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  if (colour.startsWith('rgb')) return [numbers.slice(0, 3), numbers[3] ?? 1];
  return [undefined, colour === 'none' ? 0 : colour.includes('/') ? (numbers.at(-1) ?? 1) : 1];
}

/** Whether some words within a line were given the colour of what is behind them. */
function hasColourOfBackground(element: Element, style: CSSStyleDeclaration, ink: number[]): boolean {
  const differs = (other: number[]): boolean =>
    ink.reduce((sum, value, index) => sum + Math.abs(value - (other[index] ?? 0)), 0) > LEAST_CONTRAST;
  if (style.display !== 'inline') return false;
  for (let around: Element | null = element; around; around = around.parentElement) {
    const { backgroundColor, backgroundImage, boxShadow, position } = getComputedStyle(around);
    const [colour, opacity] = channelsOf(backgroundColor);
    if (opacity > 0 || backgroundImage !== 'none')
      return (
        opacity === 1 && backgroundImage === 'none' && !!colour && !differs(colour) && !hasOwnGround(element, around)
      );
    if (boxShadow.includes('inset') || /absolute|fixed/.test(position)) return false;
  }
  return (
    !differs([255, 255, 255]) &&
    !getComputedStyle(document.documentElement).colorScheme.includes('dark') &&
    !hasOwnGround(element, null)
  );
}

/** A ground that is drawn some other way shows in a generated box, or in a whole paragraph of that colour. */
function hasOwnGround(element: Element, ground: Element | null): boolean {
  const { color } = getComputedStyle(element);
  for (let around: Element | null = element; around && around !== ground; around = around.parentElement) {
    if (['::before', '::after'].some((part) => getComputedStyle(around as Element, part).content !== 'none'))
      return true;
    const style = getComputedStyle(around);
    if (style.display !== 'inline') return style.color === color;
  }
  return false;
}

/** Whether some text directly in an element is legible. Its children may differ, and masked text is a password. */
export function isLegible(text: Range, element: Element, style: CSSStyleDeclaration, view: View): boolean {
  if (style.visibility !== 'visible' || isMasked(style) || (element instanceof HTMLDetailsElement && !element.open))
    return false;
  const signs = String(text).replace(/[\s\p{M}\p{Cf}]/gu, '').length;
  if (signs === 0) return style.fontSize !== '0px';

  const boxes = [...text.getClientRects()];
  const [first] = boxes;
  if (!first) return style.fontSize !== '0px';
  if (boxes.reduce((sum, { width, height }) => sum + width * height, 0) < signs * LEAST_AREA) return false;
  if (
    !boxes.some((box) =>
      hasRoom(common({ left: box.left - 1, right: box.right + 1, top: box.top, bottom: box.bottom }, view.clip)),
    )
  )
    return false;

  const isDrawing = element instanceof SVGElement;
  const [ink, opacity] = channelsOf(isDrawing ? style.fill : style.webkitTextFillColor);
  const isOutlined =
    style.textShadow !== 'none' ||
    (isDrawing ? style.stroke !== 'none' : Number.parseFloat(style.webkitTextStrokeWidth) > 0);
  const strength = view.opacity * (view.isPainted || isOutlined ? 1 : opacity);
  const blendsIn = !!ink && !view.isPainted && !isOutlined && !isDrawing && hasColourOfBackground(element, style, ink);
  return (strength >= LEAST_OPACITY && !blendsIn) || liesOverPicture(element, first);
}
