import { expect, test } from 'vitest';
import { textDifference } from '@/lib/text/matching/text-difference';

const outline = (before, after) =>
  textDifference(before, after).map(({ kind, paragraphs, parts }) =>
    kind === 'same' ? paragraphs.length : parts.map((part) => `${part.kind[0]}:${part.text.trim()}`).join(' '),
  );

/** The words that one side of a difference shows. */
const sideOf = (changes, lacking) =>
  changes
    .flatMap(
      ({ paragraphs, parts }) => paragraphs ?? parts.filter(({ kind }) => kind !== lacking).map(({ text }) => text),
    )
    .join(' ')
    .match(/\S+/g);

function seeded(seed) {
  return (below) => (seed = (seed * 48271) % 2147483647) % below;
}
const paragraphOf = (random) => Array.from({ length: 1 + random(30) }, () => `w${random(300)}`).join(' ');

test('an edited paragraph is shown word by word, among added and removed ones', () => {
  expect(
    outline(
      'Title\n\nGone for good.\n\nNaps help 12% of us.\n\nEnd',
      'Title\n\nA new start.\n\nNaps help 2% of us.\n\nEnd',
    ),
  ).toEqual([
    1,
    'r:Gone for good.',
    'a:A new start.',
    expect.stringMatching(/^s:Naps help r:12%? a:2%? s:%? ?of us\.$/),
    1,
  ]);
});

test('typography and white space are no change, and a script without spaces is compared by character', () => {
  expect(outline('It’s “ﬁne”.\n\n\nYes', 'It\'s  "fine".\fYes ')).toEqual([2]);
  expect(textDifference('午睡改善了记忆。', '午睡改善了情绪。')).toMatchObject([{ kind: 'edited' }]);
});

test('both texts can be read back from their difference, whatever the edits', () => {
  for (let seed = 1; seed <= 200; seed++) {
    const random = seeded(seed);
    const before = Array.from({ length: 1 + random(25) }, () => paragraphOf(random));
    const after = [...before];
    for (let edits = random(8); edits > 0; edits--) {
      const at = random(after.length);
      const made = [[], [after[at], paragraphOf(random)], [`${after[at]} more`], [before[random(before.length)]]];
      after.splice(at, 1, ...made[after.length > 1 ? random(4) : 1]);
    }
    const changes = textDifference(before.join('\n\n'), after.join('\n\n'));
    expect(sideOf(changes, 'added')).toEqual(before.join(' ').split(' '));
    expect(sideOf(changes, 'removed')).toEqual(after.join(' ').split(' '));
  }
});

test('a book that is shuffled or rewritten throughout is still shown whole, and one edit in it alone', () => {
  const random = seeded(7);
  const book = Array.from({ length: 10_000 }, (_, place) => `p${place} ${paragraphOf(random)}`);
  for (const other of [book.toReversed(), book.map((text) => `${text} more`)]) {
    const changes = textDifference(book.join('\n'), other.join('\n'));
    expect(sideOf(changes, 'removed').join(' ')).toBe(other.join(' '));
  }
  expect(outline(book.join('\n'), book.toSpliced(4000, 0, 'New').join('\n'))).toEqual([4000, 'a:New', 6000]);
});
