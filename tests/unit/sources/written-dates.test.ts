import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writtenDates } from '@/lib/documents/web/page/metadata/written-dates';
import { writeDate } from '@/lib/sources/dates';

const read = (text, language) => writtenDates(text, language).map(({ issued }) => writeDate(issued));

test.each([
  ['Posted on 1er févr. 2020 by Ann', 'en', ['2020-02-01']],
  ['9. JÄNNER 2020, 10:15', '', ['2020-01-09']],
  ['09.03.20', 'de', ['2020-03-09']],
  ['03/04/2020', 'en-GB', ['2020-04-03']],
  ['03/04/2020', 'en', []],
  ['03/25/2020', 'de', ['2020-03-25']],
  ['2020年3月9日', 'zh', ['2020-03-09']],
  ['3 Marathons 2020', 'en', []],
  ['9 jui 2020', 'fr', []],
  ['30 February 2020', 'en', []],
  ['version 10.11.12.13', 'en', []],
  ['9 marca 2020', 'not a language', []],
])('"%s" on a page in "%s" gives %j', (text, language, dates) => {
  expect(read(text, language)).toEqual(dates);
});

test('any day is read as its language writes it', () => {
  const day = fc.date({ min: new Date('1995-01-01'), max: new Date('2040-01-01'), noInvalidDate: true });
  const language = fc.constantFrom(
    'en-US',
    'en-GB',
    'de',
    'fr',
    'es',
    'it',
    'pt',
    'nl',
    'pl',
    'cs',
    'sv',
    'fi',
    'ru',
    'tr',
  );
  const isRead = (date, tag) => {
    const written = date.toLocaleDateString(tag, { dateStyle: 'long', timeZone: 'UTC' });
    expect(read(written, tag)).toEqual([date.toISOString().slice(0, 10)]);
  };
  fc.assert(fc.property(day, language, isRead), { seed: 1, numRuns: 300 });
});
