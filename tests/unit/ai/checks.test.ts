import fc from 'fast-check';
import { expect, test } from 'vitest';
import { noteTextOf } from '@/lib/ask/answer-note';
import { readAnswer } from '@/lib/ask/read-answer';
import { findQuotation } from '@/lib/text/quotations/judge';

const excerpts = [
  {
    label: 'On naps',
    text: 'Naps didn’t harm mood — the eﬀect was insignificant in 25.5% of\nadults, who did not sleep well.',
  },
  { label: 'On rest', text: 'Rest helps recall [12] in children. 午睡提高了记忆力。' },
  { label: 'Summary', text: 'Naps are a miracle.', modelWritten: true },
];
const read = (text) => readAnswer(text, { excerpts, question: 'What of melatonin dosage?' }).checks;
const verdicts = (text) => read(text).flatMap(({ is, fault }) => (is === 'quotation' ? (fault ?? 'exact') : []));

test.each([
  [`"naps didn't harm mood -- the effect was insignificant," it says [1].`, 'exact'],
  ['It says “25.5% of **adults**” [2, 1].', 'exact'],
  ['„the effect … in 25.5% of adults“ [1]', 'exact'],
  ['«Rest helps recall [12] in children» [2]', 'exact'],
  ['「提高了记忆」[2]', 'exact'],
  ['> Rest helps recall [2]', 'exact'],
  ["The author's 'did not sleep well' [1] isn't odd.", 'exact'],
  ['> Rest harms recall [2]', 'unfound'],
  ['- “significant in 25.5%” [1]', 'unfound'],
  ['“5% of adults” [1]', 'unfound'],
  ['“insignificant in 25” [1]', 'unfound'],
  ['“who did … sleep well” [1]', 'unfound'],
  ['“Naps did” [1]', 'unfound'],
  ['“adults … the effect” [1]', 'unfound'],
  ['It says “naps cure colds', 'unfound'],
  ['| a |\n|---|\n| ‘naps cure colds’ |', 'unfound'],
  ['“melatonin dosage” [1]', 'unfound'],
  ['“Rest helps recall” [1]. Others agree [2].', 'misattributed'],
  ['“Naps are a miracle” [3]', 'model-written'],
])('%s is %s', (text, verdict) => {
  expect(verdicts(text)).toEqual([verdict]);
});

test('words of the question, titles, inches and code are no quotation or citation', () => {
  expect(read('Nothing on “melatonin dosage” in “On naps”, nor on a 5" pillow or `list[7]`.')).toEqual([]);
});

test('a note names what it cites, and keeps what failed', () => {
  expect(noteTextOf({ text: '“Naps cure” [1-2][0][4]', excerpts }).split('\n').slice(2)).toEqual([
    '[1] On naps',
    '[2] On rest',
    '',
    'Failed the check: “Naps cure” is not in the sources.',
    'Failed the check: [0] is no source that was sent.',
    'Failed the check: [4] is no source that was sent.',
  ]);
});

test('any run of a source’s words is found, and none with a word changed', () => {
  const words = fc.array(fc.stringMatching(/^[a-y]{1,8}$/), { minLength: 3, maxLength: 30 });
  const property = fc.property(words, fc.nat(), (all, pick) => {
    const run = all.slice(pick % all.length);
    expect(findQuotation(run.join('\n'), all.join(' '))).toBeDefined();
    expect(findQuotation(run.with(pick % run.length, 'z').join(' '), all.join(' '))).toBeUndefined();
  });
  fc.assert(property, { seed: 6 });
});

test('no Markdown makes the reader throw', () => {
  const bits = fc.constantFrom(...'“”"\'[]()!*_`>#|-\n 1a<&'.split(''), '[1]', '...', '- [ ] ', 'http://a.example');
  fc.assert(
    fc.property(fc.array(bits, { maxLength: 60, size: 'max' }), (all) => Array.isArray(read(all.join('')))),
    { seed: 6, numRuns: 500 },
  );
});

test('a quotation is found across a file’s markup, and across a page break that parted two excerpts', () => {
  const passage = (label, text) => ({ from: 'passages', label, text });
  const sent = [
    passage('Notes', 'Short naps **greatly** helped [tired adults](https://example.org)[^1] at work.'),
    passage('On naps, p. 4', 'lasted for a week. Mood rose.'),
    passage('On naps, p. 3', 'Naps help. The effect'),
    passage('On naps, p. 7', 'vanished at once.'),
  ];
  const faultOf = (text) => readAnswer(text, { excerpts: sent }).checks.find(({ is }) => is === 'quotation').fault;
  expect(faultOf('“naps greatly helped tired adults at work” [1]')).toBeUndefined();
  expect(faultOf('“The effect lasted for a week” [3]')).toBeUndefined();
  expect(faultOf('“The effect vanished at once” [3]')).toBe('unfound');
});
