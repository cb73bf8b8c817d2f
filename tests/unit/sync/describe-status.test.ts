import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeSync, howLongAgo, waitingBetween } from '@/lib/sync/describe-status';
import { wordsNotIn } from '@/lib/text/matching/word-difference';

const other = { id: 'computer_bbbbbbbbbbbb', name: 'desk (Edge)', hasAllOfOurs: true };
const status = { computerId: 'computer_aaaaaaaaaaaa', others: [other], hasUnsent: false };

test.each([
  [{}, 'well', 'In step with the folder'],
  [{ hasUnsent: true, problem: 'The disk is full.' }, 'troubled', 'Sync has stopped'],
  [{ others: [{ ...other, waiting: 'on-its-way' }] }, 'absent', 'Waiting for files to arrive'],
  [{ others: [{ ...other, waiting: 'damaged' }] }, 'troubled', 'Sync cannot read some files'],
  [{ others: [{ ...other, waiting: 'newer-version' }] }, 'troubled', 'Sync needs a newer ARGUS'],
  [{ removedBy: '' }, 'troubled', 'This computer was removed from sync'],
])('%j is told as %s: %s', (fields, tone, summary) => {
  expect(describeSync({ ...status, ...fields })).toMatchObject({ tone, summary });
});

test('another computer is not said to have what this one has not sent', () => {
  expect(waitingBetween(other, status)).toBe('Nothing is waiting.');
  expect(waitingBetween(other, { ...status, hasUnsent: true })).toContain('has not taken in');
});

test('a time is told by its age, and one from a fast clock as just now', () => {
  const time = '2026-05-01T12:00:00Z';
  const after = (minutes) => howLongAgo(time, Date.parse(time) + minutes * 60_000);
  expect([-90, 0.5, 1, 150, 4400].map(after)).toEqual([
    'just now',
    'just now',
    '1 minute ago',
    '2 hours ago',
    '3 days ago',
  ]);
});

test('two versions of a conflict are marked where they differ, down to a sign', () => {
  const marked = (text, against) => wordsNotIn(text, against).map(({ start, end }) => text.slice(start, end));
  expect(marked('It is far too small, I think!', 'It is small, I think.').map((words) => words.trim())).toEqual([
    'far too',
    '!',
  ]);
  expect(marked('样本太小', '样本太大')).toEqual(['小']);
  const text = fc.string({ unit: fc.constantFrom('nap', ' ', '\n', '.', '😴', '睡') });
  const isMarked = (one, two) => one === two || marked(one, two).length + marked(two, one).length > 0;
  fc.assert(fc.property(text, text, isMarked), { seed: 1 });
});
