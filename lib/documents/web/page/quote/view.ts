// What the elements around a text do to it: how much of it they let through, and where on the screen.

export type ClipBox = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** What the elements around a text do to it. */
export interface Viewport {
  opacity: number;
  /** The part of the screen in which it can show. */
  clip: ClipBox;
  /** The same for a box with an absolute position, which only the positioned boxes around it clip. */
  placedClip: ClipBox;
  /** A mask or a clipping path that cannot be measured lies over these words. */
  isVeiled: boolean;
  /** The background is cut to the letters, as in text with a gradient, so their own colour does not matter. */
  isPainted: boolean;
}

const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

export const OPEN_VIEW: Viewport = {
  opacity: 1,
  clip: EVERYWHERE,
  placedClip: EVERYWHERE,
  isVeiled: false,
  isPainted: false,
};

export const common = (a: ClipBox, b: ClipBox): ClipBox => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});
export const hasRoom = ({ left, top, right, bottom }: ClipBox): boolean => right - left > 1.5 && bottom - top > 1.5;

/** The box around what `clip-path` or `clip` leaves of an element. Nothing for a shape that cannot be measured. */
function clipShape(element: Element, { clipPath, clip, position }: CSSStyleDeclaration): ClipBox | undefined {
  const [, shape, values = ''] =
    /^(inset|circle|ellipse|polygon|rect)\((.*?)(?: (?:at|round) .*)?\)/.exec(clipPath) ??
    (/absolute|fixed/.test(position) ? /^(rect)\((.*)\)/.exec(clip) : null) ??
    [];
  if (!shape) return undefined;
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  const parts = values.split(/[ ,]+/).filter((part) => !/^[a-z]+$/.test(part) || part === 'auto');
  const length = (part = '', whole: number): number => Number.parseFloat(part) * (part.endsWith('%') ? whole / 100 : 1);
  const [a, b = a, c = a, d = b] = parts;
  let box: ClipBox;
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

/** Some pages fade a paragraph in as it is scrolled to, and out again once it has been read. */
function isFadedOut(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.opacity === '1' || style.display.startsWith('inline') || /absolute|fixed/.test(style.position))
    return false;
  const { top, bottom } = element.getBoundingClientRect();
  return (style.transitionDuration !== '0s' || style.animationName !== 'none') && (bottom < 0 || top > innerHeight);
}

/** The view inside an element. One that holds an end of the selection may have been scrolled since that end was set. */
export function viewInside(
  element: Element,
  style: CSSStyleDeclaration,
  outer: Viewport,
  holdsAnEnd: boolean,
): Viewport {
  let clip = { fixed: EVERYWHERE, absolute: outer.placedClip }[style.position] ?? outer.clip;
  const shape = clipShape(element, style);
  if (shape && !(holdsAnEnd && hasRoom(shape))) clip = common(clip, shape);
  if (style.overflow !== 'visible' && !/^(inline|contents)$/.test(style.display) && !element.matches('html, body')) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const cuts = (overflow: string, size: number, scrolled: number): boolean =>
      size <= 1.5 || (/hidden|clip/.test(overflow) && !holdsAnEnd && scrolled === 0);
    // What can be scrolled into a box is as visible as the box.
    const isShown = hasRoom(common(clip, { left, top, right, bottom }));
    clip = {
      ...(isShown ? EVERYWHERE : clip),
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
    opacity: outer.opacity * (isFadedOut(element, style) ? 1 : Number(style.opacity || 1)) * filtered,
    clip,
    placedClip: style.position !== 'static' || style.transform !== 'none' || shape ? clip : outer.placedClip,
    isVeiled:
      outer.isVeiled ||
      (style.display.startsWith('inline') && (style.maskImage !== 'none' || (style.clipPath !== 'none' && !shape))),
    isPainted: outer.isPainted || style.backgroundClip === 'text',
  };
}
