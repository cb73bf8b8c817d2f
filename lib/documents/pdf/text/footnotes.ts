// Finds the notes at the foot of a column: a block of small print in the lower half of the page with no running text
// under it, or a raised sign under a short rule. "¹ See Smith." in 8 points, under the last line of a column in 10, is
// a footnote. The same type in the middle of the column is not.
import { chain } from '../drawing/chain';
import { isRaised, isSameSize, type Line } from './lines';
import type { PageLayout } from './page-layout';
import { isUnder } from './reading-order';
import { overlapOf, type Run, widthOf } from './runs';
import { isCode, isSmallPrint, readsAsProse } from './type-area';

/** The sign with which a line opens, if it may be a footnote's. */
export function footnoteSignOf(line: Line): string | undefined {
  const first = line.runs[0] as Run;
  if (isRaised(first, line)) return first.text.trim();
  return /^([*∗†‡§¶]+|\d{1,3}(?=\.? \D))/u.exec(line.text)?.[0];
}

/** Notes in the type of the text: a raised sign under a short rule, and all below it in that column. */
function markRuledNotes({ lines, shapes, top, bottom, measure }: PageLayout): void {
  const rules = shapes.filter(
    (rule) =>
      rule.bottom - rule.top < 1.5 &&
      widthOf(rule) > 25 &&
      widthOf(rule) < measure * 0.7 &&
      rule.top > (top + bottom) / 2,
  );
  for (const line of lines.filter((each) => isRaised(each.runs[0] as Run, each) && readsAsProse(each))) {
    const rule = rules.find(
      (each) =>
        each.bottom < line.baseline &&
        line.baseline - each.bottom < line.size * 2 &&
        line.left - each.left > -2 &&
        line.left - each.left < line.size * 2,
    );
    if (!rule) continue;
    for (const note of lines.slice(lines.indexOf(line))) {
      if (note.baseline < line.baseline || overlapOf(note, line) < 0 || !isSameSize(note, line)) break;
      note.role = 'footnote';
    }
  }
}

/** Marks the small print that ends a column under running text: notes, and the authors' addresses. */
export function markFootnotes(layout: PageLayout): void {
  const { lines, top, bottom, leading, shapes } = layout;
  markRuledNotes(layout);
  const isSmall = (line: Line): boolean => isSmallPrint(line, layout);
  const running = lines.filter((line) => !isSmall(line) && line.text.length > 12);
  for (const block of chain(lines, (next, last) => isSmall(next) === isSmall(last) && isUnder(next, last))) {
    const [first, last] = [block[0], block.at(-1)] as [Line, Line];
    if (!isSmall(first) || last.baseline < (top + bottom) / 2) continue;
    const column = running.filter((line) => overlapOf(line, first) > 0);
    // One line below may be the running footer.
    const below = column.filter((line) => line.baseline > first.baseline);
    const goesOn = below.length > 1 || below.some((line) => isUnder(line, last) && /^\p{Ll}|\.$/u.test(line.text));
    if (goesOn || below.length === column.length) continue;

    const hasNotes = footnoteSignOf(first) !== undefined || block.some((line) => isRaised(line.runs[0] as Run, line));
    // Small type that simply follows on is a long quotation, or a section such as Methods.
    const above = lines.filter((line) => line.baseline < first.baseline - 1 && overlapOf(line, first) > 0);
    const from = Math.max(...above.map(({ baseline }) => baseline));
    const isRuledOff = shapes.some(
      (rule) => rule.top > from && rule.bottom < first.baseline && overlapOf(rule, first) > 20,
    );
    if (!hasNotes && block.every(isCode)) continue;
    if (!hasNotes && !isRuledOff && first.baseline - from < leading * 2.1) continue;
    for (const line of block) if (line.role === 'body') line.role = hasNotes ? 'footnote' : 'float';
  }
}
