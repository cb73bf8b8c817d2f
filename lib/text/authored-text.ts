// A three-way merge of typed text that needs no copy of the earlier text, so words that the user deleted are kept
// nowhere. Instead, each stretch knows the edit that wrote it. A stretch that only one side has is new if the other
// side never saw that edit, and was deleted there if it did.
//
// Edit 1 writes "Naps help a lot". Then edit 2 makes "Short naps help a lot", while edit 3 makes "Naps help". The second
// side has " a lot" of edit 1 no more, and never saw edit 2. So the result is "Short naps help".

import { diffArrays } from 'diff';
import { mergeTokensOf, needsSpaceBetween } from './merge-text';

/** `start` is where it stood in the text of its edit. A space that a merge put between two wordings has no edit. */
export interface WrittenStretch {
  text: string;
  edit?: string;
  start: number;
}

export interface AuthoredText {
  stretches: WrittenStretch[];
  hasSeen(edit: string): boolean;
}

/** Comparing is quadratic in this. Past it, all between the first and the last change counts as written anew. */
const MOST_CHANGED_WORDS = 1000;

export const joinStretches = (stretches: WrittenStretch[]): string => stretches.map(({ text }) => text).join('');

const partOf = ({ text, edit, start }: WrittenStretch, from: number, to?: number): WrittenStretch => ({
  text: text.slice(from, to),
  edit,
  start: start + from,
});

/** Reads stretches from the front, so many characters at a time. */
function readerOf(stretches: WrittenStretch[]): (length: number) => WrittenStretch[] {
  let [index, offset] = [0, 0];
  return (length) => {
    const read: WrittenStretch[] = [];
    for (let left = length, next = stretches[index]; left > 0 && next; next = stretches[index]) {
      const part = partOf(next, offset, offset + left);
      if (part.text) read.push(part);
      left -= part.text.length;
      offset += part.text.length;
      if (offset === next.text.length) [index, offset] = [index + 1, 0];
    }
    return read;
  };
}

/** How many tokens two lists begin with alike, and how many of the rest they end with. */
function sharedEnds(a: string[], b: string[]): [head: number, tail: number] {
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && a[head] === b[head]) head += 1;
  while (head + tail < shortest && a.at(-tail - 1) === b.at(-tail - 1)) tail += 1;
  return [head, tail];
}

/** The stretches of `text`, which an edit made of an earlier text. Words that it left alone keep their own edit. */
export function rewrite(earlier: WrittenStretch[], text: string, edit: string): WrittenStretch[] {
  const [old, fresh] = [mergeTokensOf(joinStretches(earlier)), mergeTokensOf(text)];
  const [head, tail] = sharedEnds(old, fresh);
  const [oldWords = [], freshWords = []] = [old, fresh].map((tokens) =>
    tokens.slice(head, tokens.length - tail).map((token) => token.trimStart()),
  );
  const middle = diffArrays(oldWords, freshWords, { maxEditLength: MOST_CHANGED_WORDS }) ?? [
    { count: oldWords.length, removed: true },
    { count: freshWords.length, added: true },
  ];

  const read = readerOf(earlier);
  const result: WrittenStretch[] = [];
  let [oldIndex, freshIndex, length] = [0, 0, 0];
  function append(stretch: WrittenStretch): void {
    const next = stretch.edit ? stretch : { text: stretch.text, edit, start: length };
    const last = result.at(-1);
    if (last && last.edit === next.edit && last.start + last.text.length === next.start) last.text += next.text;
    else if (next.text) result.push(next);
    length += next.text.length;
  }
  for (const run of [{ count: head }, ...middle, { count: tail }]) {
    const { count, added, removed } = { added: false, removed: false, ...run };
    for (let done = 0; done < count; done += 1) {
      const [was, is] = [(!added && old[oldIndex++]) || '', (!removed && fresh[freshIndex++]) || ''];
      // A word is the same word with another space before it.
      const kept = was === is ? is.length : added || removed ? 0 : is.trimStart().length;
      read(was.length - kept);
      append({ text: is.slice(0, is.length - kept), start: 0 });
      for (const stretch of read(kept)) append(stretch);
    }
  }
  return result;
}

/** Cuts both sides wherever either has a border, so that a stretch is on the other side whole or not at all. */
function cutAlike(sides: WrittenStretch[][]): WrittenStretch[][] {
  const found = new Map<string | undefined, Set<number>>();
  for (const { text, edit, start } of sides.flat())
    found.set(edit, (found.get(edit) ?? new Set<number>()).add(start).add(start + text.length));
  const nextBorder = new Map<string, number | undefined>();
  for (const [edit, borders] of found) {
    const sorted = [...borders].sort((a, b) => a - b);
    for (const [index, border] of sorted.entries()) nextBorder.set(`${edit} ${border}`, sorted[index + 1]);
  }
  return sides.map((side) =>
    side.flatMap((stretch) => {
      const parts: WrittenStretch[] = [];
      for (let rest = stretch; rest.text; ) {
        const length = (nextBorder.get(idOf(rest)) ?? Infinity) - rest.start;
        parts.push(partOf(rest, 0, length));
        rest = partOf(rest, length);
      }
      return parts;
    }),
  );
}

const idOf = ({ edit, start }: WrittenStretch): string => `${edit} ${start}`;

/** Two wordings of one place, with what they begin and end with only once. */
function sideBySide(first: WrittenStretch[], second: WrittenStretch[]): WrittenStretch[] {
  const [a, b] = [mergeTokensOf(joinStretches(first)), mergeTokensOf(joinStretches(second))];
  const [head, tail] = sharedEnds(a, b);
  const before = readerOf(first)(a.slice(0, a.length - tail).join('').length);
  const readSecond = readerOf(second);
  readSecond(b.slice(0, head).join('').length);
  const after = readSecond(Infinity);
  const hasTwo = head + tail < Math.min(a.length, b.length);
  const space =
    hasTwo && needsSpaceBetween(joinStretches(before), joinStretches(after)) ? [{ text: ' ', start: 0 }] : [];
  return [...before, ...space, ...after];
}

/** A word that was the first on its side has no space before it, and must not run into another. */
function keptApart(stretches: WrittenStretch[]): WrittenStretch[] {
  return stretches.flatMap((stretch, index) => {
    const last = stretches[index - 1];
    const isRunOn = last && last.edit === stretch.edit && last.start + last.text.length === stretch.start;
    const edges = (last?.text.slice(-1) ?? ' ') + stretch.text.slice(0, 1);
    return !isRunOn && /^\S\S$/.test(edges) && mergeTokensOf(edges).length === 1
      ? [{ text: ' ', start: 0 }, stretch]
      : stretch;
  });
}

/** It clashes where both sides changed one place. Both wordings then stand there, the older first, or else ours alone. */
export function blend(
  ours: AuthoredText,
  theirs: AuthoredText,
  { takesOurs = false } = {},
): AuthoredText & { clashes: boolean } {
  const [a = [], b = []] = cutAlike([ours.stretches, theirs.stretches]);
  const placesInB = new Map(b.flatMap((stretch, index) => (stretch.edit ? [[idOf(stretch), index]] : [])));
  const shared = new Set(a.map(idOf).filter((id) => placesInB.has(id)));
  const isShared = (stretch: WrittenStretch): boolean => shared.has(idOf(stretch));
  const parts: WrittenStretch[][] = [];
  let clashes = false;

  function between(ownA: WrittenStretch[], ownB: WrittenStretch[]): WrittenStretch[] {
    const written = (own: WrittenStretch[], other: AuthoredText): WrittenStretch[] =>
      own.filter((stretch) => !isShared(stretch) && !(stretch.edit && other.hasSeen(stretch.edit)));
    const [newA, newB] = [written(ownA, theirs), written(ownB, ours)];
    const [textA, textB] = [joinStretches(ownA), joinStretches(ownB)];
    const hasWords = (stretches: WrittenStretch[]): boolean => joinStretches(stretches).trim() !== '';
    const isAFirst =
      idOf(newA[0] ?? ownA[0] ?? { text: '', start: 0 }) < idOf(newB[0] ?? ownB[0] ?? { text: '', start: 0 });
    if (textA === textB) return isAFirst || ownA.some(isShared) ? ownA : ownB;
    // Each side has deleted just what the other has kept, and neither meant to keep nothing.
    const keptOthers =
      !hasWords([...newA, ...newB]) && hasWords(ownA.filter((each) => !isShared(each))) && hasWords(ownB);
    if (keptOthers || (hasWords(newA) && hasWords(newB))) {
      clashes = true;
      if (takesOurs) return ownA;
      return isAFirst ? sideBySide(ownA, ownB) : sideBySide(ownB, ownA);
    }
    const isB = hasWords(newB) || newA.length === 0;
    const [own, fresh] = isB ? [ownB, new Set(newB)] : [ownA, new Set(newA)];
    const moved = isB ? ownA.filter(isShared) : [];
    const left = own.filter((stretch) => isShared(stretch) || fresh.has(stretch));
    // New words among words that the other side deleted would make no sense alone.
    const isTorn = hasWords([...fresh]) && hasWords(own.filter((stretch) => !isShared(stretch) && !fresh.has(stretch)));
    clashes ||= isTorn;
    return isTorn && takesOurs ? ownA : [...moved, ...(isTorn ? own : left)];
  }

  let [fromA, fromB] = [0, 0];
  const close = (toA: number, toB: number): void => {
    parts.push(
      between(
        a.slice(fromA, toA),
        b.slice(fromB, toB).filter((stretch) => !isShared(stretch)),
      ),
      a.slice(toA, toA + 1),
    );
    [fromA, fromB] = [toA + 1, toB + 1];
  };
  // Two merges can have put the same stretches in another order. Those then keep the place that they have on our side.
  for (const [index, stretch] of a.entries()) {
    const place = placesInB.get(idOf(stretch)) ?? -1;
    if (place >= fromB) close(index, place);
  }
  close(a.length, b.length);
  return { stretches: keptApart(parts.flat()), hasSeen: (edit) => ours.hasSeen(edit) || theirs.hasSeen(edit), clashes };
}
