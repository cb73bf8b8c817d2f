import { chain } from './text/chain';
import type { Line } from './text/lines';
import { endsSentence } from './text/scripts';

/** Leaves out the figures that the typesetter dropped into the middle of a sentence. */
export function withoutInterruptions(lines: Line[], keep: Line[] = []): Line[] {
  const stretches = chain(lines, (next, last) => (next.role === 'float') === (last.role === 'float'));
  return stretches.flatMap((stretch, index) => {
    const before = stretches[index - 1]?.at(-1);
    const interrupts = stretch[0]?.role === 'float' && before && !endsSentence(before.text) && stretches[index + 1];
    return interrupts && !keep.some((line) => stretch.includes(line)) ? [] : stretch;
  });
}

/**
 * The lines that belong with a selection from `first` to `last`. On its way to the next column or page it sweeps
 * over footnotes and running headers, which the reader did not mean unless the selection starts or ends in them.
 */
export function linesMeant(lines: Line[], first: Line, last: Line): Line[] {
  const isMeant = ({ role, page }: Line): boolean => {
    if (role === 'body' || role === 'float') return true;
    if (role === 'line-number') return first.role === role && last.role === role;
    if (role === 'furniture' && first.page !== last.page) return false;
    return [first, last].some((end) => end.role === role && end.page === page);
  };
  return withoutInterruptions(lines.filter(isMeant), [first, last]);
}
