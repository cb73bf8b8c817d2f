import type { Capture } from '@/lib/model/capture';
import type { Span } from '@/lib/text/fold';
import { chain } from './drawing/chain';
import type { Line } from './text/lines';
import type { PageLayout } from './text/page-layout';
import { endsSentence } from './text/scripts';

const SHOWN_CONTEXT = 300;

/** The lines of the nearest heading before `line`. */
export function headingAbove(layouts: PageLayout[], line: Line): Line[] {
  const isHeading = (other: Line): boolean => {
    const { bodySize = Infinity } = layouts.find(({ page }) => page === other.page) ?? {};
    if (other.role !== 'body' || other.text.length > 100 || !/\p{L}{2}/u.test(other.text)) return false;
    const isNumbered =
      /^\d+(\.\d+)+\.? \p{Lu}/u.test(other.text) && other.font !== line.font && !endsSentence(other.text);
    return other.size > bodySize * 1.08 || isNumbered;
  };
  const lines = layouts.flatMap((layout) => layout.lines);
  const above = lines.slice(0, lines.indexOf(line));
  const end = above.findLastIndex(isHeading);
  const start = above.findLastIndex(
    (other, index) => index < end && !(isHeading(other) && other.size === above[end]?.size),
  );
  return end < 0 ? [] : above.slice(Math.max(start + 1, end - 2), end + 1);
}

/** A stray full stop or line break counts with the sentence after it. */
function sentencesOf(text: string): string[] {
  const segments = Array.from(
    new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(text),
    ({ segment }) => segment,
  );
  return chain(segments, (_next, last) => !/[\p{L}\p{N}]/u.test(last)).map((parts) => parts.join(''));
}

/** The rest of the quote's own sentence and one more, on each side. */
export function contextOf(text: string, { start, end }: Span): NonNullable<Capture['context']> {
  const before = sentencesOf(text.slice(Math.max(0, start - 2 * SHOWN_CONTEXT), start))
    .slice(-2)
    .join('')
    .trimStart();
  const after = sentencesOf(text.slice(end, end + 2 * SHOWN_CONTEXT))
    .slice(0, 2)
    .join('')
    .trimEnd();
  return {
    before:
      before.length > SHOWN_CONTEXT
        ? `…${before
            .slice(-SHOWN_CONTEXT)
            .replace(/^\S{0,30}\s/, '')
            .toWellFormed()}`
        : before,
    after:
      after.length > SHOWN_CONTEXT
        ? `${after
            .slice(0, SHOWN_CONTEXT)
            .replace(/\s\S{0,30}$/, '')
            .toWellFormed()}…`
        : after,
  };
}
