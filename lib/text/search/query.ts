import { formsOf, rootOf } from './stem';
import { keysOf, tagWordOf, tagWordsOf } from './words';

/** How well a word answers to what was typed. */
export const Fit = { none: 0, start: 1, whole: 2 } as const;

export interface Term {
  key: string;
  /** Any word that fits begins with this, which is one character or more. */
  start: string;
  fit(word: string): number;
}

/** Terms that must stand side by side. A capture is found if it has every clause of the query. */
export type Clause = Term[];

/** Enough for a pasted paragraph, whose rest would narrow nothing further. */
export const MAX_QUERY_LENGTH = 1000;

export const exactly = (key: string): Term => ({
  key,
  start: key,
  fit: (word) => (word === key ? Fit.whole : Fit.none),
});

function loosely(key: string): Term {
  const isForm = formsOf(key);
  const fit: Term['fit'] = (word) => (isForm(word) ? Fit.whole : word.startsWith(key) ? Fit.start : Fit.none);
  return { key, start: rootOf(key), fit };
}

export function inAnyForm(key: string): Term {
  const isForm = formsOf(key);
  return { key, start: rootOf(key), fit: (word) => (isForm(word) ? Fit.whole : Fit.none) };
}

function clauseOf(text: string, last: (key: string) => Term): Clause {
  return keysOf(text).map((key, index, keys) => (index === keys.length - 1 ? last(key) : exactly(key)));
}

function tagClauseOf(name: string, isWhole: boolean): Clause {
  const key = tagWordOf(name);
  if (key === '#') return [];
  const fit: Term['fit'] = (word) =>
    word === key ? Fit.whole : !isWhole && word.startsWith(key) ? Fit.start : Fit.none;
  return [{ key, start: key, fit }];
}

/** The comma of `#2,4-D` is a part of the tag. */
const BETWEEN_CHUNKS = /[\s;，、；]|,(?!\d)|(?<![#＃]\S*\d),/;

/**
 * A bare word finds its forms and the words that begin with it. Words in quotation marks find just those words in
 * that order, and until the closing mark is typed the last may be unfinished. In the same way, `#sleep` finds the tags
 * that begin so, and `#"sleep loss"` just that tag.
 */
export function parseQuery(text: string): Clause[] {
  const parts = text.slice(0, MAX_QUERY_LENGTH).split(/["“”„«»「」『』＂]/);
  const bare = (chunk: string): Clause =>
    /^[#＃]/.test(chunk) ? tagClauseOf(chunk.replace(/^[#＃]+/, ''), false) : clauseOf(chunk, loosely);
  return parts
    .flatMap((part, index) => {
      if (index % 2 === 0) return part.split(BETWEEN_CHUNKS).map(bare);
      const isClosed = index < parts.length - 1;
      const isTag = /(^|\s)[#＃]$/.test(parts[index - 1] ?? '');
      return [isTag ? tagClauseOf(part, isClosed) : clauseOf(part, isClosed ? exactly : loosely)];
    })
    .filter((clause) => clause.length > 0);
}

/** Whether a clause asks for this tag by its sign. */
export const asksForTag = ([term]: Clause, tag: string): boolean => tagWordsOf(tag).some((word) => term?.fit(word));
