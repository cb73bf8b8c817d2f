// Reads a quotation as runs of words that must be in the source, and the ellipses and brackets between them, which say
// that something differs. “naps … improv[ing] recall” has the runs "naps" and "recall", and between them one departure
// that omits, inserts "improving", and needs the stem "improv".
import { SPACED_LETTER, type Token, tokensOf } from './tokens';

/** Where a quotation says that it departs from its source. */
export interface Departure {
  /** It has an ellipsis. */
  omits: boolean;
  /** It has brackets, which may be empty. */
  replaces: boolean;
  /** The words in brackets, each with the letters that it is joined to. */
  inserted: Token[];
  /** Those letters, which the source must have: the "improv" of "improv[ing]". */
  stems: string[];
  /** It is only numbers in brackets that stand where a citation would, as in "as before [12], naps". */
  mayBeMark?: boolean;
}

/** Runs of words that must stand in the source as they are. `departures[n]` comes before `runs[n]`, and one comes last. */
export interface Pattern {
  runs: Token[][];
  departures: Departure[];
}

const DOTS = String.raw`(?:…+|⋯+|\.(?:\s?\.){2,})`;
const BRACKETS = String.raw`(?:\[[^\[\]]{0,200}\]|［[^［］]{0,200}］|〔[^〔〕]{0,200}〕)`;
const DEPARTURE = new RegExp(
  String.raw`(?<dots>[[(（]\s?${DOTS}\s?[\])）]|[[(（〔]中?略[\])）〕]|${DOTS})|(?<!${SPACED_LETTER})${SPACED_LETTER}*(?:${BRACKETS}${SPACED_LETTER}*)+|${BRACKETS}`,
  'gu',
);
const OF_EMPHASIS = String.raw`emphas[ie]s|italics|hervorhebung(?:en)?|herv(?:orh)?\.|kursiv(?:ierung)?|soulign\p{L}+|italiques?|énfasis|cursivas?`;
const BY_WHOM = [
  'my our mine ours added supplied removed omitted not no in the original by author',
  'meine eigene keine nicht im durch von vom mir den die der verf verfasser verfasserin orig hinzugefügt',
  'nous je qui par pas non dans le texte ajoutée?s? absente?s? de el en mío nuestro añadid[oa]',
  String.raw`c['’]est l['’](?:original|auteur) author['’]s \p{L}`,
]
  .join(' ')
  .replaceAll(' ', '|');
/** Remarks that stand for nothing in the source, and so excuse no omission. */
const REMARK = new RegExp(
  String.raw`\s?[[(](?:sic!?|!|(?:(?:${BY_WHOM}) ){0,3}(?:${OF_EMPHASIS})(?:[ .,;]{1,3}(?:${BY_WHOM})){0,8}\.?)[\])]`,
  'giu',
);

const CLOSING = /^[.,;:!?。、،؛؟।"]$/;
const OPENING = /^["¿¡]$/;
/** What may be lost or gained beside a departure. */
const BESIDE = /^[.,;:!?。、،؛؟।"¿¡]$/;

function trimmed(tokens: Token[], opening: RegExp): Token[] {
  // The point of ".05" is part of the number.
  const isPoint = (index: number): boolean =>
    tokens[index]?.text === '.' && /^\d/.test(tokens[index + 1]?.text ?? '') && !!tokens[index + 1]?.touches;
  const start = tokens.findIndex(({ text }, index) => !opening.test(text) || isPoint(index));
  return start < 0 ? [] : tokens.slice(start, tokens.findLastIndex(({ text }) => !CLOSING.test(text)) + 1);
}

const noDeparture = (): Departure => ({ omits: false, replaces: false, inserted: [], stems: [] });

/** For a source that has brackets or dots of its own. */
export function literalPattern(quotation: string): Pattern {
  // A closing ellipsis is no closing punctuation: it stands for something, unless the source has it too.
  const tokens = tokensOf(quotation);
  const run = new RegExp(`${DOTS}\\p{P}{0,3}$`, 'u').test(quotation.trim().slice(-12))
    ? tokens
    : trimmed(tokens, OPENING);
  return { runs: run.length > 0 ? [run] : [], departures: [noDeparture(), noDeparture()] };
}

export function patternOf(quotation: string): Pattern {
  const text = quotation.replace(REMARK, '');
  let departure = noDeparture();
  const pattern: Pattern = { runs: [], departures: [departure] };
  let from = 0;

  function addRun(end: number): void {
    const run = trimmed(tokensOf(text.slice(from, end)), from === 0 ? OPENING : BESIDE);
    if (run.length === 0) return;
    departure = noDeparture();
    pattern.runs.push(run);
    pattern.departures.push(departure);
  }

  for (const { 0: written, index, groups } of text.matchAll(DEPARTURE)) {
    addRun(index);
    from = index + written.length;
    const isAtPunctuation = /[.,;:]/.test(text.charAt(index - 1) + text.charAt(from));
    const isAlone = !departure.omits && !departure.replaces;
    departure.mayBeMark = isAlone && isAtPunctuation && /^\[\d{1,3}(?:[,–-] ?\d{1,3})*\]$/.test(written);
    if (groups?.dots) departure.omits = true;
    else {
      departure.replaces = true;
      departure.inserted.push(...tokensOf(written.replace(/[[\]［］〔〕]/g, '')));
      departure.stems.push(...tokensOf(written.replace(new RegExp(BRACKETS, 'gu'), ' ')).map(({ key }) => key));
    }
  }
  addRun(text.length);
  return pattern;
}
