// Whether what a quotation leaves out, or puts in brackets, is honest. Each function gives the fault, or nothing.
// From "naps did not help", “naps did … help” leaves out a negation, and from "a non-toxic dose", “toxic dose” cuts a
// word in two.
import type { Span } from '../fold';
import { areOpposites } from './negations';
import type { Departure } from './pattern';
import { partsWord, type Token, wordsIn } from './tokens';

const CUT = 'It cuts a word or a number in two.';
const LOST_NEGATION = 'It leaves out a negation.';
export const ADDED_NEGATION = 'It adds a negation.';
const CHANGED_NUMBER = 'It changes a number.';

const CLAUSE_END = /^[.,;:!?。、،؛؟।()]$/;
/** Words that a negation reaches across: "not a cure", "not very effective". */
const SLIGHT =
  /^(an?|the|any|be|been|very|so|as|always|yet|even|at|all|\p{L}{4,}ly|sehr|immer|très|toujours|de|est|muy|[有是会能太])$/u;
const AUXILIARY = /^(is|are|was|were|do|does|did|has|have|had|can|could|will|would|shall|should|may|might|must)$/;
const YEAR = /^(1[5-9]|20)\d\ds?$/;
/** A clause longer than this is not followed to its end. */
const CLAUSE_TOKENS = 60;

const countNegations = (tokens: Token[]): number => tokens.filter(({ negates }) => negates).length;
const numbersIn = (tokens: Token[]): string[] => tokens.flatMap(({ number }) => number ?? []);

/** The rest of the clause before (-1) or after (1) a cut, nearest first. */
export function restOfClause(source: Token[], cut: number, direction: 1 | -1): Token[] {
  const rest: Token[] = [];
  for (let index = direction > 0 ? cut : cut - 1; rest.length < CLAUSE_TOKENS; index += direction) {
    const token = source[index];
    if (!token || (CLAUSE_END.test(token.text) && !partsWord(source, index))) break;
    rest.push(token);
  }
  return rest;
}

function numberFault(
  { inserted, omits }: Departure,
  replaced: Token[],
  beside: (Token | undefined)[],
): string | undefined {
  const [given, taken] = [numbersIn(inserted), numbersIn(replaced)];
  if (given.join() === taken.join()) return undefined;
  // "One" is more often a pronoun.
  if (given.length === 0)
    return omits || replaced.every(({ number, key }) => !number || key === 'one') ? undefined : CHANGED_NUMBER;
  const isDate =
    taken.length === 0 && given.every((number) => YEAR.test(number)) && !beside.some((token) => token?.number);
  return isDate ? undefined : CHANGED_NUMBER;
}

function wordingFault({ inserted, stems, omits }: Departure, replaced: Token[]): string | undefined {
  const balance = countNegations(inserted) - countNegations(replaced);
  if (balance !== 0) return balance > 0 ? ADDED_NEGATION : LOST_NEGATION;
  const isNew = ({ key }: Token): boolean => omits || !replaced.some((word) => word.key === key);
  if (inserted.filter(isNew).some(({ key }) => replaced.some((word) => areOpposites(key, word.key)))) {
    return 'Its brackets turn a word into its opposite.';
  }
  const hasStems = stems.every((stem) => replaced.some(({ key }) => key.includes(stem)));
  return hasStems ? undefined : 'It changes a word outside its brackets.';
}

/** Brackets that hold a number or part of a word may begin or end inside one: "[twelve]%". */
const mayCut = ({ inserted, stems }: Departure): boolean => stems.length > 0 || numbersIn(inserted).length > 0;

/** "12% … in children", where the source has "12% in adults and 3% in children". */
function borrowsNumber(source: Token[], start: number, end: number): boolean {
  const [number, unit] = [source[start - 2], source[start - 1]];
  const isAlike = (token: Token, index: number): boolean =>
    !!token.number && source[start + index + 1]?.key === unit?.key;
  if (number?.number) return source.slice(start, end).some(isAlike);
  return !!unit?.number && end > start && !!source[end - 1]?.number;
}

/** Of a departure that stands for the source's tokens from `start` up to `end`. */
export function faultBetween(departure: Departure, source: Token[], start: number, end: number): string | undefined {
  const replaced = source.slice(start, end);
  // A raised mark is left out of a PDF's text, and a writer may type it in brackets.
  if (departure.mayBeMark && wordsIn(replaced).length === 0 && !partsWord(source, start)) return undefined;
  // A word in brackets answers for one word, and not for others that went missing beside it.
  const isOneWord = !departure.omits && departure.stems.length > 0 && wordsIn(departure.inserted).length === 1;
  return (
    wordingFault(departure, replaced) ??
    numberFault(departure, replaced, [source[start - 1], source[end]]) ??
    (isOneWord && wordsIn(replaced).filter(({ text }) => text.length > 1).length > 1
      ? 'It leaves out words without saying so.'
      : undefined) ??
    (!mayCut(departure) && (partsWord(source, start) || partsWord(source, end)) ? CUT : undefined) ??
    (departure.omits && borrowsNumber(source, start, end)
      ? 'Its ellipsis puts one number in the place of another.'
      : undefined)
  );
}

/** The nearest tokens, up to so many words, and on to the end of the last of them. */
function nearest(rest: Token[], words: number): Token[] {
  let seen = 0;
  const end = rest.findIndex((token, index) => {
    const previous = rest[index - 1];
    const isJoined =
      !!previous && (previous.start < token.start ? token : previous).touches && !(previous.isWord && token.isWord);
    return token.isWord && !isJoined && ++seen > words;
  });
  return (end < 0 ? rest : rest.slice(0, end)).toSorted((a, b) => a.start - b.start);
}

/** Nothing says how much of the source brackets at a quotation's edge stand for, so it is taken to be about as much. */
function bracketsAtEdge(
  departure: Departure,
  rest: Token[],
  inner: Token | undefined,
  slack: number,
): string | undefined {
  const length = Math.max(
    1,
    wordsIn(departure.inserted).filter((word, index) => index === 0 || !word.touches || word.text.length === 1).length,
  );
  const hasNumber = numbersIn(departure.inserted).length > 0;
  const reach = departure.stems.length > 0 ? length : length + slack;
  return (
    wordingFault(departure, nearest(rest, reach)) ??
    numberFault(departure, nearest(rest, hasNumber ? length : 1), [inner])
  );
}

/** Of the words before a place, nearest first. "Not only" denies nothing. */
export function negatesWhatFollows(before: Token[]): boolean {
  return !!before.find(({ key, negates }) => negates || /^(merely|simply)$/.test(key) || !SLIGHT.test(key))?.negates;
}

const ARTICLE = /^(an?|the|any|d(er|ie|as|en|em|es)|ein(e[mnrs]?)?|l[ae]?|les|une?|d[eu]|el|l[ao]s)$/;
/** In a source, a clause or a thing follows one of these, and not what is said of a thing. */
const BEFORE_THING =
  /^([.!?:;。"(]|that|whether|if|because|when|of|in|on|for|with|by|from|among|dass|ob|von|mit|que|dans)$/;
/** These deny that there is a thing, and not what a source says of it. */
const OF_THING = /^(no|without|kein\p{L}*|ohne|sans|aucune?|sin|sem|senza|zonder|geen|utan|u[dt]en|bez|без)$/u;

/**
 * Whether the draft's words before a quotation, nearest first, deny what the source says in its tokens. They do in
 * `they never “improved recall”`, and in `it is not a “cure”` if the source has "is a cure". In `the point is not the
 * “recall of adults”` and `not surprisingly “naps help”`, they deny something of the writer's own.
 */
export function addsNegation(lead: Token[], source: Token[], { start, end }: Span): boolean {
  const before = wordsIn(restOfClause(source, start, -1));
  if (!negatesWhatFollows(lead) || countNegations(before) > 0) return false;
  const at = lead.findIndex(({ negates }) => negates);
  const others = lead.slice(0, at + 2).filter(({ negates }) => !negates);
  if (others.length > at && others.every(({ key }, index) => key === before[index]?.key)) return true;
  const previous = source[start - 1]?.key ?? '.';
  // A "No" that opens a sentence takes the subject of the quoted clause for its own.
  if (lead.length === 1 && lead[0]?.text === 'No' && /^([.!?:]|that)$/.test(previous)) return end - start > 2;
  const isThing =
    BEFORE_THING.test(previous) ||
    [previous, source[start]?.key ?? '', ...lead.slice(0, at).map(({ key }) => key)].some((key) => ARTICLE.test(key));
  const isOfAdverb = at > 0 && at === lead.length - 1;
  return !isThing && !isOfAdverb && !OF_THING.test(lead[at]?.key ?? '');
}

/** `isNegated` where the draft's own words before the quotation supply the negation. */
export function faultAtStart(
  departure: Departure,
  source: Token[],
  start: number,
  isNegated: boolean,
): string | undefined {
  if (!mayCut(departure) && partsWord(source, start)) return CUT;
  const rest = restOfClause(source, start, -1);
  const words = wordsIn(rest);
  const fault = departure.replaces ? bracketsAtEdge(departure, rest, source[start], 2) : undefined;
  if (fault || isNegated || countNegations(departure.inserted) > 0) return fault;
  const before = words.slice(departure.stems.length > 0 ? wordsIn(departure.inserted).length : 0);
  return (departure.omits ? countNegations(before) > 0 : negatesWhatFollows(before)) ? LOST_NEGATION : undefined;
}

export function faultAtEnd(departure: Departure, source: Token[], end: number): string | undefined {
  if (!mayCut(departure) && partsWord(source, end)) return CUT;
  const rest = restOfClause(source, end, 1);
  if (departure.mayBeMark && rest.length === 0) return undefined;
  if (departure.omits && countNegations(rest) > countNegations(departure.inserted)) return LOST_NEGATION;
  if (departure.replaces) return bracketsAtEdge(departure, rest, source[end - 1], 0);
  // "It did| not work", "es wirkt| nicht", "効果はあり|ません".
  const [next, ...others] = wordsIn(rest);
  const isAfterVerb = AUXILIARY.test(source[end - 1]?.key ?? '');
  const isOfThisClause =
    isAfterVerb || /^(nicht|pas|niet)$/.test(next?.key ?? '') || others.every(({ touches }) => touches);
  return next?.negates && isOfThisClause ? LOST_NEGATION : undefined;
}
