import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordDifference } from '@/lib/text/matching/word-difference';

const edits = (before, after) =>
  wordDifference(before, after).flatMap(({ kind, text }) => (kind === 'same' ? [] : `${kind} ${text.trim()}`));

test('a difference is in whole words, and typography is none', () => {
  expect(edits('It\'s "up" by 12.5% -- in all', 'It’s “up”  by 2.5%—in all')).toEqual(['removed 12.5%', 'added 2.5%']);
  expect(edits('睡眠は記憶を助ける', '睡眠は気分を助ける')).toEqual(['removed 記憶', 'added 気分']);
});

test('what is kept and what is added make up the new text', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', 'ﬁ', '…', ' ', '1', '-', '語', '😀'), maxLength: 30 });
  const property = fc.property(text, text, (before, after) => {
    const shown = wordDifference(before, after).filter(({ kind }) => kind !== 'removed');
    expect(shown.map((part) => part.text).join('')).toBe(after.trimStart());
  });
  fc.assert(property, { seed: 1 });
});
