import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeText } from '@/lib/text/merge-text';

test.each([
  ['apart', 'Naps help.', 'Short naps help.', 'Naps help. Ask Ruth.', 'Short naps help. Ask Ruth.'],
  ['both at the end', 'Check', 'Check the sample', 'Check again', 'Check the sample again'],
  ['of one word', 'Naps help.', 'Naps hurt.', 'Naps work.', 'Naps hurt work.'],
  ['alike', 'Naps help.', 'Naps help us.', 'Naps help us.', 'Naps help us.'],
  ['from nothing', '', 'One', 'Two', 'One Two'],
  [
    'a deletion and an addition',
    'One two three. Four.',
    'One three. Four.',
    'One two three. Four. Five.',
    'One three. Four. Five.',
  ],
  ['a clearing and an addition', 'One', 'One more', '', 'One more'],
  ['in Chinese', '午睡有益记忆', '短午睡有益记忆', '午睡有益记忆力', '短午睡有益记忆力'],
])('two edits are merged: %s', (_, base, stored, text, merged) => {
  expect(mergeText({ base, text }, stored)).toBe(merged);
});

test('every word that either edit added is kept, as a word', () => {
  const edits = fc.array(fc.record({ at: fc.nat(), remove: fc.nat(3), adds: fc.boolean() }), { maxLength: 5 });
  const apply = (words, steps, mark) =>
    steps.reduce(
      (edited, { at, remove, adds }, index) =>
        edited.toSpliced(at % (edited.length + 1), remove, ...(adds ? [`${mark}${index}`] : [])),
      words,
    );
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom('a', 'nap', 'helps'), { maxLength: 12 }),
      edits,
      edits,
      (words, first, second) => {
        const [stored, typed] = [apply(words, first, 'stored'), apply(words, second, 'typed')];
        const merged = mergeText({ base: words.join(' '), text: typed.join(' ') }, stored.join(' ')).split(/\s+/);
        expect(merged).toEqual(expect.arrayContaining([...stored, ...typed].filter((word) => /\d/.test(word))));
      },
    ),
    { seed: 14, numRuns: 3000 },
  );
});

test('a chapter that was edited at both ends is merged, and not doubled', () => {
  const base = Array.from({ length: 600 }, (_, index) => `Paragraph ${index}. ${'The same words. '.repeat(30)}`).join(
    '\n\n',
  );
  expect(mergeText({ base, text: `${base}The end.` }, `A start. ${base}`)).toBe(`A start. ${base}The end.`);
});

test.each([
  ['p = 0.5', 'p = 0.7', 'p = 1.5', 'p = 0.7 1.5'],
  ['by 3 points', 'by -3 points', 'by 4 points', 'by -3 4 points'],
  ['on 2020-01-05', 'on 2021-01-05', 'on 2020-01-06', 'on 2021-01-05 2020-01-06'],
])('two edits of the number in “%s” never make a third', (base, stored, text, merged) => {
  expect(mergeText({ base, text }, stored)).toBe(merged);
});
