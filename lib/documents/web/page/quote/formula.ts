import { mathmlToTex } from './mathml-to-tex';

const FORMULA = [
  'math',
  'mjx-container',
  '.katex',
  '.mwe-math-element',
  '.MathJax',
  '.MathJax_CHTML',
  '.MathJax_SVG',
  'img.latex',
  'img.tex',
].join();

const DISPLAYED = '[display="block"], [display="true"], .mwe-math-fallback-image-display';
const DISPLAY_WRAPPER = '.katex-display, .MathJax_Display, .MathJax_SVG_Display, .MJXc-display';

export const isFormula = (element: Element): boolean => element.matches(FORMULA);

/** The outermost, since KaTeX and MathJax keep a `math` element inside their own. */
export function formulaAround(element: Element): Element | undefined {
  let formula: Element | undefined;
  for (let found = element.closest(FORMULA); found; found = found.parentElement?.closest(FORMULA) ?? null) {
    formula = found;
  }
  return formula;
}

const selfOrInside = (element: Element, selector: string): Element | null =>
  element.matches(selector) ? element : element.querySelector(selector);

function texOf(formula: Element): string | undefined {
  const math = selfOrInside(formula, 'math');
  // MathJax 2 keeps the source in a script whose id the drawn formula repeats.
  const script = document.getElementById(formula.id.replace(/-Frame$/, ''));
  return (
    formula.querySelector('annotation[encoding*="tex" i]')?.textContent ||
    math?.getAttribute('alttext') ||
    (script?.matches('[type^="math/tex"]') && script.textContent) ||
    selfOrInside(formula, '[data-latex]')?.getAttribute('data-latex') ||
    selfOrInside(formula, 'img')?.getAttribute('alt') ||
    (math && mathmlToTex(math)) ||
    formula.getAttribute('aria-label') ||
    (math ? undefined : formula.textContent)
  );
}

/** `$…$`, or `$$…$$` for a formula on a line of its own. One that cannot be read leaves a visible gap. */
export function writeFormula(formula: Element): string {
  const tex = texOf(formula)
    ?.replace(/(?<!\\)%.*\n/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^\{\\(?:display|text)style (.*)\}$/, '$1')
    .trim();
  if (!tex) return '[formula]';
  const displayed = selfOrInside(formula, DISPLAYED) || formula.parentElement?.matches(DISPLAY_WRAPPER);
  return displayed ? `$$${tex}$$` : `$${tex}$`;
}
