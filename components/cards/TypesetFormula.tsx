import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import temml from 'temml';
import 'temml/dist/Temml-Local.css';
import './formula.css';

/** MathML, built as nodes and never parsed as HTML. Untrusted TeX can make no link and load no image. */
function typeset(tex: string, displayMode: boolean): Element | undefined {
  const box = document.createElement('span');
  try {
    temml.render(tex, box, {
      displayMode,
      throwOnError: true,
      trust: false,
      maxSize: [4, 48],
      maxExpand: 200,
      wrap: 'tex',
    });
    return box;
  } catch {
    return undefined;
  }
}

/** The browser would break the line at each drawn formula. */
function copyAsWritten(event: ClipboardEvent): void {
  const selection = getSelection();
  const covered = [...document.querySelectorAll<HTMLElement>('.formula-drawn')].filter((box) =>
    selection?.containsNode(box, true),
  );
  if (covered.length === 0) return;
  for (const box of covered) box.hidden = true;
  event.clipboardData?.setData('text/plain', String(selection));
  for (const box of covered) box.hidden = false;
  event.preventDefault();
}

/** TeX that cannot be read stays as it is written, and a copy of the quote always has it so. */
export function TypesetFormula({ tex, written }: { tex: string; written: string }): JSX.Element {
  const drawn = useMemo(() => typeset(tex, written.startsWith('$$')), [written]);
  // One listener serves every formula of the page: adding it again does nothing.
  useEffect(() => addEventListener('copy', copyAsWritten), []);
  if (!drawn) return <>{written}</>;
  return (
    <span class="formula" title={written}>
      <span class="formula-drawn" ref={(box) => box?.replaceChildren(drawn)} />
      <span class="formula-written" aria-hidden="true">
        {written}
      </span>
    </span>
  );
}
