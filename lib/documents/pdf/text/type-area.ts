// Measures the running text, against which all else on a page is judged. Only lines that read as prose count, those of
// nearby pages too. So on a first page with a long abstract in 9 points, the body is still the 10 points of the pages
// after it.
import { chain } from '../drawing/chain';
import { hasCells } from './breaks';
import { bodySizeOf, type Line } from './lines';
import { isUnder } from './reading-order';
import { widthOf } from './runs';

/** How a work sets its running text. Lengths are in the upright frame of that text. */
export interface TypeArea {
  bodySize: number;
  bodyFont: string;
  /** From one baseline of a paragraph to the next. */
  leading: number;
  /** The width of a full line. */
  measure: number;
}

/** Whether a line is words in a row, and no formula, label or row of cells. */
export function readsAsProse(line: Line): boolean {
  return (
    line.runs.every((run) => run.fontFamily !== 'monospace' || run.text.length < 20) &&
    line.runs.reduce((sum, run) => sum + widthOf(run), 0) > widthOf(line) * 0.7 &&
    ((line.text.match(/(?<!\S)\p{P}?\p{L}{2,}\p{P}{0,2}(?!\S)/gu)?.length ?? 0) >= 4 || /\p{Lo}{8}/u.test(line.text)) &&
    !hasCells(line)
  );
}

export const isSmallPrint = (line: Line, { bodySize }: TypeArea): boolean => line.size < bodySize * 0.94;

/** Prose in the type of the running text, over much of a column. */
export const isParagraphLine = (line: Line, area: TypeArea): boolean =>
  !isSmallPrint(line, area) && widthOf(line) > area.measure * 0.72 && readsAsProse(line);

export const isCode = ({ runs }: Line): boolean => runs.every(({ fontFamily }) => fontFamily === 'monospace');

export const NUMBERED_HEADING = /^(\d+(\.\d+)+\.?|\d+\.?|[IVX]+\.|[A-Z]\.) \p{Lu}/u;

/** A relation between a few symbols, or anything that ends in an equation's number. */
export function isDisplayFormula({ text }: Line): boolean {
  const inWords = text.match(/\p{Ll}{4,}/gu)?.join('').length ?? 0;
  return (
    /\s\((\p{Lu}\.?)?\d{1,3}(\.\d+)?[a-z]?\)$/u.test(text) || (/[=≤≥≈≡∝→⇒⇌∈∑∫]/.test(text) && inWords * 2 < text.length)
  );
}

const share = (values: number[], part: number): number | undefined =>
  values.sort((a, b) => a - b)[Math.floor(values.length * part)];

/**
 * `around` are the lines of the pages nearby. They tell a first page's abstract, or a long caption, from the running
 * text. A page of paragraphs in another type, such as an appendix, goes by its own.
 */
export function typeAreaOf(lines: Line[], around: Line[]): TypeArea {
  const prose = [...lines, ...around].filter(readsAsProse);
  const usual = bodySizeOf(prose);
  const isSetIn =
    (size: number) =>
    (line: Line): boolean =>
      Math.abs(line.size - size) < 0.4;
  const usualMeasure = share(prose.filter(isSetIn(usual)).map(widthOf), 0.6) ?? 0;
  const ownProse = lines.filter(readsAsProse);
  const hasOwnType =
    !ownProse.some(isSetIn(usual)) &&
    (usual === 0 || ownProse.filter((line) => widthOf(line) > usualMeasure * 0.45).length > lines.length / 2);
  const bodySize = hasOwnType ? bodySizeOf(lines) : usual;
  const paragraphs = chain(lines, (next, last) => [next, last].every(isSetIn(bodySize)) && isUnder(next, last));
  const drops = paragraphs.flatMap((block) =>
    block.slice(1).map((line, above) => line.baseline - (block[above] as Line).baseline),
  );
  const body = prose.filter(isSetIn(bodySize));
  const own = ownProse.filter(isSetIn(bodySize));
  const [commonest = []] = [...Map.groupBy(own, ({ font }) => font).values()].sort((a, b) => b.length - a.length);
  return {
    bodySize,
    bodyFont: commonest[0]?.font ?? '',
    leading: share(drops, 1 / 3) ?? bodySize * 1.2,
    measure: Math.min(...[own, body].map((some) => share(some.map(widthOf), 0.6) ?? Infinity)),
  };
}
