// Whether a text leaves ink that a reader can see: enough of it for each letter, inside its clip, and in some colour.
import { type ClipBox, common, hasRoom, type Viewport } from './view';

/** In square pixels for each letter: about a type of five pixels. */
export const LEAST_AREA = 13;
export const LEAST_OPACITY = 0.09;
// Of 255, summed over red, green and blue.
const LEAST_CONTRAST = 24;
const CLEAR_CONTRAST = 420;

/** What is behind a text can only be guessed, so words are `likely unseen` for their colour, and `likely seen` under a mask. */
export type Legibility = 'seen' | 'likely seen' | 'likely unseen' | 'unseen';

/** Sites that show a scan or a PDF lay a layer of clear text over its picture, so that it can be selected. */
export function liesOverPicture(element: Element, box: ClipBox): boolean {
  let layer: Element | null = element;
  for (let depth = 0; layer && getComputedStyle(layer).position !== 'absolute'; depth++)
    layer = depth < 6 ? layer.parentElement : null;
  let around = layer;
  for (let depth = 0; around && depth < 5 && !around.matches('body, html'); depth++, around = around.parentElement) {
    const pictures = [...around.querySelectorAll('canvas, img, svg, video')].slice(0, 20);
    if (pictures.some((picture) => hasRoom(common(picture.getBoundingClientRect(), box)))) return true;
    const { backgroundImage, position } = getComputedStyle(around);
    if (backgroundImage.startsWith('url') && position !== 'static') return true;
  }
  return false;
}

let swatch: OffscreenCanvasRenderingContext2D | undefined;

/** Red, green and blue of 255, and opacity of 1. Painting it reads a colour in any notation. */
function channelsOf(colour: string): number[] {
  const [red = 0, green = 0, blue = 0, opacity = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  if (colour.startsWith('rgb')) return [red, green, blue, opacity];
  if (colour === 'none' || colour.startsWith('url')) return [0, 0, 0, colour === 'none' ? 0 : 1];
  swatch ??= new OffscreenCanvas(1, 1).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  swatch.clearRect(0, 0, 1, 1);
  swatch.fillStyle = colour;
  swatch.fillRect(0, 0, 1, 1);
  return Array.from(swatch.getImageData(0, 0, 1, 1).data, (value, index) => (index < 3 ? value : value / 255));
}

const opacityOf = (colour: string): number => channelsOf(colour)[3] ?? 1;
const contrast = (a: number[], b: number[]): number =>
  [0, 1, 2].reduce((sum, index) => sum + Math.abs((a[index] ?? 0) - (b[index] ?? 0)), 0);

/** The plain colour behind an element. Nothing where something else may be drawn there. */
function groundOf(element: Element): number[] | undefined {
  for (let around: Element | null = element; around; around = around.parentElement) {
    const { backgroundColor, backgroundImage, boxShadow, position } = getComputedStyle(around);
    if (backgroundImage !== 'none' || boxShadow.includes('inset')) return undefined;
    const colour = channelsOf(backgroundColor);
    if (colour[3]) return colour[3] === 1 ? colour : undefined;
    if (/absolute|fixed/.test(position)) return undefined;
  }
  return [255, 255, 255];
}

/** Whether words within a line have the colour of their ground. The rest of the line must stand out from it, or it is not their ground. */
function blendsIn(element: Element, ink: number[]): boolean {
  const inline: Element[] = [];
  let block = element;
  for (; block.parentElement && getComputedStyle(block).display.startsWith('inline'); block = block.parentElement)
    inline.push(block);
  const usual = channelsOf(getComputedStyle(block).color);
  const ground = contrast(ink, usual) > LEAST_CONTRAST ? groundOf(element) : undefined;
  if (!ground || contrast(ink, ground) > LEAST_CONTRAST) return false;
  const hasOwnGround = inline.some((each) => opacityOf(getComputedStyle(each).backgroundColor) > 0);
  const hasGenerated = inline.some((each) =>
    ['::before', '::after'].some((part) => getComputedStyle(each, part).content !== 'none'),
  );
  return hasOwnGround || (contrast(usual, ground) > CLEAR_CONTRAST && !hasGenerated);
}

export function isMasked(style: CSSStyleDeclaration): boolean {
  return /disc|circle|square/.test(style.getPropertyValue('-webkit-text-security'));
}

/** Of some text directly in an element. Its children may differ, and masked text is a password. */
export function legibilityOf(text: Range, element: Element, style: CSSStyleDeclaration, view: Viewport): Legibility {
  const isFolded = element instanceof HTMLDetailsElement && !element.open;
  if (style.visibility !== 'visible' || style.fontSize === '0px' || isMasked(style) || isFolded) return 'unseen';
  const signs = String(text).replace(/[\s\p{M}\p{Cf}]/gu, '').length;
  const boxes = signs > 0 ? [...text.getClientRects()] : [];
  const [first] = boxes;
  if (!first) return 'seen';
  if (boxes.reduce((sum, { width, height }) => sum + width * height, 0) < signs * LEAST_AREA) return 'unseen';
  if (
    !boxes.some(({ left, right, top, bottom }) =>
      hasRoom(common({ left: left - 1, right: right + 1, top, bottom }, view.clip)),
    )
  )
    return 'unseen';

  const isDrawing = element instanceof SVGElement;
  const ink = channelsOf(isDrawing ? style.fill : style.webkitTextFillColor);
  const stroke = isDrawing
    ? style.stroke
    : Number.parseFloat(style.webkitTextStrokeWidth) > 0
      ? style.webkitTextStrokeColor
      : 'none';
  const isOutlined = [stroke, ...(style.textShadow.match(/[a-z]+\(.*?\)/g) ?? [])].some(
    (colour) => opacityOf(colour) >= LEAST_OPACITY,
  );
  const isOtherwiseDrawn = view.isPainted || isOutlined;
  if (view.opacity * (isOtherwiseDrawn ? 1 : (ink[3] ?? 1)) < LEAST_OPACITY)
    return liesOverPicture(element, first) ? 'seen' : 'unseen';
  if (!isOtherwiseDrawn && !isDrawing && blendsIn(element, ink)) return 'likely unseen';
  return view.isVeiled ? 'likely seen' : 'seen';
}
