// Gathers the places where a paper speaks of itself, since the rest of it is full of other works' journals, years and
// DOIs. "Sleep Letters 4 (2021) 12–19" counts in a running head or after "Cite as", and not in a footnote.
import { bareLetters } from '@/lib/model/source';
import { candidatesOf } from '../text/headers-and-footers';
import { overlapOf } from '../text/runs';
import { endsSentence } from '../text/scripts';
import { type Cell, type CellBlock, cellUnder, MARK, printedText, rowsOf, type Sheet } from './cells';
import { JOINING, YEAR } from './vocabulary';

export interface Statement {
  /** After a label such as "Cite as"; at the edge of a page or over the title; with the copyright notice; or on a line of its own. */
  place: 'citation' | 'margin' | 'imprint' | 'line';
  page: number;
  text: string;
}

const CITE_LABEL =
  /(?:^|(?<=[.|] ))(?:(?:please |how to |to )?cite (?:this|as|it)(?: (?:article|paper|chapter|work|version))?(?: in press)?(?: as)?|(?:how )?to cite(?=:|$)|how to cite|(?:recommended |suggested |preferred |full )?citation(?: for (?:the )?published \w+(?: \(\w+\))?)?(?=:|$| (?!of|for|counts?)\S+,? \S+[,.])|(?:ACM|PVLDB) reference format|to link to this article|source(?=:.*\b(?:vol|no)\.)|(?:this (?:paper|article) (?:is |was )?)?(?:originally |first )?(?:published|appears|appeared|to appear|included|reprinted)(?: with \w+| as a \w+ paper)? (?:in|from|at)\b):?\s*/i;
export const COPYRIGHT =
  /©|Ⓒ|\bcopyright\b(?! (?:act|law|directive|treaty))|\(c\) ?(?=\d{4})|^[cCÓª@] ?\ufffd? ?(?=(?:19|20)\d\d )/i;
const IMPRINT = /\bIS[BS]N\b|\bpermission to (make|copy)\b|\$\d+\.\d\d\b|\ball rights reserved\b|\(eds?\.\)[:,]/i;
export const OTHER_WORK =
  /\b(errat|corrigend|correction to|comment on|reply to|original article:|see also|data ?(set|base|availab)|supplement|supporting information|adapted|(preliminary|earlier|previous|shorter|conference) version|german edition|deutsche ausgabe)/i;
/** What a library stamps on a download, and what a template prints until its author fills it in. */
const NOT_ITS_OWN =
  /\bdownloaded\b|\baccessed\b|\bretrieved\b|licensed use limited|latex class files|\bconference['’]17\b|\bwoodstock\b|\bconference acronym\b|submitted to\b|under review|uploaded by/i;

/** The rows at the head and foot of a page that stand clear of its text, each whole and cell by cell. */
export function marginsOf({ layout, cells, blocks }: Sheet): string[] {
  const outer = candidatesOf(layout).filter(
    ({ line, isOutermost }) => isOutermost && !/^\d+ ?\p{Lu}.{60}/u.test(line.text),
  );
  const runs = new Set(outer.flatMap(({ line }) => line.runs));
  const inMargin = cells.filter(
    (cell) =>
      cell.role === 'artifact' ||
      (cell.runs.some((run) => runs.has(run)) && !cell.marked.startsWith(MARK) && cell.role !== 'footnote'),
  );
  const inNotes = new Set(
    blocks.flatMap((block) =>
      block.filter((_, index) => goesOn(block, index) && (block[index - 1] as Cell).text.length > 60),
    ),
  );
  return textsOf(inMargin.filter((cell) => !inNotes.has(cell)));
}

function textsOf(cells: Cell[]): string[] {
  const rows = rowsOf(cells).map((row) => row.map(({ text }) => text).join(' | '));
  const isJoined = (above: Cell, under: Cell): boolean =>
    [above.text.split(' ').at(-1), under.text.split(' ')[0]].some(
      (word = '') => JOINING.test(word.toLowerCase()) && word !== 'The',
    );
  // A name can run over several lines, and have its volume on the line under them.
  const parts: Cell[][] = [];
  for (const cell of cells) {
    const part = parts.find((lines) => cellUnder([cell], lines.at(-1) as Cell) && isJoined(lines.at(-1) as Cell, cell));
    if (part) part.push(cell);
    else parts.push([cell]);
  }
  const texts = parts.flatMap((lines) => {
    const last = lines.at(-1) as Cell;
    const under = cellUnder(cells, last);
    const hasMore = under && (/^(vol|\d)/i.test(under.text) || /10\.\S*[-/.]$/.test(last.text));
    return hasMore ? [printedText([...lines, under]), printedText(lines)] : printedText(lines);
  });
  return [...new Set([...texts, ...rows])];
}

/** What follows each label such as "Cite as", to the end of its paragraph. */
function citationsOn({ blocks }: Sheet): string[] {
  return blocks.flatMap((block) =>
    block.flatMap((cell, index) => {
      const label = CITE_LABEL.exec(cell.text);
      const above = block[index - 1]?.text ?? '';
      const isInSentence = /^\p{Ll}/u.test(label?.[0] ?? '') && /[\p{L},]$/u.test(above);
      if (!label || isInSentence || OTHER_WORK.test(`${above} ${cell.text.slice(0, label.index)}`)) return [];
      const rest = block.slice(index, index + 16);
      const next = blocks.find(
        ([first]) =>
          first.baseline > cell.baseline - 2 &&
          first !== block[0] &&
          (overlapOf(first, cell) > 0 || (first.baseline < cell.baseline + 2 && first.left > cell.right)),
      );
      const text = printedText(rest).slice(label.index + label[0].length) || printedText(next?.slice(0, 16) ?? []);
      return text.replace(/ (Published by:|Stable URL|Accessed|Downloaded|Retrieved|Received|Copyright|©).*/, '');
    }),
  );
}

const isNote = (block: CellBlock): boolean => /^(†|\[?\d+[.\]]? ?\p{Lu})/u.test(block[0].marked);

/** Whether a line goes on with the sentence above it: that ends in a small word, or fills its line without ending. */
function goesOn(block: Cell[], index: number): boolean {
  const [above, cell] = [block[index - 1], block[index] as Cell];
  if (!above || COPYRIGHT.test(cell.text) || /^(doi|https?:)/i.test(cell.text)) return false;
  const isFull = above.text.length > 45 && block.every(({ right }) => right < above.right + above.size);
  return /(\s\p{Ll}+|,)$/u.test(above.text) || (isFull && above.font === cell.font && /\s\p{L}+-?$/u.test(above.text));
}

/** Short lines with a year in them that belong to no sentence and to no note. */
function linesOn({ blocks }: Sheet): string[] {
  const dated = new RegExp(YEAR);
  return blocks
    .filter((block) => !isNote(block) && block[0].role !== 'footnote')
    .flatMap((block) =>
      block.filter(
        ({ text }, index) =>
          dated.test(text) &&
          index >= block.length - 2 &&
          (index === 0 || (text.startsWith('(') && endsSentence(block[index - 1]?.text ?? ''))),
      ),
    )
    .map(({ text }) => text);
}

function imprintsOn({ blocks, cells, layout }: Sheet): string[] {
  return blocks.flatMap((block) => {
    const start = block.findIndex(({ text }) => COPYRIGHT.test(text) || IMPRINT.test(text));
    const isSmall = block[0].size < layout.bodySize * 0.95 || block.length <= 4;
    const isFoot = (block.at(-1) as Cell).depth > 0.8 && isSmall && !isNote(block);
    const lines =
      isFoot || (start >= 0 && isSmall && !isNote(block))
        ? block.slice(-16)
        : start < 0
          ? []
          : block.slice(start, start + 4);
    // A line counts where it starts a sentence, with the two that may complete it.
    return lines.flatMap((cell, index) => {
      const above = lines[index - 1]?.text ?? '';
      const under = cell === block.at(-1) && COPYRIGHT.test(cell.text) ? cellUnder(cells, cell) : undefined;
      return goesOn(lines, index) || OTHER_WORK.test(above)
        ? []
        : printedText(under ? [cell, under] : lines.slice(index, index + 3));
    });
  });
}

const stated = (place: Statement['place'], { layout }: Sheet, texts: string[]): Statement[] =>
  texts
    .map((text) => ({ place, page: layout.page, text: text.slice(0, 800) }))
    .filter(({ text }) => text && !NOT_ITS_OWN.test(text));

/** `front` has the title, under which its text begins. `covers` come before it, and `following` after. */
export function statementsOf(
  covers: Sheet[],
  front: Sheet,
  title: CellBlock | undefined,
  following: Sheet[],
): Statement[] {
  const overTitle = front.cells.filter(
    (cell) =>
      title &&
      cell.baseline < title[0].baseline - 2 &&
      front.blocks.some((block) => block.length <= 8 && block.includes(cell)),
  );
  return [
    ...[...covers, front].flatMap((sheet) => stated('citation', sheet, citationsOn(sheet))),
    ...stated('margin', front, [...new Set([...marginsOf(front), ...textsOf(overTitle)])]),
    ...stated('imprint', front, imprintsOn(front)),
    ...stated('line', front, linesOn(front)),
    ...following.flatMap((sheet) => stated('margin', sheet, marginsOf(sheet))),
  ];
}

/** Some journals say how to cite a paper only after its references. There it must repeat the title. */
export function closingStatements(sheet: Sheet, title: string): Statement[] {
  const key = bareLetters(title).slice(0, 30);
  const texts = sheet.blocks.flatMap((block) => {
    const index = block.findIndex(({ text }) => /^(how to |please )?cite (this (article|paper)|as)\b/i.test(text));
    const above = block.slice(Math.max(0, index - 1), index).filter(({ text }) => /^doi:/i.test(text));
    return index < 0 ? [] : printedText([...block.slice(index, index + 10), ...above]);
  });
  return stated(
    'citation',
    sheet,
    texts.filter((text) => bareLetters(text).includes(key)),
  );
}
