// Chooses the day on which an article was published from what its tags, its text and its address say. A tag of
// 2020-03-10T02:00Z above a printed "March 9, 2020" is one moment in two time zones, so the printed day is the one cited.

import type { Csl } from '@/lib/model/source';
import { parseDate, writeDate } from '@/lib/sources/dates';
import { labelsOf, type Snippet, type Surroundings } from './surroundings';
import { writtenDates } from './written-dates';

type Issued = Csl['issued'];

interface ShownDate {
  issued: Issued;
  isUpdate: boolean;
  element: Element;
}

const DAY_MS = 86_400_000;
const UPDATE =
  /(updat|modifi|edited|revis|review|aktualis|geändert|änderung|bearbeitet|\bstand\b|mise? à jour|actualiz|aggiorna|aktualiz|bijgewerkt)[^\d|]{0,30}$/i;
const PUBLICATION = /(publi|posted|veröffentl|erstellt|erschienen|created)[^\d|]{0,20}$/i;
/** A date with more words than this around it is part of a sentence, and tells when something else happened. */
const MAX_WORDS_AROUND = 7;

const timeOf = (issued: Issued): number => Date.parse(writeDate(issued));
const isWhole = (issued: Issued): boolean => issued?.['date-parts']?.[0]?.length === 3;

function datesIn(snippets: Snippet[], language: string): ShownDate[] {
  // A calendar leaf has its day, month and year in an element each, so the snippets are read as one text.
  const texts = snippets.map(({ text, element }) => {
    const stamp = element.closest('time')?.getAttribute('datetime') ?? '';
    return isWhole(parseDate(stamp)) && writtenDates(text, language).length === 0
      ? `${text.replace(/\d.*/, '')} ${stamp.slice(0, 10)}`
      : text || '|';
  });
  const whole = texts.join(' ');
  let end = 0;
  const ends = texts.map(({ length }) => {
    end += length + 1;
    return end;
  });
  return writtenDates(whole, language).flatMap(({ issued, index }) => {
    const snippet = snippets[ends.findIndex((each) => each > index)];
    if (!snippet) return [];
    const { text, element } = snippet;
    const before = whole.slice(Math.max(0, index - 50), index);
    const isLabelled = PUBLICATION.test(before);
    const isSentence = (text.match(/\p{L}{2,}/gu)?.length ?? 0) > MAX_WORDS_AROUND && !/[|·•]/.test(text);
    if ((isSentence && !isLabelled) || timeOf(issued) > Date.now() + DAY_MS) return [];
    const marks = `${labelsOf(element)} ${element.getAttribute('itemprop')}`;
    const isMarkedUpdate = /modified|updated/i.test(marks) && !/publish|entry-date/i.test(marks);
    return { issued, element, isUpdate: UPDATE.test(before) || (isMarkedUpdate && !isLabelled) };
  });
}

/** The dates around a heading, likeliest first. */
export function shownDates({ below, above, foot }: Surroundings, language: string): ShownDate[] {
  const isMasthead = ({ issued, element }: ShownDate): boolean =>
    Date.now() - timeOf(issued) < 2 * DAY_MS && !element.closest('article, .hentry, .date-header');
  const over = datesIn(above, language).filter((date) => !isMasthead(date));
  // What stands right above the heading is nearer to it than what follows the first paragraph.
  const firstParagraph = below.findIndex(({ text }, index) => !text && index > 0);
  const nearest = firstParagraph < 0 ? below : below.slice(0, firstParagraph);
  const near = [...datesIn(nearest, language), ...over.reverse(), ...datesIn(below.slice(nearest.length), language)];
  return near.some(({ isUpdate }) => !isUpdate) ? near : [...near, ...datesIn(foot(), language)];
}

/** As in `/2020/03/09/on-naps`, `/2020-03-09-on-naps` or, to the month, `/2020/03/on-naps`. */
function dateInAddress(path: string): Issued {
  const [, ...parts] =
    /[/_-]((?:19|20)\d\d)[/-](\d\d?)[/-](\d\d?)[/_.-]\D/.exec(path) ??
    /\/((?:19|20)\d\d)\/(\d\d)\/(?:(\d\d)\/)?./.exec(path) ??
    [];
  // In `/2020/03/10-ways-to-nap` the last number is a word of the title.
  const isSlug = /\/\d{4}\/\d\d?\/\d\d?-/.test(path);
  const issued = parseDate(parts.slice(0, isSlug ? 2 : 3).join('-'));
  return issued?.['date-parts']?.[0]?.[1] ? issued : undefined;
}

interface Claims {
  /** From a tag or markup that says it is the date of publication. */
  published: Issued;
  /** From a tag that does not say what it is the date of. */
  unspecified: Issued;
}

export function chooseDate({ published, unspecified }: Claims, shown: ShownDate[], path: string): Issued {
  const printed = shown.filter(({ isUpdate }) => !isUpdate);
  const within = (period: Issued): Issued =>
    printed.find(({ issued }) => writeDate(issued).startsWith(writeDate(period)))?.issued;
  if (published) {
    const [first] = printed;
    if (within(published) || !first || !isWhole(published)) return within(published) ?? published;
    // A page that was moved to a new system is tagged with the day of the move, and still prints its own.
    const lead = timeOf(published) - timeOf(first.issued);
    return Math.abs(lead) <= DAY_MS || (lead > 0 && first.element.closest('time')) ? first.issued : published;
  }
  const addressed = dateInAddress(path);
  const agreed = addressed && (within(addressed) ?? (isWhole(addressed) ? addressed : undefined));
  return agreed ?? printed[0]?.issued ?? unspecified ?? shown[0]?.issued ?? addressed;
}
