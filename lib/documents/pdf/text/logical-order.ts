// Orders the runs of a line that has right-to-left text, as a reader takes them. The runs are sorted by position,
// grouped by direction, and reversed where they are read from the right. In a Hebrew line with "New" and "York" in it,
// the line is read from its right end, and "New" still comes before "York".
import { chain } from '../drawing/chain';
import { type Line, toLine } from './lines';
import type { Run } from './runs';
import { directionOf } from './scripts';

const MIRRORED: Record<string, string> = { '(': ')', ')': '(', '[': ']', ']': '[' };

/** Some programs store a bracket by its shape and some by its meaning. The spaces around it tell which. */
function withBracketsMended(line: Line): Line {
  if (!/(^|\s)[)\]]\p{L}|\p{L}[([]($|[\s.,،؛])/u.test(line.text)) return line;
  const mirror = (run: Run): Run => ({
    ...run,
    text: run.text.replace(/[()[\]]/g, (bracket) => MIRRORED[bracket] ?? ''),
  });
  return toLine(
    line.page,
    line.runs.map((run) => (run.isRightToLeft ? mirror(run) : run)),
  );
}

function reorder(line: Line, base: 'ltr' | 'rtl' | undefined): Line {
  if (base !== 'rtl' && !line.runs.some((run) => directionOf(run.text) === 'rtl')) return line;
  const visual = line.runs.toSorted((a, b) => a.left + a.right - (b.left + b.right));
  const strong = visual.map(
    (run) => directionOf(run.text) ?? (base === 'rtl' && /\p{N}/u.test(run.text) ? 'ltr' : undefined),
  );
  // Punctuation goes with its neighbours where they agree, and with the line where they do not.
  const directed = visual.map((run, index) => {
    const before = strong.slice(0, index + 1).findLast(Boolean);
    return { run, direction: before === strong.slice(index).find(Boolean) ? before : base };
  });
  const stretches = chain(directed, (next, last) => next.direction === last.direction).map((stretch): Run[] =>
    stretch[0]?.direction === 'rtl'
      ? stretch.map(({ run }) => ({ ...run, isRightToLeft: true })).reverse()
      : stretch.map(({ run }) =>
          base === 'rtl' ? { ...run, text: run.text.replace(/^([.,،؛])(\p{N}+)$/u, '$2$1') } : run,
        ),
  );
  return withBracketsMended(toLine(line.page, (base === 'rtl' ? stretches.reverse() : stretches).flat()));
}

/** Each line's runs in the order of reading. pdf.js orders the letters within a run, and leaves runs as they were drawn. */
export function inLogicalOrder(lines: Line[]): Line[] {
  let base: 'ltr' | 'rtl' | undefined;
  return lines.map((line) => {
    base = directionOf(line.text) ?? base;
    return reorder(line, base);
  });
}
