import { fold, type Span, unfold } from '../fold';
import { isSpacedAlike, wholeWords } from './words';

/** Gives each place at which a text has some words, whole. Typography and white space may differ, and nothing else. */
export function exactWordsIn(text: string): (words: string) => Generator<Span> {
  const folded = fold(text);
  return function* (words) {
    const sought = fold(words);
    const next = (after: number): number => (sought.text ? folded.text.indexOf(sought.text, after + 1) : -1);
    for (let start = next(-1); start >= 0; start = next(start)) {
      const span = { start, end: start + sought.text.length };
      const whole = wholeWords(folded, span);
      if (whole.start === span.start && whole.end === span.end && isSpacedAlike(sought, folded, start))
        yield unfold(folded, span);
    }
  };
}
