// What became of a long text, by paragraph and then by word. Paragraphs that only one side has are set aside first, so
// the difference is sought among those that both have, which have seldom moved. Between two that stayed, each removed
// paragraph is paired with a nearby added one that shares most of its words. From "A | B | C" to "A | B′ | D | C", A
// and C are the same, B is edited word by word, and D is added.
import { diffArrays } from 'diff';
import { fold } from '../fold';
import { type Difference, wordDifference } from './word-difference';

/** Paragraphs that follow each other unchanged, or one paragraph that is added, removed or edited. */
export type TextChange =
  { kind: 'same'; paragraphs: string[] } | { kind: 'added' | 'removed' | 'edited'; parts: Difference[] };

/** Past so many moved paragraphs, the texts are compared as if none had stayed. */
const MAX_MOVES = 1000;
/** How many added paragraphs ahead a removed one may find what became of it. */
const REACH = 12;
const LEAST_SHARE = 0.4;
/** Characters that are compared word by word. After them, an edited paragraph is shown as removed and added. */
const MAX_COMPARED = 400_000;

interface Paragraph {
  text: string;
  /** White space and typography make no difference. */
  key: string;
  words?: Set<string>;
}

function paragraphsOf(text: string): Paragraph[] {
  const lines = text.split(/[\n\f]+/).map((line) => line.trim());
  return lines.map((line) => ({ text: line, key: fold(line).text })).filter(({ key }) => key);
}

/** Scripts that have no spaces go character by character. */
function wordSetOf(paragraph: Paragraph): Set<string> {
  paragraph.words ??= new Set(
    paragraph.text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{N}]+/gu),
  );
  return paragraph.words;
}

function shareOf(one: Paragraph, other: Paragraph): number {
  const [ours, theirs] = [wordSetOf(one), wordSetOf(other)];
  let shared = 0;
  for (const word of ours) if (theirs.has(word)) shared++;
  return (2 * shared) / (ours.size + theirs.size || 1);
}

/** The places, in each text, of the paragraphs that stayed. */
function stayed(before: Paragraph[], after: Paragraph[]): [number, number][] {
  const sharedWith = (ours: Paragraph[], theirs: Paragraph[]): { key: string; index: number }[] => {
    const keys = new Set(theirs.map(({ key }) => key));
    return ours.flatMap(({ key }, index) => (keys.has(key) ? { key, index } : []));
  };
  const [old, fresh] = [sharedWith(before, after), sharedWith(after, before)];
  const keysOf = (shared: { key: string }[]): string[] => shared.map(({ key }) => key);
  const pairs: [number, number][] = [];
  let [left, right] = [0, 0];
  for (const { added, removed, count } of diffArrays(keysOf(old), keysOf(fresh), { maxEditLength: MAX_MOVES }) ?? []) {
    if (added) right += count;
    else if (removed) left += count;
    else for (let step = 0; step < count; step++) pairs.push([old[left++]?.index ?? 0, fresh[right++]?.index ?? 0]);
  }
  return pairs;
}

export function textDifference(earlier: string, later: string): TextChange[] {
  const [before, after] = [paragraphsOf(earlier), paragraphsOf(later)];
  const changes: TextChange[] = [];
  let compared = 0;

  function keep({ text }: Paragraph): void {
    const last = changes.at(-1);
    if (last?.kind === 'same') last.paragraphs.push(text);
    else changes.push({ kind: 'same', paragraphs: [text] });
  }
  function list(kind: 'added' | 'removed', paragraphs: Paragraph[]): void {
    for (const { text } of paragraphs) changes.push({ kind, parts: [{ kind, text }] });
  }
  function replace(removed: Paragraph[], added: Paragraph[]): void {
    let next = 0;
    for (const old of removed) {
      const ahead = compared < MAX_COMPARED ? added.slice(next, next + REACH) : [];
      const shares = ahead.map((fresh) => shareOf(old, fresh));
      const best = shares.indexOf(Math.max(LEAST_SHARE, ...shares));
      const fresh = ahead[best];
      if (!fresh) {
        list('removed', [old]);
        continue;
      }
      list('added', ahead.slice(0, best));
      next += best + 1;
      compared += old.text.length + fresh.text.length;
      if (old.key === fresh.key) keep(fresh);
      else changes.push({ kind: 'edited', parts: wordDifference(old.text, fresh.text) });
    }
    list('added', added.slice(next));
  }

  let [left, right] = [0, 0];
  for (const [old, fresh] of stayed(before, after)) {
    replace(before.slice(left, old), after.slice(right, fresh));
    keep(after[fresh] as Paragraph);
    [left, right] = [old + 1, fresh + 1];
  }
  replace(before.slice(left), after.slice(right));
  return changes;
}
