// Finds whole dates in running text, as people write them in their languages. In "Posted on 1er févr. 2020 by Ann", the
// word between a day and a year begins the name of one month only, so the date is 2020-02-01.

import type { Csl } from '@/lib/model/source';
import { parseDate } from '@/lib/sources/dates';

/** These are spelled out because pages often declare the wrong language, and `Intl` takes long to load each one. */
const COMMON_MONTHS = [
  'january february march april may june july august september october november december',
  'januar februar märz april mai juni juli august september oktober november dezember',
  'jänner feber mrz',
  'janvier février mars avril mai juin juillet août septembre octobre novembre décembre',
  'enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre',
].map((names) => names.split(' '));

/** A class of all letters would take milliseconds to compile. These are Latin, Greek and Cyrillic. */
const LETTER = '[A-Za-zÀ-ԯ]';
const WORD = `${LETTER}{3,12}`;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th|ST|ND|RD|TH|er|º)?`;
const DATE = new RegExp(
  String.raw`(?<![\d./-])(?:${[
    String.raw`(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)`,
    String.raw`(\d\d?) ?([-/.]) ?(\d\d?) ?\5 ?(\d{4}|(?<=\d\d\.\d\d\.)\d\d(?!\.\d))`,
    String.raw`${DAY}[ ./-]{0,3}(?:de |of )?(${WORD})[ .,/-]{1,3}(?:del? )?(\d{4})`,
    String.raw`(?<!${LETTER})(${WORD})\.? ${DAY}[ .,]{1,3}(\d{4})`,
  ].join('|')})(?!\d)`,
  'g',
);

const monthsByLanguage = new Map<string, string[]>();

/** A month is asked for with its day, since Slavic languages then decline it. */
function monthsOf(language: string): string[] {
  const known = monthsByLanguage.get(language);
  if (known) return known;
  const format = new Intl.DateTimeFormat(language, { day: 'numeric', month: 'long', calendar: 'gregory' });
  const months = Array.from({ length: 12 }, (_, month) => format.formatToParts(new Date(2000, month, 15))).map(
    (parts) => parts.find(({ type }) => type === 'month')?.value.toLowerCase() ?? '',
  );
  monthsByLanguage.set(language, months);
  return months;
}

function monthNamed(word: string, language: string): number {
  const among = (lists: string[][]): number => {
    const months = new Set(
      lists.flatMap((names) => names.flatMap((name, index) => (name.startsWith(word) ? index + 1 : []))),
    );
    return months.size === 1 ? Math.min(...months) : 0;
  };
  const code = /^(?!en|de|fr|es)[a-z]{2,3}(?![a-z])/.exec(language)?.[0];
  return among(COMMON_MONTHS) || (code ? among([monthsOf(code)]) : 0);
}

/** Plain "en" is what a template says anywhere in the world, so it decides nothing. */
const writesDayFirst = (language: string): boolean =>
  /^(en[-_](gb|au|nz|ie|in)|de|fr|es(?![-_]us)|it|pt|nl|pl|ru|tr|el|da|nb|no|fi|cs|ro|id|vi)(?![a-z])/.test(language);

export interface WrittenDate {
  issued: NonNullable<Csl['issued']>;
  index: number;
}

/** Every date in a text whose day, month and year are certain. `language` is the tag that the page declares. */
export function writtenDates(text: string, language: string): WrittenDate[] {
  const tag = language.toLowerCase();
  const inDigits = ([, ...groups]: RegExpExecArray): string => {
    const [year, month, day, first, separator, second, last = '', ...named] = groups;
    if (year) return `${year}-${month}-${day}`;
    if (first) {
      const between = writesDayFirst(tag) && Number(second) <= 12 ? '.' : separator;
      return [first, second, last.length === 2 ? `${Number(last) < 70 ? 20 : 19}${last}` : last].join(between);
    }
    const [dayOf, name = '', yearOf] = named[0] ? named : [named[4], named[3], named[5]];
    return `${yearOf}-${monthNamed(name.toLowerCase(), tag)}-${dayOf}`;
  };
  return Array.from(text.matchAll(DATE)).flatMap((match) => {
    const issued = parseDate(inDigits(match));
    return issued?.['date-parts']?.[0]?.length === 3 ? { issued, index: match.index } : [];
  });
}
