import { expect, test } from 'vitest';
import { blocksOf } from '@/lib/text/quotations/blocks';
import { findQuotations } from '@/lib/text/quotations/find-quotations';

const quotationsOf = (draft) =>
  blocksOf(draft).flatMap((block, index, blocks) => findQuotations(block, blocks[index + 1]));
const texts = (draft) => quotationsOf(draft).flatMap(({ text, isDoubtful }) => (isDoubtful ? [] : text));

test.each([
  [
    '"one" and “two”, „drei“ und »vier«, « cinq » et «six», ”sju” och ‚acht‘',
    ['one', 'two', 'drei', 'vier', 'cinq', 'six', 'sju', 'acht'],
  ],
  ['彼は「昼寝は『良い』」と言った。他说“午睡好”和"很好"。', ['昼寝は『良い』', '午睡好', '很好']],
  ["It's the dogs' day, in the '90s, rock 'n' roll, l'homme, ’tis so", []],
  [
    "She said 'it isn't so' and ‘it’s the students’ scores that rose’.",
    ["it isn't so", 'it’s the students’ scores that rose'],
  ],
  ["'naps' help the students' scores", ['naps']],
  ['"He said "no" twice" and "so on"', ['He said "no" twice', 'so on']],
  ['A 5" nail, and "a 6" nail was used" there', ['a 6" nail was used']],
  ['An "unclosed one. Then "a whole one" follows.\n\nAnd "another".', ['a whole one', 'another']],
  ['“First paragraph.\n\n“Second paragraph.”', ['First paragraph.', 'Second paragraph.']],
  ['"one"—"two"/"three" (“four”) *"five"* \\"six\\"', ['one', 'two', 'three', 'four', 'five', 'six']],
  ["``TeX marks'' and ``more''", ['TeX marks', 'more']],
  ['`"code"` [a](https://x.example "title") <a href="x">b</a> <!-- "note" --> "real"', ['real']],
  ['---\ntitle: "Front"\n---\n```js\n"code"\n```\n\n    say("code");\n\n"real"', ['real']],
  ['<blockquote>\n<p>In HTML.</p>\n</blockquote>', ['In HTML.']],
  ['```\nA stray fence hides "nothing"', ['nothing']],
  ['> One\n> two.\n>\n> Three. [@key, p. 3]\n\n> Four (Author, 2020, p. 1).', ['One\ntwo.\n\nThree.', 'Four']],
  ['> One.\n> — Author, *Title*\n> Two. — [Title](https://x.example)\n\n> Three.[^1]', ['One.', 'Two.', 'Three.']],
  ['> "One two three four," she said.\n\n> [!NOTE]\n> Mind "this".', ['One two three four,', 'this']],
  ['- > In a list\n  that runs on.\nMy own words.', ['In a list\n  that runs on.']],
])('finds the quotations of %j', (draft, expected) => {
  expect(texts(draft)).toEqual(expected);
});

test.each(['\n', '\r\n', '\r'])('counts lines from 1 with %j, after a byte order mark', (end) => {
  const draft = ['\ufeff> one', '', '```', 'x', '```', 'Some "two', 'lines" and', '"three"', '', '> four'].join(end);
  expect(quotationsOf(draft).map(({ line }) => line)).toEqual([1, 6, 8, 10]);
});
