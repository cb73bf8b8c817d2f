// Merges two edits of one text, word by word, and drops nothing that either added.
//
// From "Naps help.", one window makes "Short naps help." and another "Naps help. Ask Ruth.". The edits touch different
// words, so the result is "Short naps help. Ask Ruth.". Where they touch the same words, both wordings stand side by
// side for the user to choose from: "Naps hurt." and "Naps work." give "Naps hurt work.".

import { diff3Merge } from 'node-diff3';

/** A word, a whole number or a sign, with the space before it. Chinese and Japanese have no spaces, so each character counts alone. */
const TOKEN =
  /\s*(?:[-−+]?[.,]?\p{N}+(?:[-–.,:/]\p{N}+)*\p{Ll}*|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+|\S)|\s+/gu;

/** Comparing is quadratic at worst, and holds the library's lock. Longer stretches are compared line by line. */
const MAX_TOKENS = 2000;

/** The text that an edit began from, and what the user made of it. */
export interface TextEdit {
  base: string;
  text: string;
}

type Versions = [stored: string[], base: string[], typed: string[]];

export const mergeTokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

export const needsSpaceBetween = (first: string, second: string): boolean =>
  /\S$/.test(first.slice(-1)) && /^\S/.test(second);

const sideBySide = (first: string, second: string): string =>
  first + (needsSpaceBetween(first, second) ? ' ' : '') + second;

/** The parts that all three versions begin and end with need no comparing. */
function withoutSharedEnds(versions: Versions): { start: string; middles: Versions; end: string } {
  const [first] = versions;
  const shortest = Math.min(...versions.map(({ length }) => length));
  const isShared = (index: number): boolean => versions.every((parts) => parts.at(index) === first.at(index));
  let [head, tail] = [0, 0];
  while (head < shortest && isShared(head)) head += 1;
  while (head + tail < shortest && isShared(-tail - 1)) tail += 1;
  return {
    start: first.slice(0, head).join(''),
    middles: versions.map((parts) => parts.slice(head, parts.length - tail)) as Versions,
    end: first.slice(first.length - tail).join(''),
  };
}

function mergeBy(patterns: RegExp[], stored: string, base: string, typed: string): string {
  const [pattern, ...coarser] = patterns;
  if (!pattern) return `${stored}\n\n${typed}`;
  const split = (text: string): string[] => text.match(pattern) ?? [];
  const { start, middles, end } = withoutSharedEnds([split(stored), split(base), split(typed)]);
  if (middles.some(({ length }) => length > MAX_TOKENS)) {
    const [first = '', second = '', third = ''] = middles.map((parts) => parts.join(''));
    return start + mergeBy(coarser, first, second, third) + end;
  }
  const regions = diff3Merge(...middles).map(({ ok, conflict }) =>
    conflict ? sideBySide(conflict.a.join(''), conflict.b.join('')) : ok.join(''),
  );
  return start + regions.join('') + end;
}

/** What to store for an edit, given the text that is stored by now. */
export function mergeText({ base, text }: TextEdit, stored: string): string {
  if (stored === base || stored === text) return text;
  return text === base ? stored : mergeBy([TOKEN, /\n*[^\n]+|\n+/g], stored, base, text);
}

/** The stretch of `fuller` that differs from `text`, if it has any word that `text` lacks. */
export function wordsMissingFrom(text: string, fuller: string): string {
  const [own, other] = [mergeTokensOf(text), mergeTokensOf(fuller)];
  const counts = new Map<string, number>();
  for (const word of own.map((token) => token.trim())) counts.set(word, (counts.get(word) ?? 0) + 1);
  const lacksAny = other.some((token) => {
    const left = counts.get(token.trim()) ?? 0;
    counts.set(token.trim(), left - 1);
    return left <= 0 && token.trim() !== '';
  });
  return lacksAny ? withoutSharedEnds([other, own, own]).middles[0].join('').trim() : '';
}
