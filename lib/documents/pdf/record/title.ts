// Chooses a page's title by weighing its blocks of text. Large type, several words, a place near the top, authors under
// it and the same words in the file's properties speak for a block, and the name of a journal or a university against
// it. So "Sleep Letters" in 28 points loses to "Naps and the recall of word lists" in 16 over "Ann Author".
import { bareLetters } from '@/lib/model/source';
import { chain } from '../drawing/chain';
import { isRaised, type Line, toLine } from '../text/lines';
import { overlapOf } from '../text/runs';
import { type Byline, bylineUnder, isNames } from './authors';
import { type Cell, type CellBlock, isInCapitals, printedText, printedWords, type Sheet, stack } from './cells';
import { ADDRESS, DATE, HEADING, INSTITUTION, LABEL, PERIODICAL, THESIS } from './vocabulary';

const NO_TITLE = new RegExp(
  String.raw`https?:|www\.|@|©|\bdoi\b|\bissn\b|^arxiv:|^${DATE}$|^(by|authors?(\(s\))?:.*|source:.*)$|^(technical|research) report\b|\bvol(ume|\.) ?\d|^[a-z]+\d{4}-\S+$`,
  'i',
);
const PUBLISHER_NOTICE =
  /^(this (paper|article|is an?|content) |open access to|see discussions|to cite this|you may also|contents lists|available online|(the )?(journal|proceedings|transactions) (of|on)\b|(the )?(\S+ ){0,2}(university|institute of|department of|school of|faculty of)\b.{0,40}$)/i;
const MOST_LINES = 7;
/** The candidates that are weighed, from the largest down. */
const MOST_CANDIDATES = 10;

export interface Head {
  /** With its subtitle, if it has one. */
  blocks: [CellBlock, ...CellBlock[]];
  byline?: Byline;
}

const sharesFont = (a: Cell, b: Cell): boolean => a.runs.some(({ font }) => b.runs.some((run) => run.font === font));

function candidatesOn({ cells, layout }: Sheet): CellBlock[] {
  const isLabel = (cell: Cell): boolean => {
    const above = cells.findLast((other) => other.baseline < cell.baseline && overlapOf(other, cell) > 0);
    // "Case Report" and "Study" can be the last line of a title.
    const endsTitle = above && above.size === cell.size && sharesFont(above, cell) && !LABEL.test(above.text);
    return LABEL.test(cell.text.replace(/(?<=\b\p{L}) (?=\p{L}\b)/gu, '')) && !endsTitle && !cell.text.endsWith(':');
  };
  const usable = cells.filter(
    (cell) =>
      cell.depth < 0.7 &&
      /\p{L}/u.test(cell.text) &&
      !NO_TITLE.test(cell.text) &&
      !HEADING.test(cell.text) &&
      !isLabel(cell),
  );
  const isAuthors = (cell: Cell, above: Cell): boolean =>
    isNames(cell) &&
    !/(:| (of|the|an?|and|in|on|for|with))$/i.test(above.text) &&
    (/^[Bb][Yy] |(^| )\p{Lu}\. /u.test(cell.text) || (!sharesFont(cell, above) && cell.size < layout.bodySize * 1.5));
  return stack(usable, 2.1)
    .flatMap((block) =>
      chain(
        block,
        (next, last) =>
          !isAuthors(next, last) && (sharesFont(next, last) || next.baseline - last.baseline < next.size * 1.5),
      ),
    )
    .filter((block): block is CellBlock => block.length <= MOST_LINES && /\p{L}{2}/u.test(printedText(block)))
    .sort((a, b) => Math.round(b[0].size) - Math.round(a[0].size))
    .slice(0, MOST_CANDIDATES);
}

/** What stands between a title and its authors in type between theirs, or completes it as the properties do. */
function subtitleOf(
  { cells }: Sheet,
  title: CellBlock,
  byline: Byline | undefined,
  declared: string[],
): CellBlock | undefined {
  const last = title.at(-1) as Cell;
  const between = cells.filter(
    (cell) =>
      cell.baseline > last.baseline + 2 &&
      cell.baseline < (byline?.start.baseline ?? Infinity) - 2 &&
      overlapOf(cell, last) > 0,
  );
  const [block] = stack(between, 1.65);
  if (!block || block.includes(byline?.start as Cell) || block[0].baseline - last.baseline > last.size * 2.6)
    return undefined;
  const text = printedText(block);
  if (declared.includes(bareLetters(printedText(title) + text))) return block;
  const isOther = [
    NO_TITLE,
    LABEL,
    HEADING,
    ADDRESS,
    THESIS,
    PUBLISHER_NOTICE,
    /^[([]|\.$|\bversion\b|\b(19|20)\d\d$/i,
  ].some((pattern) => pattern.test(text));
  if (isOther || block.length > 3 || (block[0].size <= last.size * 0.8 && INSTITUTION.test(text) && /,/.test(text)))
    return undefined;
  if (/[:—–]$/.test(last.text)) return block;
  const isLarge = byline && block[0].size > Math.max(byline.start.size * 1.04, last.size * 0.55);
  return isLarge && !declared.includes(bareLetters(printedText(title))) ? block : undefined;
}

/** `declared` are the titles in the file's properties, and `running` what the margins of the pages around repeat. */
export function findHead(sheet: Sheet, declared: string[], running: string[]): Head | undefined {
  const { cells, layout } = sheet;
  const keys = declared.map(bareLetters);
  const weighed = candidatesOn(sheet).flatMap((block) => {
    const text = printedText(block);
    const key = bareLetters(text);
    const words = printedWords(text).length + (text.match(/\p{Lo}/gu)?.length ?? 0) / 2;
    const byline = bylineUnder(sheet, block);
    const subtitle = subtitleOf(sheet, block, byline, keys);
    const last = (subtitle ?? block).at(-1) as Cell;
    const between = cells.filter(
      (cell) =>
        cell.baseline > last.baseline + 2 &&
        cell.baseline < (byline?.start.baseline ?? 0) - 2 &&
        overlapOf(cell, last) > 0,
    );
    const isSigned = byline && !between.some((cell) => cell.size > last.size * 1.1) && between.length <= 4;
    const isDeclared = keys.includes(key) || keys.includes(key + bareLetters(printedText(subtitle ?? [])));
    const isLarge = block[0].size > layout.bodySize * 1.15;
    const isSentence = /^\p{Ll}+ |\p{Ll}{2}[.,]$/u.test(text);
    const isSection = /^(\d|[IVX])+(\.\d+)*\.? \p{Lu}/u.test(text) && !isSigned;
    // A typewriter and some old journals have only capitals to set a title off.
    const isCapitals =
      isInCapitals(text) && words >= 4 && block[0].depth < 0.35 && block[0].role !== 'artifact' && !isSection;
    const standsOut =
      isDeclared ||
      isCapitals ||
      (isLarge && !isSection) ||
      (isSigned && !isSentence && block[0].size > layout.bodySize * 0.95);
    if (!standsOut) return [];
    const isMasthead =
      words < 8 &&
      (PERIODICAL.test(text) || running.some((head) => /\d/.test(head) && bareLetters(head).includes(key)));
    const evidence: [boolean | undefined, number][] = [
      [words >= 4, 1.5],
      [words < 2 && !subtitle, -1.5],
      [isSigned, between.length === 0 ? 2 : 1.2],
      [isDeclared, 2],
      [isMasthead, -1.5],
      [PUBLISHER_NOTICE.test(text), -4],
      [isSentence, -1],
      [block.every(isNames) && /\p{Lu}\.|[†,]/u.test(block[0].marked), -3],
      [/bold|medi|black|bx/i.test(block[0].font), 0.3],
    ];
    const weight = evidence.reduce(
      (sum, [holds, points]) => sum + (holds ? points : 0),
      4 * Math.log2(Math.min(block[0].size, layout.bodySize * 3)) - 3 * block[0].depth,
    );
    const blocks: Head['blocks'] = subtitle ? [block, subtitle] : [block];
    return PUBLISHER_NOTICE.test(text) && !isSigned && !isDeclared ? [] : { head: { blocks, byline }, weight };
  });
  return weighed.sort((a, b) => b.weight - a.weight)[0]?.head;
}

/** A title's lines without the sign of a footnote at their end. */
export function withoutNoteSign(block: CellBlock): Line[] {
  return block.map((cell, index) => {
    const isSign = (run: Cell['runs'][number]): boolean =>
      /^[\s*∗⋆†‡§¶☆✩★\p{Co}\p{Cc}]+$/u.test(run.text) ||
      (isRaised(run, cell) && /^[\w,)*∗⋆†‡ ]{1,5}$/.test(run.text) && /\p{L}{3}\W?( \S{1,3})*$/u.test(cell.text));
    const runs =
      index === block.length - 1 ? cell.runs.slice(0, cell.runs.findLastIndex((run) => !isSign(run)) + 1) : cell.runs;
    return runs.length > 0 ? toLine(cell.page, runs) : cell;
  });
}

/** The properties' spelling of a printed title, where the page has it in capitals or a scan has misread a word of it. */
export function bestSpelling(printed: string, declared: string[]): string {
  const words = printedWords(printed).map(bareLetters);
  const better = declared.find((title) => {
    if (bareLetters(title) === bareLetters(printed)) return isInCapitals(printed) || printed.includes('\ufffd');
    const others = printedWords(title).map(bareLetters);
    const misread = others.flatMap((word, index) => (word === words[index] ? [] : [[word, words[index] ?? '']]));
    const isMisreading = misread.every(
      ([ours = '', theirs = '']) =>
        Math.abs(ours.length - theirs.length) <= 1 && /^[a-z\d]+$/.test(theirs) && !/^\d+$/.test(ours),
    );
    return others.length === words.length && misread.length <= words.length / 6 && isMisreading;
  });
  return better ?? printed;
}
