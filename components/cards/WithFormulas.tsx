import { signal } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';
import { WithMarks } from '@/components/ui/WithMarks';
import type { Capture } from '@/lib/model/capture';
import type { Span } from '@/lib/text/fold';
import { findFormulas } from '@/lib/text/formulas';

const typesetter = signal<ComponentType<{ tex: string; written: string }> | undefined>(undefined);

interface Props {
  /** The capture's words, or a part of them. */
  text: string;
  of?: Pick<Capture, 'anchor'>;
  /** In order and apart. A formula that is partly marked stays TeX, where the mark can be seen. */
  marks?: Span[];
}

/** A quote with its formulas typeset. The code for that is fetched for the first one, which is TeX until then. */
export function WithFormulas({ text, of, marks = [] }: Props): JSX.Element {
  const formulas = findFormulas(text, of?.anchor?.exact).filter(
    ({ start, end }) => !marks.some((mark) => [mark.start, mark.end].some((edge) => start < edge && edge < end)),
  );
  const TypesetFormula = formulas.length > 0 ? typesetter.value : undefined;
  if (!TypesetFormula) {
    if (formulas.length > 0)
      void import('./TypesetFormula').then(({ TypesetFormula: loaded }) => (typesetter.value = loaded));
    return <WithMarks text={text} marks={marks} />;
  }

  const typeset = (from: number, to = text.length): (string | JSX.Element)[] => {
    const inside = formulas.filter(({ start, end }) => from <= start && end <= to);
    return [
      ...inside.flatMap(({ start, end, tex }, index) => [
        text.slice(inside[index - 1]?.end ?? from, start),
        <TypesetFormula key={`${start} ${tex}`} tex={tex} written={text.slice(start, end)} />,
      ]),
      text.slice(inside.at(-1)?.end ?? from, to),
    ];
  };
  return <WithMarks text={text} marks={marks} show={typeset} />;
}
