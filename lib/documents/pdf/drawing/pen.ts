// Follows the text operators of a page, to know where each glyph is set. PDF 32000, section 9.4, has the rules.
import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';

export interface Pen {
  size: number;
  letterSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  /** The text matrix at the start of the line, and how far along it the pen is. */
  line: number[];
  along: number;
}

const UNMOVED = [1, 0, 0, 1, 0, 0];

export const NEW_PEN: Pen = {
  size: 1,
  letterSpacing: 0,
  wordSpacing: 0,
  stretch: 1,
  leading: 0,
  line: UNMOVED,
  along: 0,
};

export function multiplied([a = 1, b = 0, c = 0, d = 1, e = 0, f = 0]: number[], inner: ArrayLike<number>): number[] {
  const [g = 1, h = 0, i = 0, j = 1, k = 0, l = 0] = Array.from(inner);
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

/** The pen after any operator but one that shows text. */
export function penAfter(pen: Pen, operator: number, values: unknown[] | null): Pen {
  const [first, second] = (values ?? []) as [number, number];
  const moved = (x: number, y: number): Pen => ({ ...pen, line: multiplied(pen.line, [1, 0, 0, 1, x, y]), along: 0 });
  switch (operator) {
    case OPS.beginText:
      return { ...pen, line: UNMOVED, along: 0 };
    case OPS.setTextMatrix:
      return { ...pen, line: Array.from(values?.[0] as ArrayLike<number>), along: 0 };
    case OPS.moveText:
      return moved(first, second);
    case OPS.setLeadingMoveText:
      return { ...moved(first, second), leading: -second };
    case OPS.nextLine:
      return moved(0, -pen.leading);
    case OPS.setLeading:
      return { ...pen, leading: first };
    case OPS.setFont:
      return { ...pen, size: second };
    case OPS.setCharSpacing:
      return { ...pen, letterSpacing: first };
    case OPS.setWordSpacing:
      return { ...pen, wordSpacing: first };
    case OPS.setHScale:
      return { ...pen, stretch: first / 100 };
    default:
      return pen;
  }
}
