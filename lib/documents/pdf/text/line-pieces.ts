// Writes one line's runs as text. A PDF seldom stores spaces, so a gap of more than about an eighth of an em is one.
// Small raised runs are exponents or the markers of notes: "10" with a raised "6" is "10⁶", and "recall" with a raised
// "1" that points to a footnote is "recall".
import { type Script, writeScript } from '@/lib/text/scripts';
import { chain } from '../drawing/chain';
import { partsCells } from './breaks';
import { isRaised, type Line } from './lines';
import { type Footnotes, isMarker, isMassNumber } from './markers';
import { overlapOf, type Run } from './runs';
import { plainLetters, UNSPACED } from './scripts';

/** What one run adds to a passage: `gap`, then `text`. */
export interface Piece {
  line: Line;
  run: Run;
  gap: string;
  text: string;
  /** It points to a note, and is left out. */
  isMarker?: boolean;
}

const COMBINING: Record<string, string> = {
  '`': '\u0300',
  '´': '\u0301',
  '′': '\u0301',
  ˆ: '\u0302',
  '˜': '\u0303',
  '¯': '\u0304',
  '˘': '\u0306',
  '˙': '\u0307',
  '¨': '\u0308',
  '˚': '\u030a',
  '˝': '\u030b',
  ˇ: '\u030c',
  '¸': '\u0327',
  '˛': '\u0328',
};

function gapBetween(last: Run, next: Run, line: Line, isRow: boolean): string {
  if (isRow && partsCells(last, next)) return '\t';
  const ems = -overlapOf(last, next) / line.size;
  if (UNSPACED.test(last.text.slice(-1)) && UNSPACED.test(next.text.charAt(0))) return ems > 0.6 ? ' ' : '';
  // A slanted variable leans past its own width, and is given a little room before a bracket or hyphen.
  const leans = last.font !== next.font && /(^|\P{L})\p{L}$/u.test(last.text) && /^[-()[\]|,.;]/.test(next.text);
  if (leans && ems < 0.23) return '';
  if ((last.text.endsWith('· ·') || next.text.startsWith('· ·')) && ems < 0.23) return '';
  if (/^[)\]]/.test(next.text) && last.font !== next.font && ems < 0.3) return '';
  // Some programs put a space of no width after each hyphen.
  const least = /\S[-‐–/]$/.test(last.text) ? 0.1 : -0.05;
  const hadSpace = next.followsSpace && next.item === last.item + 2 && ems > least && next.size === last.size;
  return ems > 0.13 || hadSpace ? ' ' : '';
}

export const partedBySpace = (last: Run, next: Run, line: Line): boolean => gapBetween(last, next, line, false) !== '';

/** TeX prints an accent, steps back, and prints the letter under it. */
function placeAccents(pieces: Piece[]): void {
  pieces.forEach((piece, index) => {
    const next = pieces[index + 1];
    const mark = COMBINING[piece.text.slice(-1)];
    if (!mark || !next || overlapOf(piece.run, next.run) < next.run.size * 0.1 || !/^\p{L}/u.test(next.text)) return;
    piece.text = piece.text.slice(0, -1);
    next.text = (next.text.charAt(0).replace('ı', 'i') + mark + next.text.slice(1)).normalize('NFC');
  });
}

function levelOf({ run, line }: Piece): Script | undefined {
  if (isRaised(run, line)) return 'super';
  return run.size < line.size * 0.9 && run.baseline - line.baseline > line.size * 0.08 ? 'sub' : undefined;
}

export function piecesOf(line: Line, isRow: boolean, footnotes: Footnotes): Piece[] {
  const pieces = line.runs.map((run, index): Piece => {
    const last = line.runs[index - 1];
    // pdf.js turns no run round that has only punctuation.
    const text = run.isRightToLeft && !/[\p{L}\p{M}]/u.test(run.text) ? [...run.text].reverse().join('') : run.text;
    return { line, run, gap: last ? gapBetween(last, run, line, isRow) : '', text: plainLetters(text) };
  });
  placeAccents(pieces);

  let before = '';
  for (const group of chain(pieces, (next, last) => levelOf(next) === levelOf(last))) {
    const [first, ...rest] = group as [Piece, ...Piece[]];
    const written = first.text + rest.map((piece) => piece.gap + piece.text).join('');
    const level = levelOf(first);
    const text = level ? written.trim() : written;
    if (level) {
      const next = pieces[pieces.indexOf(first) + group.length];
      // Where one font is only scaled, pdf.js leaves the space after a script in the script's own run.
      if (next && /\s$/.test(written)) next.gap ||= ' ';
      if (/^\s/.test(written)) first.gap ||= ' ';
      const isDropped =
        level === 'super' &&
        isMarker(text, before, footnotes) &&
        !isMassNumber(before + first.gap, next ? next.gap + next.text : '');
      const sign = level === 'super' ? text.replace(/^[◦∘○˚]$/, '°') : text;
      for (const piece of group) Object.assign(piece, { isMarker: isDropped, text: '' });
      for (const piece of rest) piece.gap = '';
      if (isDropped) first.gap = '';
      else first.text = writeScript(sign.replace('∗', '*'), level, before);
    }
    before = text;
  }
  return pieces;
}
