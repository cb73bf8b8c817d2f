import type { ComponentChildren, JSX } from 'preact';
import type { Span } from '@/lib/text/fold';

interface Props {
  text: string;
  /** In order and apart. */
  marks: Span[];
  /** Draws a stretch of the text, marked or not. */
  show?(start: number, end?: number): ComponentChildren;
}

export function WithMarks({ text, marks, show = (start, end) => text.slice(start, end) }: Props): JSX.Element {
  return (
    <>
      {marks.flatMap(({ start, end }, index) => [
        show(marks[index - 1]?.end ?? 0, start),
        <mark key={start} data-start={start}>
          {show(start, end)}
        </mark>,
      ])}
      {show(marks.at(-1)?.end ?? 0)}
    </>
  );
}
