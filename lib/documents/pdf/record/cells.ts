// Cuts a page's lines where they only happen to share a baseline, and stacks the parts by where they stand, since a
// front page has no one order of reading. "Ann Author      Bo Writer" is two cells, and each heads a block with the
// address under it.
import { chain } from '../drawing/chain';
import { piecesOf } from '../text/line-pieces';
import { isRaised, isSameSize, type Line, shareBaseline, toLine } from '../text/lines';
import { footnotesOf } from '../text/markers';
import type { PageLayout } from '../text/page-layout';
import { overlapOf, type Run } from '../text/runs';

export interface Cell extends Line {
  /** The text with `MARK` for each raised sign, and `GAP` for each space that is wider than a word's. */
  marked: string;
  /** From the page's top: 0 to 1. */
  depth: number;
}

export type CellBlock = [Cell, ...Cell[]];

export interface Sheet {
  layout: PageLayout;
  /** Row by row from the top. */
  cells: Cell[];
  blocks: CellBlock[];
}

export const MARK = '†';
export const CELL_GAP = '\t';

/** A page with more is a table or a map. */
const MOST_CELLS = 600;
/** No printed line is longer, and the patterns that read a cell need not be quick on more. */
const LONGEST_CELL = 400;

/** Old TeX files have "M¨uller" in one run. */
const LOOSE_ACCENT = /([¨´ˆ˜ˇ˘˝¸]|(?<=\p{L})`) ?(\p{L})/gu;

function toCell(runs: Run[], { page, role }: Line, { top, bottom }: PageLayout): Cell {
  const line = toLine(page, runs);
  const marked = piecesOf(line, false, footnotesOf([]))
    .map(({ run, gap, text }, index) => {
      if (isRaised(run, line) && /^(st|nd|rd|th)$/.test(run.text)) return run.text;
      if (isRaised(run, line) || run.size < line.size * 0.55) return gap + MARK;
      return (index > 0 && -overlapOf(run, runs[index - 1] as Run) > line.size * 0.7 ? CELL_GAP : gap) + text;
    })
    .join('')
    .slice(0, LONGEST_CELL)
    .replace(LOOSE_ACCENT, (_, accent: string, letter: string) =>
      (
        letter.replace('ı', 'i') +
        accent.replace('`', '\u0300').replace('ˆ', '\u0302').replace('ˇ', '\u030c').normalize('NFKD').trim()
      ).normalize(),
    );
  const text = marked.replaceAll(MARK, ' ').replace(/\s+/g, ' ').trim();
  return { ...line, role, text, marked, depth: (line.baseline - top) / (bottom - top) };
}

function cut(line: Line): Run[][] {
  return chain(line.runs, (next, last, runs) => {
    const main = runs.findLast((run) => !isRaised(run, line)) ?? last;
    const isAlike = isSameSize(next, main) || isRaised(next, line);
    return -overlapOf(next, last) < Math.min(next.size, line.size) * (isAlike ? 2.5 : 1.2);
  });
}

/** Cells of one size that stand one under another, at most `ems` apart. */
export function stack(cells: Cell[], ems: number): CellBlock[] {
  const blocks: CellBlock[] = [];
  for (const cell of cells) {
    const above = blocks.findLast((block) => {
      const last = block.at(-1) as Cell;
      const drop = cell.baseline - last.baseline;
      return isSameSize(cell, last) && drop < cell.size * ems && overlapOf(cell, last) > 0;
    });
    if (above) above.push(cell);
    else blocks.push([cell]);
  }
  return blocks;
}

export const rowsOf = (cells: Cell[]): Cell[][] =>
  chain(
    cells.toSorted((a, b) => a.baseline - b.baseline),
    (next, _last, [first]) => shareBaseline(next, first as Cell) && next.baseline - (first as Cell).baseline < 5,
  ).map((row) => row.sort((a, b) => a.left - b.left));

export function sheetOf(layout: PageLayout): Sheet {
  const upright = layout.lines.filter(({ angle, role }) => angle === layout.angle && role !== 'line-number');
  const all = upright.slice(0, MOST_CELLS).flatMap((line) => cut(line).map((runs) => toCell(runs, line, layout)));
  const cells = rowsOf(all.filter(({ text }) => /[\p{L}\p{N}]/u.test(text)))
    .flat()
    .slice(0, MOST_CELLS);
  return { layout, cells, blocks: stack(cells, 1.65) };
}

/** Lines as one text, in which a DOI or an address that runs over a line's end is whole again. */
export function printedText(cells: Cell[]): string {
  return cells.reduce((before, { text }) => {
    const end = before.slice(before.lastIndexOf(' ') + 1);
    const isLink = /\b10\.(\d{4,9}\/|$)|doi\.org\/$/.test(end);
    const goesOn =
      /[-/_(]$/.test(end) || (end.endsWith('.') && /^(?!https?:|www\.)[a-z\d]\S*(?<=\d\S*)(\s|$)/.test(text));
    const isDivided = (isLink && goesOn) || /\d[-–]$/.test(end) || (/\b10\.\d{4,9}$/.test(end) && text.startsWith('/'));
    if (/\p{Ll}-$/u.test(end) && /^\p{Ll}/u.test(text) && !isLink) return before.slice(0, -1) + text;
    return before + (isDivided || !before ? '' : ' ') + text;
  }, '');
}

/** The cell on the next line of the same column. */
export const cellUnder = (cells: Cell[], cell: Cell): Cell | undefined =>
  cells.find(
    (other) =>
      other.baseline > cell.baseline + 2 &&
      other.baseline < cell.baseline + cell.size * 2 &&
      overlapOf(other, cell) > 0,
  );

export const printedWords = (text: string): string[] => text.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'’]*/gu) ?? [];

/** A page with so few cells is a cover or a title page. */
export const isSparse = ({ cells }: Sheet): boolean => cells.length < 35;

export const isInCapitals = (text: string): boolean => /\p{Lu}/u.test(text) && !/\p{Ll}{2}/u.test(text);
