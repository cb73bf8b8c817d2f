import { diffArrays } from 'diff';
import { fold, unfold } from '../fold';
import { wordsOf } from './words';

export interface Difference {
  kind: 'same' | 'removed' | 'added';
  text: string;
}

/** The cost of a difference grows with the square of its edits. Past this many, all of the text counts as replaced. */
const MAX_EDITS = 1000;

/** Each word as it is compared, and as it is written with the white space after it. */
function tokensOf(text: string): { key: string; written: string }[] {
  const folded = fold(text);
  const words = wordsOf(folded);
  const starts = words.map((word) => unfold(folded, word).start);
  return words.map((word, index) => ({ key: word.text, written: text.slice(starts[index], starts[index + 1]) }));
}

/** What became of a quote, word by word. White space and typography make no difference. */
export function wordDifference(before: string, after: string): Difference[] {
  const changes = diffArrays(tokensOf(before), tokensOf(after), {
    comparator: (one, other) => one.key === other.key,
    maxEditLength: MAX_EDITS,
  });
  return (
    changes?.map(({ added, removed, value }) => ({
      kind: added ? 'added' : removed ? 'removed' : 'same',
      text: value.map(({ written }) => written).join(''),
    })) ?? [
      { kind: 'removed', text: before },
      { kind: 'added', text: after },
    ]
  );
}
