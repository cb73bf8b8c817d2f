// A PDF has lines and no paragraphs, so the meaning of each line's end is inferred from type, spacing, indentation and
// punctuation. "naps improved" over "recall in adults" only wraps. A short line that ends "in adults." over an indented
// "Mood was" ends a paragraph.
import { isRaised, isSameSize, type Line } from './lines';
import { isUnder } from './reading-order';
import { overlapOf, type Run, widthOf } from './runs';
import { directionOf, endsSentence, startsLowerCase } from './scripts';

/** What the end of a line means: the text only wraps, or a list item or row ends, or a paragraph does. */
export type Break = 'wrap' | '\n' | '\n\n';

const BULLET = /^[•◦▪▫●○■□‣⁃\uf0b7\uf0a7]/u;
const CONTENTS_ENTRY = /(\. ?){4}\w{1,4}$/;
const LABEL = /^(\[\w{1,8}\]|\(?(\d{1,3}|[a-z]|[ivx]{1,4})[.)]|[-–*∗・]|[ａ-ｚ０-９．]+)\s/u;

/** Whether the gap between two runs parts the cells of a table. */
export function partsCells(last: Run, next: Run): boolean {
  return (
    -overlapOf(last, next) > next.size * 1.6 &&
    !(/\p{Ll}[,;]?$/u.test(last.text) && startsLowerCase(next.text)) &&
    !BULLET.test(last.text)
  );
}

export function hasAtLeastCells(count: number, { runs }: Line): boolean {
  return runs.filter((run, index) => index === 0 || partsCells(runs[index - 1] as Run, run)).length >= count;
}

export const hasCells = (line: Line | undefined): boolean => !!line && hasAtLeastCells(2, line);

/** One wide gap may be justified type. In a table, the next row has one too. */
export function isTableRow(lines: Line[], index: number): boolean {
  return hasCells(lines[index]) && (hasCells(lines[index - 1]) || hasCells(lines[index + 1]));
}

/** How far a line starts and ends from the margins that the lines around it keep. */
function insetsOf(lines: Line[], index: number): { indent: number; room: number; measure: number } {
  const line = lines[index] as Line;
  const column = lines
    .slice(Math.max(0, index - 4), index + 5)
    .filter((other) => other.page === line.page && isSameSize(other, line) && overlapOf(other, line) >= 0);
  const left = line.left - Math.min(line.left, ...column.map((other) => other.left));
  const right = Math.max(line.right, ...column.map((other) => other.right)) - line.right;
  const [indent, room] = directionOf(line.text) === 'rtl' ? [right, left] : [left, right];
  return { indent, room, measure: left + widthOf(line) + right };
}

/** The break before `lines[index]`. `leading` is that of the page's running text, in ems. */
export function breakBefore(lines: Line[], index: number, leading: number): Break {
  const [last, next] = [lines[index - 1], lines[index]] as [Line, Line];
  if (last.angle !== next.angle && last.page === next.page) return '\n\n';
  const isOpen = !endsSentence(last.text);
  const runsOn = isOpen && startsLowerCase(next.text) && !LABEL.test(next.text);
  if (!isSameSize(last, next)) return runsOn && last.role === next.role ? 'wrap' : '\n\n';
  const opensNote = next.role === 'footnote' && isRaised(next.runs[0] as Run, next);
  if (opensNote || BULLET.test(next.text) || (isTableRow(lines, index) && isTableRow(lines, index - 1))) return '\n';
  const isSameColumn = last.page === next.page && next.baseline > last.baseline;
  const [above, here] = [insetsOf(lines, index - 1), insetsOf(lines, index)];
  const firstWord = /^(\p{Lo}{1,2}|\S*)/u.exec(next.text)?.[0] ?? '';
  const stopsShort = above.room > (widthOf(next) * firstWord.length) / next.text.length + last.size * 2;
  // A full line that ends no sentence may belong to a block that is only spaced more widely than the rest.
  const widest = Math.max(leading * 1.28, isOpen && !stopsShort && !/^\p{Lu}/u.test(next.text) ? 2.1 : 0);
  const isSetOff = !isUnder(next, last) || next.baseline - last.baseline > widest * next.size;
  if (isSameColumn && isSetOff && !runsOn) return '\n\n';
  if (isTableRow(lines, index) || isTableRow(lines, index - 1) || CONTENTS_ENTRY.test(last.text)) return '\n';

  const isCode = [last, next].every((line) => line.runs.every((run) => run.fontFamily === 'monospace'));
  if (
    (isCode && (stopsShort || /[;{}]$/.test(last.text))) ||
    (stopsShort && /[;{}]$/.test(last.text) && !/\p{L}{2} \p{L}+ \p{L}+;$/u.test(last.text))
  )
    return '\n';
  if (runsOn) return 'wrap';

  if (LABEL.test(next.text) && (!isOpen || stopsShort || last.text.endsWith(';'))) return '\n';
  if (isOpen) {
    const isCentred = Math.abs(above.indent - above.room) < last.size;
    if (!stopsShort || isCentred) return 'wrap';
    if (last.runs.every((run) => run.font !== next.font)) return '\n\n';
    return above.room > above.measure * 0.55 ? '\n' : 'wrap';
  }
  const under = lines[index + 1];
  const hangs =
    LABEL.test(last.text) ||
    BULLET.test(last.text) ||
    (!!under && isUnder(under, next) && insetsOf(lines, index + 1).indent > here.indent - 1);
  const isIndented = here.indent - (isSameColumn ? above.indent : 0) > next.size * 0.6 && !hangs;
  return (stopsShort && !startsLowerCase(next.text)) || isIndented ? '\n\n' : 'wrap';
}
