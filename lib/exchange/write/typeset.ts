import { formulaInRow } from '@/lib/text/formula-row';
import { findFormulas } from '@/lib/text/formulas';
import { type Script, writeScript } from '@/lib/text/scripts';

/** A formula's text is its TeX. */
export interface Typeset {
  text: string;
  as?: Script | 'formula' | 'italic';
}

/** A quote has `10^{1.5}` where Unicode has no raised letters for it. Any other such signs are the page's own. */
export function withScripts(text: string): Typeset[] {
  const pieces: Typeset[] = [];
  let done = 0;
  for (const { 0: written, 1: sign, 2: small = '', index } of text.matchAll(
    /(?<=[^\s\\])([_^])\{([^\s{}\\$]{1,40})\}/g,
  )) {
    const as = sign === '^' ? 'super' : 'sub';
    if (writeScript(small, as, text.charAt(index - 1)) !== written) continue;
    pieces.push({ text: text.slice(done, index) }, { text: small, as });
    done = index + written.length;
  }
  return [...pieces, { text: text.slice(done) }];
}

/** If one of its formulas cannot be set, all stay as they are written, so that a quote has one notation. */
export function typeset(text: string, pageWords?: string): Typeset[] {
  const formulas = findFormulas(text, pageWords);
  if (!formulas.every(({ tex }) => formulaInRow(tex))) return [{ text }];
  if (formulas.length === 0 && text.includes('$')) return [{ text }];
  return [
    ...formulas.flatMap(({ start, tex }, index): Typeset[] => [
      ...withScripts(text.slice(formulas[index - 1]?.end ?? 0, start)),
      { text: tex, as: 'formula' },
    ]),
    ...withScripts(text.slice(formulas.at(-1)?.end ?? 0)),
  ];
}

export const RIGHT_TO_LEFT = String.raw`\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}`;
const OPENS_RIGHT_TO_LEFT = new RegExp(String.raw`^\P{L}*[${RIGHT_TO_LEFT}]`, 'u');

export const readsRightToLeft = (text: string): boolean => OPENS_RIGHT_TO_LEFT.test(text.slice(0, 200));
