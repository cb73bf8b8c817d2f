// Finds a work's authors. The first names under the title show the type in which authors are set, and every other cell
// of names in that type, down to the abstract, is theirs too. Under "Ann Author" and "Example University", "Long Beach"
// is no person, since it continues an address.
import type { CslName } from '@/lib/model/source';
import { parseName } from '@/lib/sources/names';
import { isSameSize } from '../text/lines';
import { overlapOf, type Run } from '../text/runs';
import { CELL_GAP, type Cell, type CellBlock, isInCapitals, MARK, printedWords, type Sheet } from './cells';
import { ADDRESS, HEADING, INSTITUTION, LABEL, MONTH, PERIODICAL } from './vocabulary';

const BY = /^(written by|presented by|submitted by|vorgelegt von|by|authors?(\(s\))?:|authors?$)\s*/i;
const OTHER_ROLE =
  /\b(committee|advis[eo]rs?|supervis(ors?|ed)|examiners?|editors?|(edited|reviewed|communicated|approved|certified|accepted|translated|recommended) by)\b/i;
const DEGREE =
  /(?<=[,\s†])(M\.?D|Ph\.? ?D|D\.?Phil|M\.?P\.?H|[BM]\.?Sc|MBBS|MBChB|MBA|MHS|MSN|PharmD|Psy\.?D|DrPH|ScD|DVM|DDS|RN|F\.?R\.?S|FRC\w{1,4}|MRCP|FAC[CPS])\b\.?|(?<=,\s?)(M\.?[AS]|B\.?[AS]|DO|RD|PT)\.?(?=\s*([,;†]|$))|\b(IEEE|Dr|Prof|Sir)\b\.?/g;
const MEMBERSHIP =
  /\b((life|senior|student|associate|graduate)\s)*(member|fellow)(,?\s?(ieee|acm|as[cm]e|aiaa)\b|,?$)/gi;
const SIGNS = /[*∗⁎⋆†‡§¶#☯¤✉⇑♯♭♮⋄◊\p{So}\p{Co}]+|(?<=\p{L}{2}\.?,?\s?)\d\d?(,\d\d?)*(?![\w\d])/gu;
/** Only its middle initials show where "Ann B. Author Bo C. Writer" divides. */
const TWO_NAMES = /\p{Ll} \p{Lu}\. \p{Lu}\p{Ll}+(?= \p{Lu}\p{Ll}+ \p{Lu}\. \p{Lu}\p{Ll})/gu;
const SEPARATOR = /[,;|·•⋅∙&、，]|(?<![\p{L}-])(?:and|AND|und|et)(?![\p{L}-])/u;
const PARTICLE =
  /^(v[ao]n|v\.|de[lnrs]?|dell[ae]|d[aiou]|d[ao]s|l[ae]|te[nr]|zu[mr]?|bint?i?|ibn|[ae]l|af|op|[yei]|['’]t)$/;
const NAME_WORD = /^(d['’]|[ae]l-|d[aei]-?|v[ao]n-?)?\p{Lu}[\p{L}\p{M}'’`´.‐‑-]*$/u;
const NO_NAME = new RegExp(
  String.raw`\b(the|of|for|with|from|trial|study|review|report|analysis|survey|approach|paper|perspective|thesis|edition|abstract|introduction|computer|computing|programming|mathematics|physics|data|information|theory|design|received|accepted|published|corresponding|correspondence|volume|state|national|medical|version|appendix)\b|^${MONTH}$`,
  'i',
);
const GROUP = /\b(on behalf of|for the)\b.*/i;

const hasOtherRole = (text: string): boolean => OTHER_ROLE.test(text.replace(/\([^)]*\s[^)]*\)/g, ''));

interface Part {
  text: string;
  /** A raised sign follows it, as one follows an author. */
  isMarked: boolean;
}

function isPerson({ text, isMarked }: Part): boolean {
  const words = text.replace(/ (Jr|Sr)\.?$/, '').split(' ');
  if (/^\p{Lo}{2,4}$/u.test(text.replace(' ', ''))) return isMarked;
  const isName = (word: string, index: number): boolean =>
    NAME_WORD.test(word) ||
    PARTICLE.test(word) ||
    (isMarked && index > 0 && index === words.length - 1 && /^\p{L}+$/u.test(word));
  const full = words.filter((word) => /\p{L}{2}/u.test(word) && !PARTICLE.test(word));
  return (
    (words.length > 1 || /^\p{Lu}\.\S*\p{L}{2}/u.test(text)) &&
    full.length >= 1 &&
    full.length <= (isMarked ? 6 : 4) &&
    words.every(isName) &&
    ![INSTITUTION, NO_NAME, LABEL, PERIODICAL].some((pattern) => pattern.test(text)) &&
    (isMarked || !ADDRESS.test(text))
  );
}

/** A wide space parts two names only where it leaves each with two words, since a scan's spaces are of any width. */
function splitAtGaps(text: string): string[] {
  const parts = text.split(CELL_GAP).filter((part) => part.trim());
  return parts.every((part) => /\S[ .]\s*\S/.test(part)) ? parts : [parts.join(' ')];
}

function partsOf(marked: string): Part[] {
  const text = marked
    .replace(BY, '')
    .replace(GROUP, '')
    .replace(/\([^)]*\)|\[[^\]]*\]|<[^>]*>|[“"]\p{L}+[”"]/gu, ' ')
    .replace(MEMBERSHIP, ',')
    .replace(DEGREE, ',')
    .replace(SIGNS, MARK)
    .replace(/,\s?†/g, '†,')
    .replace(TWO_NAMES, '$&,')
    .replace(/,\s?(Jr|Sr|JR|II|III)\b/g, ' $1');
  return text.split(SEPARATOR).flatMap((listed) =>
    listed.split(MARK).flatMap((part, index, all) =>
      splitAtGaps(part)
        .map((name) => ({
          text: name
            .replace(/\s+/g, ' ')
            .replace(/(?<=\p{Ll}{3})\.\s*$/u, '')
            .trim(),
          isMarked: index < all.length - 1,
        }))
        .filter((name) => /\p{L}\P{L}*\p{L}/u.test(name.text)),
    ),
  );
}

/** The people with whom a text begins, if the rest of it is where they work. */
function peopleIn(marked: string): string[] {
  if (hasOtherRole(marked)) return [];
  const parts = partsOf(marked);
  const end = parts.findIndex((part) => !isPerson(part));
  const people = parts.filter(isPerson);
  const names = (some: Part[]): string[] => some.map(({ text }) => text);
  if (end < 0) return names(parts);
  const rest = (parts[end] as Part).text;
  if (INSTITUTION.test(rest) || rest.includes('@'))
    return end === 0 ? [] : names(parts.filter((part, index) => index < end || (part.isMarked && isPerson(part))));
  // In a long list, a name of one word or of odd letters is a name all the same.
  const isList = people.length >= parts.length * 0.66 && !parts.some(({ text }) => ADDRESS.test(text));
  return isList ? names(parts.filter((part) => isPerson(part) || part.isMarked)) : [];
}

export const isNames = (cell: Cell): boolean => peopleIn(cell.marked).length > 0;

function toName(printed: string): CslName {
  const isAllCapitals = isInCapitals(printed);
  const cased = printed
    .replace(/[‐‑]/g, '-')
    .replace(/\.(?=\p{Lu}\p{L})/gu, '. ')
    .replace(/[\p{L}\p{M}]{2,}/gu, (word, index: number) => {
      const isCapitals = /^(Ma?c)?[\p{Lu}\p{M}]+$/u.test(word) && !/^I+$/.test(word);
      if (!isCapitals || (word.length < 4 && !isAllCapitals) || /^[^AEIOUY]{2,3}$/.test(word.replace(/^(NG|JR)$/, 'A')))
        return word;
      const lower = word.toLowerCase();
      if (index > 0 && /^(v[ao]n|de[nr]?)$/.test(lower)) return lower;
      return lower.replace(/^mc.|^./u, (start) =>
        start.length > 2 ? `Mc${start.slice(2).toUpperCase()}` : start.toUpperCase(),
      );
    });
  return parseName(cased.replace(/(?<= )\p{Ll}(?=\p{Ll}+$)/u, (letter) => letter.toUpperCase()));
}

const firstRun = (cell: Cell): Run =>
  cell.runs.find(
    ({ text, size }) => /\p{L}/u.test(text) && size > cell.size * 0.9 && !/^(by|and)$/i.test(text.trim()),
  ) ?? (cell.runs[0] as Run);

function isSetLike(cell: Cell, model: Cell): boolean {
  const run = firstRun(model);
  const isSized = isSameSize(firstRun(cell), run) || isSameSize(cell, model);
  return isSized && cell.runs.some(({ font, text }) => font === run.font && /\p{L}/u.test(text));
}

function isProse({ text }: Cell): boolean {
  const words = printedWords(text);
  const isLower = (word: string): boolean => /^\p{Ll}{2}/u.test(word) && !PARTICLE.test(word);
  return (
    words.length >= 7 &&
    words.filter(isLower).length > words.length * 0.6 &&
    !INSTITUTION.test(text) &&
    !ADDRESS.test(text)
  );
}

/** Joins the lines of a list that breaks in the middle of a name. */
function withNamesWhole(cells: Cell[]): Cell[] {
  const joined: Cell[] = [];
  const isHalf = (part?: Part): boolean => !!part && !part.text.includes(' ') && NAME_WORD.test(part.text);
  for (const cell of cells) {
    const index = joined.findLastIndex((above) => overlapOf(above, cell) > 0);
    const above = joined[index];
    const isNext = above && cell.baseline - above.baseline < cell.size * 2.1 && isSetLike(cell, above);
    const parts =
      isNext && /[\p{L}.‐-]$/u.test(above.marked) && !/\b(and|AND)$/.test(above.text) ? partsOf(above.marked) : [];
    const isOpen = isHalf(parts.at(-1)) || /(\s\p{Lu}\.|[‐-]|\s(v[ao]n|de[lr]?))$/u.test(above?.text ?? '');
    const isClosed = isHalf(partsOf(cell.marked)[0]) && !ADDRESS.test(cell.text) && !INSTITUTION.test(cell.text);
    const isList = parts.length > 1 && parts.slice(0, -1).every(isPerson) && !/^(and\b|&)/i.test(cell.text);
    if (above && isList && (isOpen || (isClosed && (parts.length > 2 || /[,†]/.test(cell.marked))))) {
      const start = /[‐-]$/.test(above.marked)
        ? above.marked.replace(/.$/, /^\p{Ll}/u.test(cell.text) ? '' : '-')
        : `${above.marked} `;
      joined[index] = {
        ...above,
        marked: start + cell.marked,
        text: `${above.text} ${cell.text}`,
        baseline: cell.baseline,
      };
    } else joined.push(cell);
  }
  return joined;
}

export interface Byline {
  authors: CslName[];
  /** Its first cell. */
  start: Cell;
}

interface Seen {
  cell: Cell;
  isAddress: boolean;
}

/** Whether a cell that could be a name is rather a place: it continues an address, or begins one as "TU Delft" does. */
function isAddressUnder({ cell: above, isAddress }: Seen, cell: Cell, start: Cell): boolean {
  if (cell.baseline - above.baseline > cell.size * 1.5 || above.text.includes('@')) return false;
  const acronym = /^[A-Z]{2,5} \p{Lu}\p{Ll}+$/u;
  if (!isAddress) return acronym.test(cell.text) && !/^[A-Z]{2,5} /.test(start.text);
  const isSetApart = isInCapitals(start.text) && isInCapitals(cell.text) && !isInCapitals(above.text);
  return !isSetApart && !/^\p{Lu}\p{Ll}+ \p{Lu}\. \p{Lu}\p{Ll}+$/u.test(cell.text);
}

/** The names in `cells` from `start` on that are set as it is. */
function bylineFrom(cells: Cell[], start: Cell): Byline {
  const names: string[] = [];
  const seen: Seen[] = [];
  let last = start;
  for (const cell of cells.filter(({ baseline }) => baseline > start.baseline - start.size)) {
    const above = seen.findLast((other) => overlapOf(other.cell, cell) > 0);
    const isInLine = overlapOf(cell, start) > 0;
    const isFar = cell.baseline - last.baseline > start.size * (last.marked.includes(',') ? 6 : 10);
    if (isFar || HEADING.test(cell.text) || (isInLine && cell !== start && (isProse(cell) || hasOtherRole(cell.text))))
      break;
    const isAlike = isSetLike(cell, start);
    const isNumbered =
      cell !== start &&
      /^[†\d]/.test(cell.marked) &&
      !start.marked.startsWith(MARK) &&
      !/^[†\s]+([,|&]|and\b)/.test(cell.marked);
    const people =
      isAlike && !(above && isAddressUnder(above, cell, start)) && !isNumbered ? peopleIn(cell.marked) : [];
    seen.push({ cell, isAddress: isAlike && people.length === 0 && !/^(and|&)$/i.test(cell.text) });
    names.push(...people);
    if (people.length > 0) last = cell;
  }
  return { authors: names.map(toName), start };
}

/** The authors who are named under a title, or after "by" on a title page. */
export function bylineUnder({ cells }: Sheet, title: CellBlock): Byline | undefined {
  const last = title.at(-1) as Cell;
  const reach = {
    left: Math.min(...title.map(({ left }) => left)),
    right: Math.max(...title.map(({ right }) => right)),
  };
  const under = cells.filter(({ baseline, size }) => baseline > last.baseline + 2 && size < last.size * 1.1);
  const end = under.findIndex((cell) => HEADING.test(cell.text) && overlapOf(cell, reach) > 0);
  const head = withNamesWhole(under.slice(0, end < 0 ? undefined : end).slice(0, 150));
  const inLine = head.filter((cell) => overlapOf(cell, reach) > 0).slice(0, 14);
  const by = inLine.findIndex(({ text }) => BY.test(text) && /^\S+( by| von)?(:|$| \p{Lu})/u.test(text));
  const afterBy = by < 0 ? undefined : inLine.slice(by, by + 2).find(isNames);
  const named = inLine.filter((cell, index) => {
    const before = inLine.slice(0, index);
    const above = before.at(-1);
    const isAddress = above && INSTITUTION.test(above.text) && cell.baseline - above.baseline < cell.size * 1.5;
    return (
      isNames(cell) &&
      !isAddress &&
      before.filter(isProse).length < 4 &&
      !before.some(({ text }) => OTHER_ROLE.test(text))
    );
  });
  // A subtitle of two or three words can pass for a name, but has neither initials, signs nor an address under it.
  const [first, second] = named;
  const isSubtitle =
    first &&
    second &&
    inLine[inLine.indexOf(first) + 1] === second &&
    first.size > second.size * 1.1 &&
    !/[.,†*]| and /.test(first.marked) &&
    /\p{Lu}\.|[†*]| and /u.test(second.marked) &&
    !second.marked.startsWith(MARK);
  const start = afterBy ?? (isSubtitle ? second : first);
  return start && bylineFrom(head, start);
}

/** Some journals set the authors over the title or beside it. Initials, signs, an address or the title's own size tell them from a rubric. */
export function bylineBeside({ cells }: Sheet, title: CellBlock): Byline | undefined {
  const last = title.at(-1) as Cell;
  const near = withNamesWhole(
    cells.filter(
      (cell) =>
        !title.includes(cell) &&
        !/\bet al\b/.test(cell.text) &&
        (cell.baseline < title[0].baseline || (overlapOf(cell, last) < 0 && cell.depth < 0.45)),
    ),
  );
  const start = near.find((cell, index) => {
    const below = near.slice(index + 1).find((other) => overlapOf(other, cell) > 0);
    const isEditor = near.slice(0, index).some((other) => OTHER_ROLE.test(other.text) && overlapOf(other, cell) > 0);
    const isOver = cell.baseline < title[0].baseline && overlapOf(cell, title[0]) > 0 && isSameSize(cell, title[0]);
    return (
      isNames(cell) &&
      !isEditor &&
      (isOver || /\b\p{Lu}\.|^[Bb]y |†/u.test(cell.marked) || INSTITUTION.test(below?.text ?? ''))
    );
  });
  return start && bylineFrom(near, start);
}
