// Finds when a work was published. The year in its own citation comes first, then a day that is labelled as that of
// publication, the copyright notice, and last a date that stands alone. "Received 2019" is none of them.
import type { Csl } from '@/lib/model/source';
import { parseDate } from '@/lib/sources/dates';
import { overlapOf } from '../text/runs';
import { isSparse, printedText, type Sheet } from './cells';
import { COPYRIGHT, type Statement } from './statements';
import { DATE, HEADING, YEAR } from './vocabulary';

const PUBLISHED = new RegExp(
  String.raw`(?<!\b(?:was|were|been|is|and) )\b(?:published(?: online| on)?|available online|publication date|date of publication|posted):? (${DATE}|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})`,
  'i',
);
const COPYRIGHT_YEAR = new RegExp(
  String.raw`(?:${COPYRIGHT.source})\D{0,70}?(?:\d{4} ?[-–,] ?)?(${YEAR})|(${YEAR}) (?:ACM|IEEE) \d{3,4}-`,
  'i',
);
const DATE_ALONE = new RegExp(
  String.raw`^\(?(?:(?:dated?|(?:last )?(?:revised|updated)|this (?:version|draft)|(?:draft version|draft|version)(?: of)?):? )?(${DATE}|(?:spring|summer|fall|autumn|winter),? ${YEAR}|${YEAR})[.)]{0,2}$`,
  'i',
);
const HISTORY = /\b(received|accepted|submitted|downloaded|accessed|retrieved|printed|deposited|uploaded)\b/i;

const firstGroup = (pattern: RegExp, texts: string[]): string | undefined =>
  texts.map((text) => pattern.exec(text)?.slice(1).find(Boolean)).find(Boolean);

const textsAt = (statements: Statement[], wanted: Statement['place']): string[] =>
  statements.flatMap(({ place, text }) => (place === wanted ? text : []));

/** The last date that stands on a line of its own in the head of a paper, or anywhere on a title page. */
function dateAlone(sheet: Sheet): string | undefined {
  const { cells } = sheet;
  const isTitlePage = isSparse(sheet);
  const end = cells.find(({ text }) => HEADING.test(text))?.depth ?? 0.4;
  const dates = cells.flatMap((cell, index) => {
    const date = DATE_ALONE.exec(cell.text)?.[1];
    const label = cells
      .slice(0, index)
      .findLast((other) => overlapOf(other, cell) > 0 || other.baseline > cell.baseline - 2);
    const isHistory = label && label.text.length < 40 && HISTORY.test(label.text);
    const isPlaced = isTitlePage || /^date/i.test(cell.text) || (cell.depth < end && /\p{L}/u.test(cell.text));
    return date && isPlaced && !isHistory ? date : [];
  });
  return dates.at(-1);
}

/** The year of the notice with which some journals end a paper. */
export const closingYear = (sheets: Sheet[]): Csl['issued'] =>
  parseDate(
    firstGroup(
      /^© The Author\(s\) (\d{4})$/,
      sheets.flatMap(({ cells }) => cells.map(({ text }) => text)),
    ) ?? '',
  );

/** `cited` is the year that the work gives with its journal or conference. */
export function findIssued(sheets: Sheet[], statements: Statement[], cited?: string): Csl['issued'] {
  const blocks = sheets.flatMap((sheet) => sheet.blocks);
  const published = parseDate(firstGroup(PUBLISHED, blocks.map(printedText)) ?? '');
  const inCitation = firstGroup(
    new RegExp(String.raw`(?:\(|\. |et al )(${YEAR})[). ]`),
    textsAt(statements, 'citation'),
  );
  const year = cited ?? inCitation;
  if (year) return published?.['date-parts']?.[0]?.[0] === Number(year) ? published : parseDate(year);
  const notices = blocks
    .flatMap((block) => block.map((_, index) => printedText(block.slice(index, index + 2))))
    .filter((text) => !/\p{Ll} copyright \p{Ll}/u.test(text));
  const margins = textsAt(statements, 'margin').filter((text) => !HISTORY.test(text));
  // The imprint of proceedings may end in a bare year, which elsewhere is as likely a page's number.
  const isNamed = textsAt(statements, 'imprint').some((text) => /^proceedings of/i.test(text));
  const written =
    firstGroup(COPYRIGHT_YEAR, notices) ??
    sheets.map(dateAlone).find(Boolean) ??
    firstGroup(new RegExp(`(${DATE})`, 'i'), margins) ??
    firstGroup(COPYRIGHT_YEAR, margins) ??
    firstGroup(
      DATE_ALONE,
      textsAt(statements, 'imprint').filter((text) => /^\d{4}$/.test(text) && isNamed),
    );
  return published ?? parseDate(written ?? '');
}
