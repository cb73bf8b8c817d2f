// Decides which of the lines between a selection's ends were meant. A sentence that starts at the foot of one page and
// ends on the next sweeps over a footnote, a header and perhaps a table, and its quote has none of them. A selection
// that starts in the footnote keeps it.
import { chain } from './drawing/chain';
import { isSameSize, type Line } from './text/lines';
import { isUnder } from './text/reading-order';
import { overlapOf, widthOf } from './text/runs';
import { endsSentence, startsLowerCase } from './text/scripts';
import { isCode, isDisplayFormula, readsAsProse } from './text/type-area';

/** More lines than this between two halves of a sentence, and they are not its halves. */
const LONGEST_INTERRUPTION = 400;

const hasTypeOf = (line: Line, other: Line): boolean =>
  Math.abs(line.size - other.size) < other.size * 0.03 && line.runs.some(({ font }) => font === other.font);

/** Whether a paragraph breaks off with this line, in the middle of a sentence. */
function breaksOff(lines: Line[], index: number): boolean {
  const [above, line, next] = [lines[index - 1], lines[index] as Line, lines[index + 1]];
  if (!above || !next || endsSentence(line.text) || !line.isParagraph) return false;
  const isFull = isUnder(line, above) && isSameSize(line, above) && widthOf(line) > widthOf(above) * 0.85;
  return isFull && !(isUnder(next, line) && hasTypeOf(next, line));
}

/**
 * What stands between the halves of a sentence that is broken by a column or a page, whatever it is. The second half
 * is the next line in the same type. A formula, a long quotation or code that lies against either half is its own.
 */
function interruptionAfter(lines: Line[], index: number): Line[] {
  const last = lines[index] as Line;
  const ahead = lines.slice(index + 1, index + LONGEST_INTERRUPTION);
  const end = ahead.findIndex(
    (line) => hasTypeOf(line, last) && !isDisplayFormula(line) && /\p{L}{2}/u.test(line.text),
  );
  const resumed = ahead[end];
  if (!resumed || !(startsLowerCase(resumed.text) || /-$/.test(last.text))) return [];
  if (ahead.slice(0, end).filter((line) => line.isParagraph && line.size > last.size * 0.97).length > 6) return [];
  const blocks = chain(
    [last, ...ahead.slice(0, end + 1)],
    (next, above) =>
      isUnder(next, above) ||
      (next.page === above.page &&
        Math.abs(next.baseline - above.baseline) < above.size &&
        overlapOf(next, above) > -above.size),
  );
  const isDisplay = (line: Line): boolean =>
    isDisplayFormula(line) ||
    isCode(line) ||
    (line.font === last.font && readsAsProse(line) && line.size > last.size * 0.85);
  return blocks.flatMap((block, place) => {
    const between = block.filter((line) => line !== last && line !== resumed);
    const liesAgainst = place === 0 || place === blocks.length - 1;
    const isOwn =
      blocks.length === 1 ||
      (liesAgainst && !/-$/.test(last.text) && between.some(isDisplay)) ||
      between.some((line) => isDisplayFormula(line) && isSameSize(line, last));
    return isOwn ? [] : between;
  });
}

/** The running text of some pages. */
export function runningLines(lines: Line[]): Line[] {
  const body = lines.filter(({ role }) => role === 'body');
  const interrupting = new Set(
    body.flatMap((_, index) => (breaksOff(body, index) ? interruptionAfter(body, index) : [])),
  );
  return body.filter((line) => !interrupting.has(line));
}

/**
 * The lines that belong with a selection from `first` to `last`. On its way it sweeps over tables, figures, notes and
 * running headers, which the reader did not mean unless the selection starts or ends in them.
 */
export function linesMeant(lines: Line[], first: Line, last: Line): Line[] {
  const running = new Set(runningLines(lines));
  const ends = [first, last];
  const content = lines.filter(({ role }) => role === 'body' || role === 'float');
  const parts = chain(content, (next, above) => !running.has(next) && !running.has(above));
  const entered = new Set(parts.filter((part) => ends.some((end) => part.includes(end))).flat());
  return lines.filter((line) => {
    const { role, page } = line;
    if (running.has(line) || entered.has(line)) return true;
    if (role === 'line-number') return ends.every((end) => end.role === role);
    if (role === 'footnote' || (role === 'artifact' && first.page === last.page))
      return ends.some((end) => end.role === role && end.page === page);
    return false;
  });
}
