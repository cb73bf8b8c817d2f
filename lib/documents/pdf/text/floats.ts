// Finds what is set beside the running text: tables, figures with their labels, captions, credits and boxes.
// Leaving out running text would change a quote, so a line is a float only on evidence: the file's tags, rules or a
// frame around it, a caption's label, or small print that hangs on no paragraph. A float then takes in its neighbours
// for as long as they are not text: "Table 2." claims the rows under it and the note under those, and stops at a heading.

import { chain } from '../drawing/chain';
import { hasAtLeastCells, hasCells } from './breaks';
import { findBoxes, findRuledTables, linesWithin } from './frames';
import { isSameSize, type Line } from './lines';
import type { PageLayout } from './page-layout';
import { isSameBlock } from './reading-order';
import { type Area, overlapOf, type Run, widthOf } from './runs';
import { isCode, isDisplayFormula, isSmallPrint, NUMBERED_HEADING, readsAsProse } from './type-area';

const KINDS =
  `fig(?:ure|\\.)?|tab(?:le|\\.)|scheme|chart|graph|plate|photo(?:graph)?|image|map|box|panel|exhibit|diagram|
  illustration|algorithm|listing|abb(?:ildung|\\.)|tabelle|figuur|figura|tabe?la|tabella|tabel|tableau|cuadro|quadro|
  gráfico|рис(?:унок|\\.)|таблица|図|表|图|그림|표`.replace(/\s/g, '');
const CAPTION = new RegExp(
  `^(?:(?:supplementary|supplemental|extended data|appendix|additional) )?(?:${KINDS})\\s*(?:[A-Z]\\.?)?(?:\\d+|[IVX]+\\b)(?:[.-]\\d+)*[a-z]?(?![\\p{L}\\d])\\s*(?<rest>.*)`,
  'iu',
);

/** As after "Figure 2" in "(left) shows" or "A–C show". */
const CITES_PANELS = /^(\(.{1,20}\)|[A-Za-z]?([–,-][A-Za-z]|, [A-Za-z])+|[B-Za-z]|A(?= \p{Ll}+s\b)) \p{Ll}{2}/u;

/** More than this is a map's labels, and comparing each with each would take long. */
const MOST_BLOCKS = 600;

interface Block extends Area {
  lines: Line[];
  first: Line;
}

function toBlock(lines: Line[]): Block {
  const first = lines[0] as Line;
  const [left, right] = [Math.min(...lines.map((line) => line.left)), Math.max(...lines.map((line) => line.right))];
  return { lines, first, left, right, top: first.baseline - first.size, bottom: (lines.at(-1) as Line).baseline };
}

const gapBetween = (a: Area, b: Area): number => Math.max(a.top - b.bottom, b.top - a.bottom);

/** `sure` where the label is set in a type of its own. In plain type, "Figure 2." may be the end of a sentence. */
function labelOf(line: Line, layout: PageLayout): 'sure' | 'plain' | undefined {
  const unspaced = line.text.replace(/^(\p{L} ){3,}/u, (letters) => letters.replaceAll(' ', ''));
  const rest = CAPTION.exec(unspaced)?.groups?.rest;
  if (rest === undefined || /^([,;)]|\p{Ll}{2})/u.test(rest.replace(/^\(?(cont|contd|continued)\b/, '')))
    return undefined;
  if (!isSmallPrint(line, layout) && CITES_PANELS.test(rest)) return undefined;
  if (isSmallPrint(line, layout) || (line.runs[0] as Run).font !== layout.bodyFont) return 'sure';
  return /^([.:|—–]|$)/.test(rest) ? 'plain' : undefined;
}

function markTagged(lines: Line[]): void {
  const partOf = ({ runs }: Line): Run['tagged'] =>
    runs.reduce((a, b) => (b.text.length > a.text.length ? b : a)).tagged;
  for (const part of chain(lines, (next, last) => partOf(next) === partOf(last))) {
    const tagged = partOf(part[0] as Line);
    // Word processors set an equation and its number as a table, or as a figure.
    if (!tagged || tagged === 'artifact' || (part.length <= 4 && part.some(isDisplayFormula))) continue;
    for (const line of part) line.role = tagged;
  }
}

function markBoxes(lines: Line[], layout: PageLayout): void {
  const paragraphs = (some: Line[]): number => some.filter((line) => line.isParagraph).length;
  for (const box of findBoxes(layout)) {
    const inside = linesWithin(box, lines).filter(({ size }) => size < layout.bodySize * 1.5);
    const isLabelled = inside.slice(0, 1).some((line) => labelOf(line, layout));
    const isBackground = paragraphs(inside) > paragraphs(lines) * 0.7 && paragraphs(inside) > 8;
    const isEquation = inside.length <= 4 && inside.some(isDisplayFormula);
    if (isLabelled || !(isBackground || inside.every(isCode) || isEquation))
      for (const line of inside) line.role = 'float';
  }
}

/** Paragraphs, and what stands in their columns as part of them: headings, short lines, list items and formulas. */
function findText(blocks: Block[], layout: PageLayout): Set<Block> {
  const { bodySize, leading } = layout;
  const text = new Set(blocks.filter(({ lines }) => lines.some((line) => line.isParagraph)));
  const edges = [...text].map(({ left }) => left);
  const startsAtEdge = ({ left }: Block, indent: number): boolean =>
    edges.some((edge) => left > edge - 2 * bodySize && left < edge + indent * bodySize);
  const touchesText = (block: Block, reach = bodySize * 3): boolean =>
    [...text].some((other) => gapBetween(block, other) < leading * 2 && overlapOf(block, other) > -reach);
  function isHeading(block: Block): boolean {
    const { lines, first } = block;
    const below = [...text].find(
      (other) => other.top > block.top && gapBetween(block, other) < leading * 2 && overlapOf(block, other) > 0,
    );
    if (!below || lines.length > 2 || first.size < bodySize * 0.8 || /\.$/.test((lines.at(-1) as Line).text))
      return false;
    const isCentred = Math.abs(block.left + block.right - below.left - below.right) < bodySize * 2;
    const isMarked = NUMBERED_HEADING.test(first.text) || !/\p{Ll}/u.test(first.text) || first.size > bodySize * 1.15;
    return isMarked
      ? isCentred || startsAtEdge(block, 4)
      : gapBetween(block, below) < leading && startsAtEdge(block, 1);
  }
  function isText(block: Block): boolean {
    const { lines, first } = block;
    if (first.size > bodySize * 0.85 && lines.some(isDisplayFormula)) return touchesText(block, layout.measure / 2);
    const isInFormula = (other: Block): boolean =>
      gapBetween(block, other) < leading / 2 &&
      overlapOf(block, other) > -bodySize &&
      other.lines.some(isDisplayFormula);
    if (!/\p{L}{4}/u.test(first.text) && [...text].some(isInFormula)) return true;
    if (lines.filter(hasCells).length * 2 > lines.length && !NUMBERED_HEADING.test(first.text)) return false;
    if (!/\p{L}{2}/u.test(first.text) || isCode(first)) return false;
    if (isHeading(block)) return true;
    return (
      !isSmallPrint(first, layout) && startsAtEdge(block, 4) && (first.font === layout.bodyFont || touchesText(block))
    );
  }
  // A heading can stand on another, and a formula under a formula.
  for (const order of [blocks, blocks.toReversed()]) for (const block of order) if (isText(block)) text.add(block);
  return text;
}

/** Three rows or more of three cells or more, with figures in most. */
function isUnruledTable(lines: Line[]): boolean {
  const rows = lines.filter((line) => hasAtLeastCells(3, line) && /\d/.test(line.text) && !isDisplayFormula(line));
  return rows.length >= 3 && rows.length * 2 > lines.length;
}

/** Small print that no paragraph leads to or from, such as a credit or a note in the margin. */
function findStrays(loose: Block[], text: Set<Block>, layout: PageLayout): Block[] {
  const isSection = (block: Block): boolean =>
    block.lines.filter(readsAsProse).length >= 4 && widthOf(block) > layout.measure * 0.8;
  const isPanelLetter = ({ lines }: Block): boolean =>
    lines.every(({ text, font }) => /^\(?\p{L}\)?$/u.test(text) && font !== layout.bodyFont);
  const isSlight = (block: Block): boolean =>
    isPanelLetter(block) || (isSmallPrint(block.first, layout) && !isSection(block) && !isCode(block.first));
  const held = [...text, ...loose.filter((block) => !isSlight(block))];
  const strays = new Set(loose.filter((block) => !held.includes(block)));
  for (const holder of held) {
    for (const block of strays) {
      if (gapBetween(block, holder) > layout.leading * 1.6 || overlapOf(block, holder) < -layout.bodySize) continue;
      strays.delete(block);
      held.push(block);
    }
  }
  return text.size > 0 ? [...strays] : [];
}

export function markFloats(layout: PageLayout): void {
  const { leading } = layout;
  const lines = layout.lines.filter(
    ({ role, angle }) => role !== 'artifact' && role !== 'line-number' && angle === layout.angle,
  );
  markTagged(lines);
  markBoxes(lines, layout);
  const tables = findRuledTables(layout);
  for (const line of tables.flatMap((table) => linesWithin(table, lines))) line.role = 'float';

  const opensCaption = (next: Line, last: Line): boolean =>
    labelOf(next, layout) === 'sure' && (next.font !== last.font || !readsAsProse(last));
  const blocks = chain(
    lines,
    (next, last) => next.role === last.role && isSameBlock(next, last, leading) && !opensCaption(next, last),
  ).map(toBlock);
  if (blocks.length > MOST_BLOCKS) return;
  // At the head of a column there is no room for a figure, and a sentence may end there in its name.
  const highest = layout.top + (layout.bottom - layout.top) * 0.18;
  const captions = blocks.filter((block, index) => {
    const label = labelOf(block.first, layout);
    const isByTable = [blocks[index - 1], blocks[index + 1]].some((other) =>
      other?.lines.some((line) => hasCells(line) || line.role === 'float'),
    );
    const isInTextType = block.first.isParagraph && block.first.font === layout.bodyFont;
    return (label === 'sure' && !isInTextType) || (label && (block.top > highest || isByTable));
  });
  const floats = new Set([
    ...captions,
    ...blocks.filter((block) => block.first.role === 'float' || isUnruledTable(block.lines)),
  ]);
  const text = findText(
    blocks.filter((block) => !floats.has(block) && block.first.role === 'body'),
    layout,
  );
  const isLoose = (block: Block): boolean => !text.has(block) && !floats.has(block) && block.first.role === 'body';

  // Small print at the foot of a column says nothing of what is read next to it.
  const anchors = [...floats].filter(
    (block) => captions.includes(block) || tables.some((table) => gapBetween(block, table) < 0),
  );
  const stretches = chain(blocks, (next, last) => !text.has(next) && !text.has(last));
  for (const stretch of stretches.filter((some) => some.some((block) => anchors.includes(block)))) {
    for (const block of stretch.filter(isLoose)) floats.add(block);
  }
  // A wide caption is set in the page's columns, side by side.
  const continues = (block: Block): boolean =>
    captions.some((caption) => isSameSize(caption.first, block.first) && Math.abs(caption.top - block.top) < 2);
  for (const block of blocks.filter(isLoose).filter(continues)) floats.add(block);
  for (const block of findStrays(blocks.filter(isLoose), text, layout)) floats.add(block);
  for (const line of [...floats].flatMap((block) => block.lines)) line.role = 'float';
}
