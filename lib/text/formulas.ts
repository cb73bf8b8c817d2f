export interface Formula {
  start: number;
  end: number;
  tex: string;
}

/** As Pandoc has it: no space inside the dollar signs, and here no letter or digit just outside them either. */
const BETWEEN_DOLLARS = /(?<![\w\\$])(\$\$?)(?!\s)((?:[^$\\\n]|\\.){1,2000})(?<!\s)\1(?![\w$])/g;

/** These would leave out, cover or redefine some of what the quote says. */
const CONCEALING =
  /(?<!\\)%|\\(?:[hv]?phantom|\w*color\w*|\w*lap|[gex]?def|let|futurelet|\w*command|m?kern|[hm]skip|hspace|raise\w*|lower|rule|mathchoice|TextOrMath|toggle|\w*tip)(?![a-zA-Z])/;

function readsAsFormula(tex: string): boolean {
  if (CONCEALING.test(tex)) return false;
  if (/\\[a-zA-Z]/.test(tex)) return true;
  const isProse = /[a-zA-Z]{3}|\p{Lo}/u.test(tex.replace(/\{[^{}]*\}/g, ''));
  const isSum = /^[-+.]?\d/.test(tex) && !/[\^_=<>]/.test(tex);
  return !isProse && !isSum && /[\p{L}\d]/u.test(tex);
}

const squeezed = (text: string): string => text.replace(/\s+/g, '');

/**
 * The formulas that a quote holds as TeX. In doubt there is none, since a price must never be set as mathematics.
 * `pageWords` are the quote's words without its formulas, as an anchor has them: dollar signs there are the page's own.
 */
export function findFormulas(text: string, pageWords = ''): Formula[] {
  if (!text.includes('$')) return [];
  const literal = squeezed(pageWords);
  return [...text.matchAll(BETWEEN_DOLLARS)].flatMap(({ 0: whole, 2: tex = '', index: start }) =>
    readsAsFormula(tex) && !literal.includes(squeezed(whole)) ? { start, end: start + whole.length, tex } : [],
  );
}
