import { diffArrays } from 'diff';
import { fold, type Span, unfold } from '../fold';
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

/** A word, or any other single character. Scripts that have no spaces go character by character. */
const TOKEN = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+|./gsu;

/** The stretches of a text that another lacks, for showing the two side by side. Here every sign counts. */
export function wordsNotIn(text: string, other: string): Span[] {
  const changes = diffArrays<string>(other.match(TOKEN) ?? [], text.match(TOKEN) ?? [], { maxEditLength: MAX_EDITS });
  if (!changes) return [{ start: 0, end: text.length }];
  const spans: Span[] = [];
  let start = 0;
  for (const { added, value } of changes.filter(({ removed }) => !removed)) {
    const end = start + value.join('').length;
    const last = spans.at(-1);
    if (added && last && !text.slice(last.end, start).trim()) last.end = end;
    else if (added) spans.push({ start, end });
    start = end;
  }
  return spans;
}
