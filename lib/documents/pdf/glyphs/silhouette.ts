// Compares the shapes of glyphs across typefaces. Each is drawn on a small grid, and two are as far apart as the ink of
// each is, on average, from the nearest ink of the other (the chamfer distance), plus what they differ in size and place.
// A thin and a bold plus sign lie on each other and score near 0. A plus sign and a 2 score about 5.

import { chain } from '../drawing/chain';
import { commandsOf, type GlyphOutline } from '../drawing/drawing';

const GRID = 24;

export interface Silhouette {
  /** The cells that hold ink. */
  ink: number[];
  /** For each cell, the square of its distance to the nearest ink. */
  distances: Float32Array;
  /** In ems from the baseline. */
  top: number;
  bottom: number;
  width: number;
}

/** An outline, moved to the right by `shift` ems and slanted by `slant` ems for each em of height. */
export interface PlacedOutline {
  outline: GlyphOutline;
  shift?: number;
  slant?: number;
}

let sheet: OffscreenCanvasRenderingContext2D | undefined;

function distancesTo(ink: number[]): Float32Array {
  const distances = new Float32Array(GRID * GRID).fill(GRID);
  for (const cell of ink) distances[cell] = 0;
  for (const step of [1, -1]) {
    for (let count = 0; count < GRID * GRID; count++) {
      const cell = step > 0 ? count : GRID * GRID - 1 - count;
      const from = (across: number, rows: number): number => {
        const column = (cell % GRID) + across;
        const known = column >= 0 && column < GRID ? distances[cell + across - rows * step * GRID] : undefined;
        return (known ?? GRID) + (across && rows ? Math.SQRT2 : 1);
      };
      distances[cell] = Math.min(distances[cell] as number, from(-step, 0), from(-1, 1), from(0, 1), from(1, 1));
    }
  }
  return distances.map((distance) => distance ** 2);
}

/** Nothing for a glyph with no ink. */
export function silhouetteOf(parts: PlacedOutline[]): Silhouette | undefined {
  const all = parts.flatMap(({ outline, shift = 0, slant = 0 }) =>
    Array.from(commandsOf(outline), ([command, values]) => ({
      command,
      values: values.map((value, index) => (index % 2 ? value : value + shift + slant * (values[index + 1] ?? 0))),
    })),
  );
  // A contour of one or two points, which converted fonts often start with, holds no ink.
  const commands = chain(all, ({ command }) => command !== 0)
    .filter((contour) => contour.flatMap(({ values }) => values).length > 4)
    .flat();
  const points = commands.map(({ values }) => values.slice(-2));
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
    const along = points.flatMap((point) => point[axis] ?? []);
    return [along.reduce((a, b) => Math.min(a, b), Infinity), along.reduce((a, b) => Math.max(a, b), -Infinity)];
  }) as [[number, number], [number, number]];
  const longest = Math.max(right - left, top - bottom);
  if (!(longest > 0)) return undefined;

  // Each axis fills the grid, so that narrow and wide faces agree, but a bar is not stretched into a block.
  const scaleOf = (length: number): number => (GRID - 3) / Math.max(length, longest * 0.6);
  const [across, up] = [scaleOf(right - left), scaleOf(top - bottom)];
  sheet ??= new OffscreenCanvas(GRID, GRID).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  sheet.clearRect(0, 0, GRID, GRID);
  sheet.beginPath();
  for (const { command, values } of commands) {
    const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = values.map(
      (value, index) =>
        GRID / 2 + (index % 2 ? ((top + bottom) / 2 - value) * up : (value - (left + right) / 2) * across),
    );
    if (command === 0) sheet.moveTo(a, b);
    else if (command === 1) sheet.lineTo(a, b);
    else if (command === 2) sheet.bezierCurveTo(a, b, c, d, e, f);
    else if (command === 3) sheet.quadraticCurveTo(a, b, c, d);
    else sheet.closePath();
  }
  sheet.fill();
  // A hairline would otherwise fall between the cells.
  sheet.lineWidth = 0.4;
  sheet.stroke();
  const { data } = sheet.getImageData(0, 0, GRID, GRID);
  const ink = Array.from({ length: GRID * GRID }, (_, cell) => cell).filter((cell) => (data[cell * 4 + 3] ?? 0) > 60);
  return ink.length > 0 ? { ink, distances: distancesTo(ink), top, bottom, width: right - left } : undefined;
}

/** Whatever their size and place. */
export function distanceInShape(a: Silhouette, b: Silhouette): number {
  const strays = ({ ink }: Silhouette, { distances }: Silhouette): number =>
    ink.reduce((sum, cell) => sum + (distances[cell] as number), 0) / ink.length;
  return strays(a, b) + strays(b, a);
}

export function distanceBetween(a: Silhouette, b: Silhouette): number {
  const misplaced = (a.top - b.top) ** 2 + (a.bottom - b.bottom) ** 2 + (a.width - b.width) ** 2 / 4;
  return distanceInShape(a, b) + misplaced * 25;
}
