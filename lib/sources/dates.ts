import type { Csl } from '@/lib/model/source';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

function partsOf(text: string): (string | number | undefined)[] {
  const isUnixTime = /^\d{10}(\d{3})?$/.test(text);
  if (isUnixTime) return [];

  const yearFirst =
    /^(?:D:)?(\d{4})(\d\d)(\d\d)?/.exec(text) ?? /^(\d{4}) ?[-/.年] ?(\d\d?)(?!\d)(?: ?[-/.月] ?(\d\d?))?/.exec(text);
  if (yearFirst) return yearFirst.slice(1);

  const [, first, separator, second, year] = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})/.exec(text) ?? [];
  if (year) {
    if (separator === '.' || Number(first) > 12 || first === second) return [year, second, first];
    // 03/04/2020 is March or April, depending on who wrote it.
    return Number(second) > 12 ? [year, first, second] : [year];
  }

  const words = text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  const month = words.map((word) => MONTHS.indexOf(word.slice(0, 3)) + 1).find(Boolean);
  return [/\b\d{4}\b/.exec(text)?.[0], month, /(?<![\d:+-])(\d\d?)(?![\d:])/.exec(text)?.[1]];
}

/** As much of a date as is certain, and on the day that is written, whatever the time zone. */
export function parseDate(written: string): Csl['issued'] {
  const [year = 0, month = 0, day = 0] = partsOf(written.trim().slice(0, 100)).map((part) => Number(part ?? 0));
  if (year < 1000 || year > 2200) return undefined;
  if (month < 1 || month > 12) return { 'date-parts': [[year]] };
  const exists = new Date(Date.UTC(year, month - 1, day)).getUTCDate() === day;
  return { 'date-parts': [exists ? [year, month, day] : [year, month]] };
}

/** "2020", "2020-03" or "2020-03-09". No schema checks a record's other dates than `issued`, so only numbers count. */
export function writeDate(date: Csl['issued']): string {
  const parts = [date?.['date-parts']?.[0]]
    .flat()
    .filter((part) => typeof part !== 'object' && /^-?\d+$/.test(String(part)));
  return parts.map((part) => String(part).padStart(2, '0')).join('-');
}

export const yearOf = (csl: Csl): number | undefined => csl.issued?.['date-parts']?.[0]?.[0];
