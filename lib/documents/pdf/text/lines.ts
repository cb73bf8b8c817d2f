import { chain } from '../drawing/chain';
import { overlapOf, type Run, type Stretch } from './runs';

/**
 * An `artifact`, as the PDF standard calls it, is a running header or footer, or a stamp across the text. A `float` is a figure, table or box with its
 * caption, or small print beside the running text.
 */
export type Role = 'body' | 'artifact' | 'line-number' | 'footnote' | 'float';

export interface Line extends Stretch {
  page: number;
  runs: Run[];
  /** Roughly what it says, for judging its role. */
  text: string;
  font: string;
  role: Role;
  /** It is prose in the type of the running text, over much of a column. */
  isParagraph?: boolean;
}

/** In ems: wider than a word space, and narrower than the gutter between columns. */
const WIDEST_SPACE = 0.9;

export function toLine(page: number, runs: Run[]): Line {
  const largest = runs.reduce((size, run) => (/[\p{L}\p{N}]/u.test(run.text) ? Math.max(size, run.size) : size), 0);
  // A long subscript must not pass for the line's own type, nor one large symbol either.
  const weigh = (run: Run): number => run.text.length * (run.size < largest * 0.85 ? 0.1 : 1);
  const { baseline, size, angle, font } = runs.reduce((main, run) => (weigh(run) > weigh(main) ? run : main));
  const text = runs
    .map((run, index) => (index > 0 && -overlapOf(run, runs[index - 1] as Run) > size * 0.12 ? ' ' : '') + run.text)
    .join('');
  const left = runs.reduce((least, run) => Math.min(least, run.left), Infinity);
  const right = runs.reduce((most, run) => Math.max(most, run.right), -Infinity);
  return { page, runs, text, left, right, baseline, size, angle, font, role: 'body' };
}

export function shareBaseline(a: Stretch, b: Stretch): boolean {
  return Math.abs(a.baseline - b.baseline) < Math.max(a.size, b.size) * 0.62;
}

export const isRaised = (run: Run, line: Line): boolean =>
  run.size < line.size * 0.9 && line.baseline - run.baseline > line.size * 0.15;

export const isSameSize = (a: Stretch, b: Stretch): boolean => Math.abs(a.size - b.size) < a.size * 0.08;

export function joinLines(lines: Line[]): Line {
  if (lines.length === 1) return lines[0] as Line;
  const runs = lines.toSorted((a, b) => a.left - b.left).flatMap((line) => line.runs);
  return toLine((lines[0] as Line).page, runs);
}

function touches(next: Stretch, last: Stretch): boolean {
  return -overlapOf(next, last) < Math.max(next.size, last.size) * WIDEST_SPACE;
}

/** Runs of one angle as pieces of lines that no wide gap divides, in the order in which they were drawn. */
export function findFragments(page: number, runs: Run[]): Line[] {
  const drawn = chain(runs, (next, last, group) => {
    const main = group.findLast((run) => run.size > last.size * 1.1 || run === group.at(-4)) ?? last;
    const goesRight = next.left > (group[0] as Run).left - next.size * 0.3;
    return goesRight && shareBaseline(next, main) && touches(next, last);
  }).map((group) => toLine(page, group));

  // A line's words may be drawn in any order: right to left, or one font after another.
  const rows = Map.groupBy(drawn, (fragment) => Math.round(fragment.baseline));
  const firstItem = (line: Line): number => line.runs.reduce((least, run) => Math.min(least, run.item), Infinity);
  return [...rows.values()]
    .flatMap((row) =>
      chain(
        row.toSorted((a, b) => a.left - b.left),
        touches,
      ),
    )
    .map(joinLines)
    .sort((a, b) => firstItem(a) - firstItem(b));
}

/** The size of the running text: the largest that holds a fair share, since footnotes may hold more. */
export function bodySizeOf(lines: Line[]): number {
  const lengthOf = (some: Line[]): number => some.reduce((sum, line) => sum + line.text.length, 0);
  const shares = [...Map.groupBy(lines, (line) => Math.round(line.size * 2) / 2)].map(([size, some]) => ({
    size,
    length: lengthOf(some),
  }));
  const most = Math.max(...shares.map(({ length }) => length));
  return Math.max(0, ...shares.filter(({ length }) => length >= most * 0.4).map(({ size }) => size));
}
