import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseByline } from '@/lib/sources/byline';
import { citeKeyStem } from '@/lib/sources/cite-key';
import { parseDate, writeDate } from '@/lib/sources/dates';
import { parseName, writeName } from '@/lib/sources/names';

test.each([
  ['By Ann Author, Bo Writer and Cy Scribe', ['Author, Ann', 'Writer, Bo', 'Scribe, Cy']],
  ['Ann Author, Bo Writer', ['Author, Ann', 'Writer, Bo']],
  ['Author, Ann', ['Author, Ann']],
  ['Author, A. B., Writer, C., & Scribe, D.', ['Author, A. B.', 'Writer, C.', 'Scribe, D.']],
  ['Author, Ann; Writer, Bo', ['Author, Ann', 'Writer, Bo']],
  ['Author AB, Writer C, et al.', ['Author, AB', 'Writer, C']],
  ['Ann van der Author', ['van der Author, Ann']],
  ['van der Author, Ann Marie', ['van der Author, Ann Marie']],
  ['Dr. Bo Writer Jr.', ['Writer, Bo, Jr.']],
  ['Ann Author, MD, MPH, and Bo Writer, PhD', ['Author, Ann', 'Writer, Bo']],
  ['Author, MD', ['Author, MD']],
  ['Author, Ann, 1950-2010; Writer, Bo, 1968-', ['Author, Ann', 'Writer, Bo']],
  ['Example Medical School', ['Example Medical School']],
  ['Press, Ann B.', ['Press, Ann B.']],
  ['Press, William Henry', ['Press, William Henry']],
  ['Ursula K. Le Guin', ['Le Guin, Ursula K.']],
  ['Ann Van Der Author', ['Van Der Author, Ann']],
  ['Van Author', ['Author, Van']],
  ['Food and Drug Administration', ['Food and Drug Administration']],
  ['Example, Inc.', ['Example, Inc.']],
  ['张三、李四', ['张三', '李四']],
  ['https://example.org/@author', []],
])('the byline "%s" is read', (byline, names) => {
  expect(parseByline(byline).map(writeName)).toEqual(names);
});

test.each([
  ['Press, William Henry', { family: 'Press', given: 'William Henry' }],
  ['College, Ann Marie B.', { family: 'College', given: 'Ann Marie B.' }],
  ['Ann B. Group', { family: 'Group', given: 'Ann B.' }],
  ['Press A.B.', { family: 'Press', given: 'A.B.' }],
  ['山田 太郎', { family: '山田', given: '太郎' }],
  ['山田\u3000はな', { family: '山田', given: 'はな' }],
  ['王 小明', { family: '王', given: '小明' }],
  ['김 민수', { family: '김', given: '민수' }],
  ['アン スミス', { family: 'スミス', given: 'アン' }],
  ...['Oxford University Press', 'University of California, Berkeley', 'Example, Inc.', 'Press TV', '山田太郎'].map(
    (literal) => [literal, { literal }],
  ),
])('the name "%s" is read, and reads the same once it is written', (written, name) => {
  expect(parseName(written)).toEqual(name);
  expect(parseName(writeName(name))).toEqual(name);
});

test('a name is shown for editing with its particle', () =>
  expect(writeName({ family: 'Author', given: 'Ann', 'non-dropping-particle': 'van' })).toBe('van Author, Ann'));

test('braces keep a name whole, also after it is edited again', () => {
  const name = parseName('{Open Example}');
  expect(name).toEqual({ literal: 'Open Example' });
  expect(parseName(writeName(name))).toEqual(name);
});

test.each([
  ['2020-03-09T23:30:00-08:00', '2020-03-09'],
  ['2020/3/9', '2020-03-09'],
  ['2020/03', '2020-03'],
  ['20200309', '2020-03-09'],
  ['D:20200309120000Z', '2020-03-09'],
  ['2020年3月9日', '2020-03-09'],
  ['March 9th, 2020', '2020-03-09'],
  ['Mon, 09 Mar 2020 10:15:00 +0100', '2020-03-09'],
  ['2020 Mar', '2020-03'],
  ['9.3.2020', '2020-03-09'],
  ['03/25/2020', '2020-03-25'],
  ['03/04/2020', '2020'],
  ['2020-02-30', '2020-02'],
  ['2019-2020', '2019'],
  ['0001-01-01', ''],
  ['1583712000', ''],
  ['1511120000000', ''],
  ['20200309120000', '2020-03-09'],
  ['D:202003', '2020-03'],
  ['yesterday', ''],
])('the date "%s" is "%s"', (written, date) => expect(writeDate(parseDate(written))).toBe(date));

test.each([
  [{ author: [{ family: 'van Müller' }], issued: parseDate('2020'), title: 'On the naps' }, 'vanmuller2020naps'],
  [{ title: '睡眠', URL: 'https://news.example.co.uk/1' }, 'example'],
  [{ author: [parseName('山田 太郎')], title: '睡眠の科学', issued: parseDate('2020') }, '山田2020'],
  [{ author: [parseName('김민수')], title: 'Naps' }, '김민수naps'],
  [{ author: [parseName('Анна Иванова')], issued: parseDate('2020') }, 'иванова2020'],
  [{ title: '睡眠の科学' }, '睡眠の科'],
  [{ title: 'Naps', issued: parseDate('2020') }, 'naps2020'],
  [{}, 'source'],
])('%j is cited as %s', (csl, key) => expect(citeKeyStem({ type: 'webpage', ...csl })).toBe(key));

test('any text gives a cite key that BibTeX and Pandoc accept', () => {
  const text = fc.string({ unit: 'grapheme' });
  const isValid = (byline, title, date) =>
    /^[\p{L}\p{M}\d]+$/u.test(
      citeKeyStem({ type: 'webpage', title, author: parseByline(byline), issued: parseDate(date) }),
    );
  fc.assert(fc.property(text, text, text, isValid), { seed: 1 });
});
