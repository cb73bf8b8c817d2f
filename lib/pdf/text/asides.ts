import { chain } from './chain';
import type { Line } from './lines';
import { isSameBlock, isUnder } from './reading-order';
import { overlapOf, type Run, widthOf } from './runs';

const CAPTION =
  /^(fig(ure|\.)?|table|tab\.|algorithm|listing|box|abbildung|tabelle|figura|図|表|图)\s*[A-Z]?[\dIVX]+(\.\d+)*\s*([.:|—–]|$)/iu;

export const isRaised = (run: Run, line: Line): boolean =>
  run.size < line.size * 0.9 && line.baseline - run.baseline > line.size * 0.15;

/** The sign with which a line opens, if it may be a footnote's. */
export function footnoteSignOf(line: Line): string | undefined {
  const first = line.runs[0] as Run;
  if (isRaised(first, line)) return first.text.trim();
  return /^([*∗†‡§¶]+|\d{1,3}(?=\.? \D))/u.exec(line.text)?.[0];
}

/** Small print that ends a column, under running text. */
function markFootnotes(lines: Line[], bodySize: number, middle: number): void {
  const isSmall = (line: Line): boolean => line.size < bodySize * 0.94;
  const running = lines.filter((line) => !isSmall(line) && line.text.length > 12);
  for (const block of chain(lines, (next, last) => isSmall(next) === isSmall(last) && isUnder(next, last))) {
    const first = block[0] as Line;
    if (!isSmall(first) || (block.at(-1) as Line).baseline < middle) continue;
    const column = running.filter((line) => overlapOf(line, first) > 0);
    // One line below may be the running footer.
    const below = column.filter((line) => line.baseline > first.baseline);
    if (
      below.length > 1 ||
      below.length === column.length ||
      below.some((line) => isUnder(line, block.at(-1) as Line) && /^\p{Ll}|\.$/u.test(line.text))
    )
      continue;
    const hasNotes = footnoteSignOf(first) !== undefined || block.some((line) => isRaised(line.runs[0] as Run, line));
    for (const line of block) line.role = hasNotes ? 'footnote' : 'float';
  }
}

/** A caption, with the labels or rows next to it, up to the running text on either side. */
function markFloats(lines: Line[], bodySize: number, leading: number): void {
  // In running text, "Figure 2." at the start of a line is the end of a sentence.
  const opensCaption = (line: Line): boolean => line.size < bodySize * 0.94 && CAPTION.test(line.text);
  const blocks = chain(lines, (next, last) => isSameBlock(next, last, leading) && !opensCaption(next));
  const isRunning = (block: Line[]): boolean =>
    !CAPTION.test((block[0] as Line).text) &&
    block.some(
      (line) =>
        line.size > bodySize * 0.94 &&
        line.runs.every((run) => run.fontFamily !== 'monospace' || run.text.length < 20) &&
        line.runs.reduce((sum, run) => sum + widthOf(run), 0) > widthOf(line) * 0.75 &&
        /(\p{L}{2,},? ){3}\p{L}|\p{Lo}{8}/u.test(line.text),
    );
  for (const stretch of chain(blocks, (next, last) => !isRunning(next) && !isRunning(last))) {
    if (!stretch.some((block) => CAPTION.test((block[0] as Line).text))) continue;
    for (const line of stretch.flat()) if (line.role === 'body') line.role = 'float';
  }
}

/** Marks what interrupts the running text. */
export function markAsides(
  lines: Line[],
  page: { bodySize: number; leading: number; top: number; bottom: number },
): void {
  markFootnotes(lines, page.bodySize, (page.top + page.bottom) / 2);
  markFloats(lines, page.bodySize, page.leading);
}
