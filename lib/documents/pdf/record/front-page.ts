// Finds the page on which a work begins, with its title and authors. That is the first, unless it is a cover sheet or
// is blank. A repository's cover sheet gives way to the page behind it, if that has a title which the cover names too.
import { bareLetters, type CslName } from '@/lib/model/source';
import { bylineBeside } from './authors';
import { type CellBlock, isSparse, printedText, type Sheet, sheetOf } from './cells';
import type { ReadablePdf } from './readable-pdf';
import { marginsOf } from './statements';
import { bestSpelling, findHead, type Head, withoutNoteSign } from './title';

const COVER =
  /\b(stable url|jstor is a|researchgate\.net|hal id|to cite this (article|version)|full terms & conditions|you may also like|this paper is included in|(recommended|suggested) citation|citation for (the )?published|follow this and additional works|general rights|take-?down policy|terms of use|(institutional|research|digital) repository|downloaded from .{0,60} on|link to publication|journal pre-proofs?|graphical abstract|in brief)\b/i;

export interface Front {
  covers: Sheet[];
  sheet: Sheet;
  following: Sheet[];
  titleBlock?: CellBlock;
  title?: string;
  author?: CslName[];
}

const keyOf = ({ blocks }: Head): string => bareLetters(printedText(blocks.flat()));

async function titleOf(pdf: ReadablePdf, { blocks }: Head, declared: string[]): Promise<string> {
  const parts = await Promise.all(blocks.map((block) => pdf.compose(withoutNoteSign(block))));
  const printed = parts
    .map(({ text }) =>
      text
        .replace(/\s+/g, ' ')
        .replace(/[\s*∗†‡]+$| \[(version |v)\d.*/, '')
        .trim(),
    )
    .reduce(
      (title, subtitle) =>
        `${title}${/[:?!.—–-]$/.test(title) || /^[\p{Ll}—–-]/u.test(subtitle) ? '' : ':'} ${subtitle}`,
    );
  return bestSpelling(printed, declared);
}

/** `declared` are the titles in the file's properties. */
export async function readFront(pdf: ReadablePdf, declared: string[]): Promise<Front> {
  // The text of the two pages after one has been read to lay it out, so looking at them costs nothing.
  const after = (page: number): Promise<Sheet[]> =>
    Promise.all(pdf.pagesBetween(page + 1, page + 2).map(async (next) => sheetOf(await pdf.roughLayout(next))));
  const open = async (page: number): Promise<{ sheet: Sheet; following: Sheet[]; head?: Head }> => {
    const [sheet, following] = await Promise.all([pdf.layout(page).then(sheetOf), after(page)]);
    return { sheet, following, head: findHead(sheet, declared, following.flatMap(marginsOf)) };
  };

  let front = await open(1);
  const first = front.sheet;
  const coverText = first.blocks.map(printedText).join(' ');
  const isCover = COVER.test(coverText);
  if (isCover || !front.head?.byline) {
    for (const rough of front.following) {
      const head = findHead(rough, declared, []);
      if (!head) continue;
      const isLarge = head.blocks[0][0].size > rough.layout.bodySize * 1.15;
      const isRepeated = head.byline && isLarge && bareLetters(coverText).includes(keyOf(head));
      const isFirstTitle = !front.head && isSparse(first) && (head.byline || first.cells.length === 0);
      if (!isRepeated && !isFirstTitle) continue;
      const inner = await open(rough.layout.page);
      if (inner.head) front = inner;
      break;
    }
  }

  const { sheet, following, head } = front;
  const byline = head && (head.byline ?? bylineBeside(sheet, head.blocks[0]));
  return {
    covers: sheet === first ? [] : [first],
    sheet,
    following,
    titleBlock: head?.blocks[0],
    title: head && (await titleOf(pdf, head, declared)),
    author: byline?.authors.length ? byline.authors : undefined,
  };
}
