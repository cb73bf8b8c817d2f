import { bareLetters, type Csl, type CslName } from '@/lib/model/source';
import { parseDate } from '@/lib/sources/dates';
import { familyName } from '@/lib/sources/names';
import { isSparse, printedText, printedWords, type Sheet, sheetOf } from './cells';
import { findContainer } from './container';
import { readFront } from './front-page';
import { findGenre } from './genre';
import { closingYear, findIssued } from './issued';
import { arxivStamp, ownDoi } from './own-doi';
import type { Properties } from './properties';
import type { ReadablePdf } from './readable-pdf';
import { closingStatements, statementsOf } from './statements';

const prints = ({ blocks }: Sheet, text: string): boolean =>
  blocks.some((block) => bareLetters(printedText(block)).includes(bareLetters(text)));

/** The properties often name only the first author, or whoever made the file. They count where the page has them all. */
function fullerAuthors(
  found: CslName[] | undefined,
  { author = [], DOI }: Partial<Csl>,
  { cells }: Sheet,
): CslName[] | undefined {
  const page = bareLetters(printedText(cells));
  const isPrinted = author.every((name) => page.includes(bareLetters((name.given ?? '') + familyName(name))));
  return isPrinted && author.length > (found?.length ?? (DOI ? 1 : 0)) ? author : found;
}

/** What a PDF's pages print about the work. Its properties only help to find that. */
export async function readPrintedRecord(pdf: ReadablePdf, declared: Properties): Promise<Partial<Csl>> {
  const { covers, sheet, following, titleBlock, title, ...front } = await readFront(pdf, declared.titles);
  const sheets = [sheet, ...covers];
  const author = fullerAuthors(front.author, declared.csl, sheet);
  const statements = statementsOf(covers, sheet, titleBlock, following);
  const families = (author ?? []).flatMap((name) => printedWords(familyName(name)).map(bareLetters));
  const mastheads = sheet.blocks.filter((block) => block.length <= 3 && block[0].depth < 0.25).map(printedText);
  const container = findContainer(statements, { title: title ?? '', families }, declared.journals, mastheads);

  const stamp = sheets.map(arxivStamp).find(Boolean);
  const DOI = stamp ? `10.48550/arxiv.${stamp.id}` : ownDoi(statements, sheets, declared.csl.DOI);
  const genre = container ? { type: container.type } : stamp ? { type: 'article' } : findGenre(sheet);
  // A title page may have its copyright notice on its back.
  const back = genre.type === 'thesis' || genre.type === 'report' ? following.filter(isSparse) : [];
  const stamped = container?.year ? undefined : parseDate(stamp?.day ?? '');
  const issued = stamped ?? findIssued([sheet], statements, container?.year) ?? findIssued(back, []);

  // Only a journal's article that still lacks one of the two is worth reading to its end.
  const { numPages } = pdf.document;
  const isLacking = title && container?.type === 'article-journal' && !(DOI && issued);
  const closing = isLacking
    ? (await Promise.all(pdf.pagesBetween(numPages - 1, numPages).map(pdf.roughLayout))).map(sheetOf)
    : [];
  const endSheets = closing.filter((each) => isSparse(each) && prints(each, title ?? ''));
  return {
    ...genre,
    title,
    author,
    issued: issued ?? closingYear(closing),
    'container-title': container?.name,
    volume: container?.volume,
    issue: container?.issue,
    page: container?.page,
    DOI:
      DOI ??
      ownDoi(
        closing.flatMap((each) => closingStatements(each, title ?? '')),
        endSheets,
      ),
  };
}
