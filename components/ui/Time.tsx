import type { JSX } from 'preact';

const HOUR = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const DAY = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
const YEAR = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const WHOLE = new Intl.DateTimeFormat(undefined, { dateStyle: 'full', timeStyle: 'short' });

/** As short as its age allows. */
export function Time({ time }: { time: string }): JSX.Element {
  const [date, today] = [new Date(time), new Date()];
  const isThisYear = date.getFullYear() === today.getFullYear();
  const format = date.toDateString() === today.toDateString() ? HOUR : isThisYear ? DAY : YEAR;
  return (
    <time dateTime={time} title={WHOLE.format(date)}>
      {format.format(date)}
    </time>
  );
}
