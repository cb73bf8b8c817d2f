import { parseDate } from '@/lib/sources/dates';

export type DayOrder = 'day first' | 'month first';

const NUMERIC_DATE = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b/;
const CLOCK = /(?<!\d)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s?([ap]m)?\s?(?:UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?/i;
/** A spreadsheet's own number for a day between 1982 and 2064. */
const SERIAL_DAY = /^[345]\d{4}([.,]\d+)?$/;
const SERIAL_DAY_OF_1970 = 25_569;

/** How a column writes dates such as 03/04/2020, where one of its dates gives that away. */
export function dayOrderOf(dates: string[]): DayOrder | undefined {
  for (const date of dates) {
    const [, first, , second] = NUMERIC_DATE.exec(date) ?? [];
    if (Number(first) > 12) return 'day first';
    if (Number(second) > 12) return 'month first';
  }
  return undefined;
}

function spellOut(date: string, order?: DayOrder): string {
  return date.replace(NUMERIC_DATE, (_, first, separator, second, digits) => {
    const year = digits.length === 2 ? `20${digits}` : digits;
    if (!order) return [first, second, year].join(separator);
    return order === 'day first' ? `${year}-${second}-${first}` : `${year}-${first}-${second}`;
  });
}

/** A time as rows store it, or nothing where its day is not certain. Without a zone it counts as UTC. */
export function readTime(written: string, order?: DayOrder): string | undefined {
  if (SERIAL_DAY.test(written)) {
    const seconds = (Number(written.replace(',', '.')) - SERIAL_DAY_OF_1970) * 86_400;
    return new Date(Math.round(seconds) * 1000).toISOString();
  }
  const date = spellOut(written.slice(0, 100).replace(CLOCK, ' '), order);
  const [year = 0, month = 0, day] = parseDate(date)?.['date-parts']?.[0] ?? [];
  if (!day) return undefined;
  const [, hours = 0, minutes = 0, seconds = '0', half, sign, zoneHours = 0, zoneMinutes = 0] =
    CLOCK.exec(written.slice(0, 100)) ?? [];
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hours);
  const zone = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  const milliseconds = Math.round(Number(seconds.replace(',', '.')) * 1000);
  return new Date(Date.UTC(year, month - 1, day, hour, Number(minutes) - zone, 0, milliseconds)).toISOString();
}
