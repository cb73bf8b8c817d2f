// Holds a quotation against one stretch of a source. It is exact where that has its words in order and every omission
// is honest, and altered where an omission is not, or where the stretch only resembles it. Against "Short naps did not
// improve recall in adults", “naps did not improve recall” is exact, “naps did … improve recall” is altered since it
// leaves out a negation, and of “coffee keeps you awake” nothing is said.
import { diffChars } from 'diff';
import { fold, type Span } from '../fold';
import { type Difference, wordDifference } from '../matching/word-difference';
import { ADDED_NEGATION, addsNegation, negatesWhatFollows, restOfClause } from './departures';
import type { Quotation } from './find-quotations';
import { withoutMarkup } from './markup';
import { matchPattern } from './match';
import { mendedQuotation, mendedSource, type SourceReading } from './mends';
import { literalPattern, type Pattern, patternOf } from './pattern';
import { resemblance } from './resemblance';
import { type Token, tokensOf, wordsIn } from './tokens';
import type { Chance } from './word-counts';

/** A stretch of a source. `isPrinted` where it was read from lines of print, whose hyphens are in doubt. */
export interface SourceStretch {
  text: string;
  tokens: Token[];
  isPrinted?: boolean;
}

export const stretchOf = (text: string, isPrinted = false): SourceStretch => ({
  text,
  tokens: tokensOf(text),
  isPrinted,
});

/** Its spans are in the stretch. */
export interface QuotationVerdict {
  state: 'exact' | 'altered';
  /** The words that are quoted. */
  span: Span;
  /** What the source says there. */
  shown: Span;
  /** What is wrong where the difference does not show it. Of an exact quotation, what is worth a second look. */
  reason?: string;
  /** From 0 to 1, which it is where all of its words are there. */
  likeness: number;
}

/** What a PDF gives for a sign or a digit of a font that it does not describe. */
const SUSPECT = /[ˆ˘¨´˝¼þðÞ•◦]/g;
/** The Symbol font has each Greek letter in the place of a Latin one, and many a PDF gives that. */
const GREEK = 'αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ';
const SYMBOL_FONT = 'abcdefghiklmnopqrstuwxyzDFGLPQSWXY';
const MAX_UNREADABLE = 100;

/** A source can itself hold stars, brackets and dots, so a quotation is also taken just as it is written. */
function patternsOf(quotation: string): Pattern[] {
  return [...new Set([withoutMarkup(quotation), quotation])].flatMap((text) => [literalPattern(text), patternOf(text)]);
}

function spanOfTokens({ tokens, back }: SourceReading, { start, end }: Span): Span {
  return back({ start: tokens[start]?.start ?? 0, end: tokens[Math.min(end, tokens.length) - 1]?.end ?? 0 });
}

function withClauses(reading: SourceReading, { start, end }: Span): Span {
  const [before, after] = [restOfClause(reading.tokens, start, -1), restOfClause(reading.tokens, end, 1)];
  return spanOfTokens(reading, { start: start - before.length, end: end + after.length });
}

/** Whether the source goes on as the tail does, which is then no citation but more of the quotation. */
function goesOnAs(tail: string, tokens: Token[], end: number): boolean {
  // Any two citations begin with the same bracket.
  function opening(from: Token[]): string {
    const rest = from.filter(({ text }) => !/^[.,;:!?。"]$/.test(text));
    return String(rest.slice(0, rest[0]?.isWord ? 1 : 2).map(({ key }) => key));
  }
  const mine = opening(tokensOf(withoutMarkup(tail)));
  return !!mine && mine === opening(tokens.slice(end, end + 5));
}

function cautionOf({ departures }: Pattern, reading: SourceReading, match: Span): string | undefined {
  const { tokens, omissions } = reading;
  const around = [...restOfClause(tokens, match.start, -1), ...restOfClause(tokens, match.end, 1)];
  const negation = around.find(({ negates }) => negates);
  if (negation) return `In the source, its clause also has the negation “${negation.text}”.`;
  if (departures.some(({ replaces, stems }) => replaces && stems.length === 0))
    return 'The words in brackets are not the source’s.';
  const { start, end } = spanOfTokens(reading, match);
  const omits = omissions.some((omission) => omission.start > start && omission.end < end);
  return omits ? 'It leaves out a citation that the source has.' : undefined;
}

/** One quotation, read once for all the stretches that it is held against. */
export class QuotationJudge {
  /** Its words between ellipses and brackets, as they were typed. */
  readonly pattern: Pattern;
  private readonly patterns: Pattern[];
  private readonly mendedPatterns: Pattern[];
  private readonly mended: { text: string; tokens: Token[] };
  /** The draft's own words before it in its clause, nearest first. */
  private readonly lead: Token[];

  constructor(private readonly quotation: Pick<Quotation, 'text' | 'lead' | 'tail'>) {
    const { text, lead = '' } = quotation;
    const mended = mendedQuotation(text);
    this.patterns = patternsOf(text);
    this.mendedPatterns = mended === text ? this.patterns : patternsOf(mended);
    this.pattern = this.patterns[1] as Pattern;
    this.mended = { text: withoutMarkup(mended), tokens: this.mendedPatterns[0]?.runs.flat() ?? [] };
    const leadTokens = tokensOf(lead.replace(/\b(or|why) not\s*$/i, ''));
    this.lead = wordsIn(restOfClause(leadTokens, leadTokens.length, -1));
  }

  /** Where the stretch has all of its words. A fault that shows with the source's markup or without it counts. */
  match(stretch: SourceStretch): QuotationVerdict | undefined {
    const matches = [
      this.matchIn(stretch, { tokens: stretch.tokens, back: (span) => span, omissions: [] }, this.patterns),
      this.matchIn(stretch, mendedSource(stretch, this.mended), this.mendedPatterns),
    ].filter((match) => match !== undefined);
    const faulty = matches.filter(({ state }) => state === 'altered');
    const isClear = ({ span }: QuotationVerdict): boolean =>
      !faulty.some((other) => other.span.start < span.end && span.start < other.span.end);
    return matches.find(isClear) ?? faulty[0];
  }

  /** Each style of citation gives a title its own capitals. */
  matchTitle({ text }: SourceStretch): QuotationVerdict | undefined {
    const lowered = (words: string): string => words.replace(/[^İ]+/g, (letters) => letters.toLowerCase());
    return new QuotationJudge({ text: lowered(this.quotation.text) }).match(stretchOf(lowered(text)));
  }

  /** Whether it has several words, and each long one has a capital. */
  get isInTitleCase(): boolean {
    const long = wordsIn(this.mended.tokens).filter(({ text }) => text.length > 3);
    return long.length > 1 && long.every(({ text }) => /^\p{Lu}/u.test(text));
  }

  /** Where the stretch has enough of them that it can be no chance. */
  resemble(stretch: SourceStretch, chance?: Chance): QuotationVerdict | undefined {
    const reading = mendedSource(stretch, this.mended);
    const found = resemblance((this.mendedPatterns[1] as Pattern).runs.flat(), reading.tokens, chance);
    if (!found) return undefined;
    const span = reading.back(found);
    const closing = /^\s?%|^[.!?。]/.exec(stretch.text.slice(span.end, span.end + 2))?.[0] ?? '';
    return { state: 'altered', span, shown: { ...span, end: span.end + closing.length }, likeness: found.likeness };
  }

  /** Whether the true words differ from it only in characters that a PDF does not name, or may name wrongly. */
  differsOnlyInUnreadable(trueWords: string, isPrinted: boolean): boolean {
    const squeezed = (text: string): string =>
      fold(text)
        .text.replace(/[.,;:!?]$/, '')
        .replace(/^./, (first) => first.toLowerCase());
    const source = squeezed(mendedQuotation(isPrinted ? trueWords.replace(SUSPECT, '\ufffd') : trueWords));
    const changes = diffChars(source, squeezed(this.mended.text), { maxEditLength: MAX_UNREADABLE }) ?? [];
    const hunks = changes.flatMap(({ removed, added, value }, index) => {
      if (removed) return { lost: value, typed: changes[index + 1]?.added ? (changes[index + 1]?.value ?? '') : '' };
      return added && !changes[index - 1]?.removed ? { lost: '', typed: value } : [];
    });
    const inLatin = (greek: string): string =>
      greek.replace(/./g, (letter) => SYMBOL_FONT[GREEK.indexOf(letter)] ?? '');
    // A ligature stands for three letters at most.
    const isUnreadable = ({ lost, typed }: (typeof hunks)[number]): boolean =>
      (/^\ufffd+$/.test(lost) && typed.length <= 3 * lost.length) || (isPrinted && !!lost && inLatin(typed) === lost);
    return hunks.length > 0 && hunks.every(isUnreadable);
  }

  private matchIn(stretch: SourceStretch, reading: SourceReading, patterns: Pattern[]): QuotationVerdict | undefined {
    const { text, lead, tail } = this.quotation;
    const { tokens } = reading;
    let altered: QuotationVerdict | undefined;
    for (const pattern of patterns) {
      const match = matchPattern(pattern, tokens, negatesWhatFollows(this.lead));
      if (!match) continue;
      const found = { span: spanOfTokens(reading, match), shown: withClauses(reading, match), likeness: 1 };
      if (match.fault || addsNegation(this.lead, tokens, match))
        altered ??= { ...found, state: 'altered', reason: match.fault ?? ADDED_NEGATION };
      else if (tail && goesOnAs(tail, tokens, match.end)) {
        const longer = new QuotationJudge({ text: text + tail, lead });
        const whole = longer.match(stretch);
        if (whole?.state === 'exact') return whole;
        const shown = withClauses(reading, { ...match, end: match.end + tokensOf(tail).length });
        altered ??= whole ?? longer.resemble(stretch) ?? { ...found, shown, state: 'altered' };
      } else return { ...found, state: 'exact', reason: cautionOf(pattern, reading, match) };
    }
    return altered;
  }
}

/** Where one text has what a quotation honestly quotes. */
export function findQuotation(quotation: string, source: string): Span | undefined {
  const match = new QuotationJudge({ text: quotation }).match(stretchOf(source));
  return match?.state === 'exact' ? match.span : undefined;
}

/** From the true words to the draft's. Closing punctuation is the writer's to choose, and so is no difference. */
export function quotationDifference({ trueWords, quote }: { trueWords: string; quote: string }): Difference[] {
  const bare = (text: string): string => text.replace(/[.,;:!?。]$/, '');
  return wordDifference(bare(trueWords), bare(withoutMarkup(quote)));
}
