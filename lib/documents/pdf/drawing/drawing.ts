import { AnnotationMode, OPS, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { multiplied, NEW_PEN, penAfter } from './pen';

/** Path commands as pdf.js lists them, in ems: a command's number, then its coordinates. */
export type GlyphOutline = ArrayLike<number>;

export interface Glyph {
  /** The id that the page's text items give their font. */
  font: string;
  /** The characters that the font's table says it is. */
  claim: string;
  name?: string;
  outline?: GlyphOutline;
  /** Of a Type 3 font, as old TeX systems made them. It has no outline. */
  isPicture?: boolean;
}

export interface DrawnGlyph {
  glyph: Glyph;
  /** Whether it touches the glyph drawn before it. */
  isJoined: boolean;
  /** The part of the page on which it can show. A figure is often a whole page of another document, cropped. */
  clip: number[];
  /** Where it starts and ends on the page's baseline: x and y of each. */
  ends: [number, number, number, number];
  /** Of its type, on the page. */
  size: number;
}

/** A line or area that is painted. `box` is left, bottom, right, top. */
export interface Shape {
  box: number[];
  /** Only of horizontal and vertical edges, give or take round corners, as rules, frames and tints are. */
  isUpright: boolean;
}

export interface Typeface {
  /** A file may hold one typeface many times over, under as many ids. */
  name: string;
  /** In ems, for the characters on the page. */
  widths: Map<string, number>;
}

/** What a page draws besides pictures, in the order of drawing. */
export interface Drawing {
  glyphs: DrawnGlyph[];
  shapes: Shape[];
  /** By font id. */
  typefaces: Map<string, Typeface>;
}

export const NO_DRAWING: Drawing = { glyphs: [], shapes: [], typefaces: new Map() };

interface ListedGlyph {
  unicode: string;
  fontChar: string;
  originalCharCode: number;
  /** In thousandths of an em. */
  width: number;
  isSpace: boolean;
}

interface ListedFont {
  name?: string;
  isType3Font?: boolean;
  differences?: Map<number, string>;
}

/** In thousandths of an em: a wider step between two glyphs is a space. */
const KERNING = 100;
/** A chart of more strokes than this says nothing more about where it is. */
const MOST_SHAPES = 5000;
const COORDINATES = [2, 2, 6, 4, 0];
const OPENS: number[] = [OPS.save, OPS.paintFormXObjectBegin, OPS.beginGroup];
const CLOSES: number[] = [OPS.restore, OPS.paintFormXObjectEnd, OPS.endGroup];
const STROKES = [OPS.stroke, OPS.closeStroke, OPS.fillStroke, OPS.eoFillStroke, OPS.closeFillStroke];

/** Each command of a path with its coordinates: 0 moves, 1 draws a line, 2 and 3 draw curves, and 4 closes. */
export function* commandsOf(path: GlyphOutline): Generator<[number, number[]]> {
  for (let at = 0; at < path.length; ) {
    const command = path[at++] as number;
    yield [command, Array.from({ length: COORDINATES[command] ?? 0 }, () => path[at++] as number)];
  }
}

/** One shape for each part of a path, since some programs draw all the rules of a page as one. */
function shapesOf(path: GlyphOutline, [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0]: number[]): Shape[] {
  const shapes: Shape[] = [];
  let [lastX, lastY] = [0, 0];
  for (const [command, coordinates] of commandsOf(path)) {
    if (coordinates.length === 0) continue;
    const [x = 0, y = 0] = coordinates.slice(-2);
    const [pageX, pageY] = [a * x + c * y + e, b * x + d * y + f];
    const shape = command === 0 ? undefined : shapes.at(-1);
    if (shape) {
      const [left = 0, bottom = 0, right = 0, top = 0] = shape.box;
      shape.box = [Math.min(left, pageX), Math.min(bottom, pageY), Math.max(right, pageX), Math.max(top, pageY)];
      const slant = Math.min(Math.abs(pageX - lastX), Math.abs(pageY - lastY));
      if (slant > (command === 1 ? 0.5 : 16)) shape.isUpright = false;
    } else shapes.push({ box: [pageX, pageY, pageX, pageY], isUpright: true });
    [lastX, lastY] = [pageX, pageY];
  }
  return shapes;
}

const EVERYWHERE = [-Infinity, -Infinity, Infinity, Infinity];

const overlap = (a: number[], b: number[]): number[] =>
  a.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, b[side] as number));

function transformed([left = 0, bottom = 0, right = 0, top = 0]: Iterable<number>, matrix: number[]): number[] {
  return shapesOf([0, left, bottom, 1, right, bottom, 1, right, top, 1, left, top], matrix)[0]?.box ?? EVERYWHERE;
}

/** Only a document that was opened with `READING_OPTIONS` gives glyphs their names and outlines. */
export async function readDrawing(page: PDFPageProxy): Promise<Drawing> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const fonts = new Map<string, ListedFont>();
  for (const [index, operator] of fnArray.entries()) {
    const id: string = argsArray[index]?.[0];
    if (operator === OPS.setFont && !fonts.has(id))
      fonts.set(id, await new Promise((resolve) => page.commonObjs.get(id, resolve)));
  }

  const typefaces = new Map(
    [...fonts].map(([id, { name = id }]): [string, Typeface] => [
      id,
      { name: name.replace(/^[A-Z]{6}\+/, ''), widths: new Map() },
    ]),
  );

  const known = new Map<string, Glyph>();
  function glyphOf(font: string, { unicode, fontChar, originalCharCode: code, width }: ListedGlyph): Glyph {
    const [key, path] = [`${font} ${code}`, `${font}_path_${fontChar}`];
    if (!known.has(key)) {
      const outline = page.commonObjs.has(path) ? page.commonObjs.get(path).path : undefined;
      const { differences, isType3Font } = fonts.get(font) ?? {};
      if (!isType3Font && width > 0) typefaces.get(font)?.widths.set(unicode, width / 1000);
      known.set(key, { font, claim: unicode, name: differences?.get(code), outline, isPicture: isType3Font });
    }
    return known.get(key) as Glyph;
  }

  const [glyphs, shapes]: [DrawnGlyph[], Shape[]] = [[], []];
  let state = { font: '', matrix: [1, 0, 0, 1, 0, 0], isWhite: false, clip: EVERYWHERE, pen: NEW_PEN };
  let clipsNext = false;
  const saved: (typeof state)[] = [];
  for (const [index, operator] of fnArray.entries()) {
    const values = argsArray[index];
    state.pen = penAfter(state.pen, operator, values);
    if (OPENS.includes(operator)) saved.push({ ...state });
    if (CLOSES.includes(operator)) state = saved.pop() ?? state;
    else if (operator === OPS.transform) state.matrix = multiplied(state.matrix, values);
    else if (operator === OPS.paintFormXObjectBegin) {
      const [matrix, box] = values;
      if (matrix) state.matrix = multiplied(state.matrix, matrix);
      if (box) state.clip = overlap(state.clip, transformed(box, state.matrix));
    } else if (operator === OPS.beginGroup) {
      // A form that is a group has its box here, and is inside this state until the group ends.
      const { matrix, bbox } = values[0];
      if (bbox) state.clip = overlap(state.clip, transformed(bbox, multiplied(state.matrix, matrix ?? [])));
    } else if (operator === OPS.clip || operator === OPS.eoClip) clipsNext = true;
    else if (operator === OPS.setFillRGBColor) state.isWhite = values[0] === '#ffffff';
    else if (operator === OPS.setFont) state.font = values[0];
    else if (operator === OPS.constructPath) {
      const [paint, [path], bounds] = values;
      const isSeen = paint !== OPS.endPath && (STROKES.includes(paint) || !state.isWhite);
      const room = MOST_SHAPES - shapes.length;
      const painted = path && isSeen && room > 0 ? shapesOf(path, state.matrix).slice(0, room) : [];
      for (const { box, isUpright } of painted) {
        const [left = 0, bottom = 0, right = 0, top = 0] = overlap(box, state.clip);
        if (left <= right && bottom <= top) shapes.push({ box: [left, bottom, right, top], isUpright });
      }
      if (clipsNext && bounds) state.clip = overlap(state.clip, transformed(bounds, state.matrix));
      clipsNext = false;
    } else if (operator === OPS.showText) {
      const { size, stretch, letterSpacing, wordSpacing, line } = state.pen;
      const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = multiplied(state.matrix, line);
      let [isJoined, along] = [false, state.pen.along];
      for (const listed of values[0] as (ListedGlyph | number)[]) {
        if (typeof listed === 'number') {
          isJoined &&= listed > -KERNING;
          along -= (listed / 1000) * size * stretch;
          continue;
        }
        const end = along + (listed.width / 1000) * size * stretch;
        const ends: DrawnGlyph['ends'] = [x + a * along, y + b * along, x + a * end, y + b * end];
        glyphs.push({
          glyph: glyphOf(state.font, listed),
          isJoined,
          clip: state.clip,
          ends,
          size: size * Math.hypot(c, d),
        });
        isJoined = listed.unicode !== ' ';
        along = end + (letterSpacing + (listed.isSpace ? wordSpacing : 0)) * stretch;
      }
      state.pen = { ...state.pen, along };
    }
  }
  return { glyphs, shapes, typefaces };
}
