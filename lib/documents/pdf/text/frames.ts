// Finds tables and boxes by the lines that a page draws. Rules with the same ends form a stack, and the bands between
// them are a table for as long as they hold cells. Three rules with a row of headings and rows of figures between them
// are one table. Two with paragraphs between them are not.
import { chain } from '../drawing/chain';
import { hasCells } from './breaks';
import type { Line } from './lines';
import type { PageLayout } from './page-layout';
import { type Area, overlapOf, widthOf } from './runs';
import { isDisplayFormula } from './type-area';

/** In points: how thick a rule can be, and how far apart two edges that count as one. */
const RULE = 3;

const heightOf = ({ top, bottom }: Area): number => bottom - top;

export function linesWithin(area: Area, lines: Line[]): Line[] {
  return lines.filter(
    (line) =>
      line.baseline - line.size / 3 > area.top &&
      line.baseline - line.size / 3 < area.bottom &&
      overlapOf(line, area) > widthOf(line) * 0.8,
  );
}

/** Sets of rules that stand one under another with the same ends. A rule may be drawn cell by cell. */
function stacksOfRules({ shapes, bodySize }: PageLayout): Area[][] {
  const strokes = shapes
    .filter((shape) => heightOf(shape) < RULE && widthOf(shape) > RULE)
    .sort((a, b) => a.top - b.top);
  const rules = chain(strokes, (next, _last, row) => next.top - (row[0] as Area).top < 1)
    .flatMap((row) =>
      chain(
        row.sort((a, b) => a.left - b.left),
        (next, last) => next.left - last.right < RULE,
      ),
    )
    .map((parts) => ({ ...(parts[0] as Area), right: Math.max(...parts.map(({ right }) => right)) }))
    .filter((rule) => widthOf(rule) > bodySize * 8);
  const stacks: Area[][] = [];
  for (const rule of rules) {
    const hasItsEnds = ([first]: Area[]): boolean =>
      !!first && Math.abs(first.left - rule.left) + Math.abs(first.right - rule.right) < 2 * RULE;
    if (!stacks.find(hasItsEnds)?.push(rule)) stacks.push([rule]);
  }
  return stacks;
}

/** The spaces between each rule and the next. */
const bandsOf = (rules: Area[]): Area[] =>
  rules.slice(1).map((rule, above) => ({ ...rule, top: (rules[above] as Area).top }));

/** Where rules hold rows of cells between them, and no paragraph. */
export function findRuledTables(layout: PageLayout): Area[] {
  const lines = layout.lines.filter(({ role }) => role !== 'artifact');
  const hasRows = (inside: Line[]): boolean =>
    inside.some(
      (line) =>
        (hasCells(line) && !isDisplayFormula(line)) ||
        inside.some((other) => overlapOf(line, other) < 0 && Math.abs(line.baseline - other.baseline) < line.size),
    );
  const isText = ({ isParagraph, font }: Line): boolean => !!isParagraph && font === layout.bodyFont;
  return stacksOfRules(layout).flatMap((rules) => {
    const tables: Area[] = [];
    let [open, isUnderHead]: [Area | undefined, boolean] = [undefined, false];
    for (const band of bandsOf(rules)) {
      const inside = linesWithin(band, lines);
      // Under a row of headings, prose that keeps clear of the first column is a wide cell.
      const text: Line[] = inside.filter(
        (line) => isText(line) && (!isUnderHead || line.left < band.left + line.size * 3),
      );
      const isRows = text.length === 0 && hasRows(inside);
      if (isRows && open) open.bottom = band.bottom;
      else if (isRows) tables.push((open = { ...band }));
      else if (inside.some(isText)) open = undefined;
      isUnderHead = isRows && open?.top === band.top && inside.length <= 3;
    }
    // The bars of two fractions can have the same ends.
    const isInFormula = (table: Area): boolean =>
      linesWithin(table, lines).length <= 3 &&
      lines.some(
        (line) =>
          isDisplayFormula(line) && line.baseline > table.top - line.size && line.baseline < table.bottom + line.size,
      );
    return tables.filter((table) => !isInFormula(table));
  });
}

/** Tints and frames with room for more than a heading. */
export function findBoxes(layout: PageLayout): Area[] {
  const { shapes, bodySize } = layout;
  const sides = shapes.filter((shape) => widthOf(shape) < RULE && heightOf(shape) > bodySize * 2);
  const isSided = (band: Area): boolean =>
    [band.left, band.right].every((x) =>
      sides.some(
        (side) =>
          Math.abs(side.left - x) < 2 * RULE && side.top < band.top + 2 * RULE && side.bottom > band.bottom - 2 * RULE,
      ),
    );
  const ruled = stacksOfRules(layout).flatMap(bandsOf).filter(isSided);
  return [...shapes.filter(({ isUpright }) => isUpright), ...ruled].filter(
    (box) => widthOf(box) > bodySize * 8 && heightOf(box) > bodySize * 3.5,
  );
}
