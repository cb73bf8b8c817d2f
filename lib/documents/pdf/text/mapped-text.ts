// Joins lines into clean text, and keeps the way back from each character to its run, for selecting and highlighting.
// "naps im-" over "proved recall" becomes "naps improved recall", and the p of "proved" still points at the start of
// the second line.
import { breakBefore, isTableRow } from './breaks';
import { LINE_END_HYPHEN, mendHyphen, type Vocabulary } from './hyphenation';
import { type Piece, piecesOf } from './line-pieces';
import type { Line } from './lines';
import { footnotesOf } from './markers';
import type { PageLayout } from './page-layout';
import { plainLetters, UNSPACED } from './scripts';

export interface PlacedPiece extends Piece {
  /** Where its text starts in the passage's. */
  start: number;
}

/** Clean text, and the run that each part of it came from. */
export interface MappedText {
  text: string;
  pieces: PlacedPiece[];
}

const textOf = (pieces: Piece[]): string => pieces.map(({ gap, text }) => gap + text).join('');

/** Takes out a line break that means nothing. Returns what stands in its place, and may cut a hyphen off `above`. */
function unwrap(above: Piece[], below: Piece[], vocabularies: Map<number, Vocabulary>): string {
  const [before, after] = [textOf(above), textOf(below)];
  const last = above.at(-1) as Piece;
  if (last.run.text.endsWith('\u00ad')) return '';
  if (/(https?:|www\.|\b10\.\d{4,9}\/)\S*[-/_=?&#:]$/.test(before)) return '';
  if (/(https?:\/\/|www\.|\b10\.\d{4,9}\/)(\S*\.)?$/.test(before) && /^[a-z\d]\S*[./]\w/.test(after)) return '';
  if (LINE_END_HYPHEN.test(last.text)) {
    const joint = mendHyphen(
      before.slice(0, -1),
      after,
      vocabularies.get(last.line.page) ?? { uses: () => 0, lookUp: () => undefined },
    );
    last.text = joint === '' ? last.text.slice(0, -1) : last.text.replace(/[¬⸗]$/, '-');
    return joint.slice(1);
  }
  if (/\S[–—/]$/.test(before) || /^—\S/.test(after)) return '';
  return UNSPACED.test(`${[...before].at(-1)}${[...after][0]}`) ? '' : ' ';
}

/** `lines` may come from any of `layouts`, in the order of reading. */
export function composePassage(
  lines: Line[],
  layouts: PageLayout[],
  vocabularies: Map<number, Vocabulary>,
): MappedText {
  const pages = new Map(
    layouts.map(({ page, lines: all, leading, bodySize }) => [
      page,
      { footnotes: footnotesOf(all), leading: Math.max(leading / bodySize, 1.1) },
    ]),
  );
  const pieces: Piece[] = [];
  let above: Piece[] | undefined;
  lines.forEach((line, index) => {
    const { footnotes = footnotesOf([]), leading = 1.2 } = pages.get(line.page) ?? {};
    const below = piecesOf(line, isTableRow(lines, index), footnotes);
    if (above) {
      const end = breakBefore(lines, index, leading);
      (below[0] as Piece).gap = end === 'wrap' ? unwrap(above, below, vocabularies) : end;
    }
    for (const piece of below) pieces.push(piece);
    above = below;
  });
  let length = 0;
  const placed = pieces.map((piece) => {
    const start = length + piece.gap.length;
    length = start + piece.text.length;
    return { ...piece, start };
  });
  return { text: textOf(pieces), pieces: placed };
}

/** From an offset in a run's own text to one in the passage. They differ by ligatures and lost hyphens. */
export function offsetInPassage({ run, text, start }: PlacedPiece, offset: number): number {
  return (
    start +
    (offset >= run.text.length ? text.length : Math.min(plainLetters(run.text.slice(0, offset)).length, text.length))
  );
}

export function offsetInRun(piece: PlacedPiece, offset: number): number {
  if (offset >= piece.start + piece.text.length) return piece.run.text.length;
  let inRun = 0;
  while (offsetInPassage(piece, inRun) < offset) inRun++;
  return inRun;
}
