import { signal } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import { findFormulas } from '@/lib/model/formulas';

const typesetter = signal<ComponentType<{ tex: string; written: string }> | undefined>(undefined);

interface Props {
  /** The capture's words, or the start of them. */
  text: string;
  of?: Pick<Capture, 'anchor'>;
}

/** A quote with its formulas typeset. The code for that is fetched for the first one, which is TeX until then. */
export function WithFormulas({ text, of }: Props): JSX.Element {
  const formulas = findFormulas(text, of?.anchor?.exact);
  if (formulas.length === 0) return <>{text}</>;
  const TypesetFormula = typesetter.value;
  if (!TypesetFormula) {
    void import('./TypesetFormula').then(({ TypesetFormula: loaded }) => (typesetter.value = loaded));
    return <>{text}</>;
  }
  return (
    <>
      {formulas.flatMap(({ start, end, tex }, index) => [
        text.slice(formulas[index - 1]?.end ?? 0, start),
        <TypesetFormula key={`${start} ${tex}`} tex={tex} written={text.slice(start, end)} />,
      ])}
      {text.slice(formulas.at(-1)?.end)}
    </>
  );
}
