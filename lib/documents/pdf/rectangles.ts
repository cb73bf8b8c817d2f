import type { PageRectangle } from '@/lib/model/anchor';
import type { Span } from '@/lib/text/fold';
import { chain } from './drawing/chain';
import { positionIn } from './letter-places';
import type { Line } from './text/lines';
import { type MappedText, offsetInRun } from './text/mapped-text';

/** In ems: from the baseline up to the tallest letters, and down to the deepest. */
const ASCENT = 0.84;
const DESCENT = 0.24;

/** The box around a part of a line, turned back into the page's own coordinates. */
export function rectangleOf({ page, angle, baseline, size }: Line, positions: number[]): PageRectangle {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  const depths = [baseline - size * ASCENT, baseline + size * DESCENT];
  const ends = [Math.min(...positions), Math.max(...positions)];
  const xs = ends.flatMap((along) => depths.map((down) => along * cos + down * sin));
  const ys = ends.flatMap((along) => depths.map((down) => along * sin - down * cos));
  const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  return { page, box: box.map((length) => Math.round(length * 10) / 10) };
}

/** One rectangle for each line that a span of a passage touches. */
export function rectanglesOf({ pieces }: MappedText, { start, end }: Span): PageRectangle[] {
  const covered = pieces.filter((piece) => piece.start < end && piece.start + piece.text.length > start);
  return chain(covered, (next, last) => next.line === last.line).map((row) =>
    rectangleOf(
      row[0]?.line as Line,
      row.flatMap((piece) => [start, end].map((offset) => positionIn(piece.run, offsetInRun(piece, offset)))),
    ),
  );
}
