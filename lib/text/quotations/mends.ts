// A source's text and a writer's copy of it differ in ways that change no word: markup, the source's own citation marks,
// how a sign or an exponent is typed, and a hyphen that may only have ended a line. This writes both alike. The source
// "**Non-linear** CO₂ uptake [12] rose" and the quotation “Nonlinear CO$_2$ uptake rose” both give "Nonlinear CO2 uptake
// rose". An exponent of a number stays one, so 10⁶ is never 106.
import type { Span } from '../fold';
import { DESTINATION, MARKUP, shownFor } from './markup';
import { type Token, tokensOf } from './tokens';

/** A source's tokens, with the way back from their spans to the text as it was written. */
export interface SourceReading {
  tokens: Token[];
  back(span: Span): Span;
  /** In the text as it was written: what was taken for a citation, though it could be more. */
  omissions: Span[];
}

type Rule = [pattern: RegExp, replace: (match: RegExpExecArray) => string];

interface Rewritten {
  text: string;
  back(span: Span): Span;
  /** What was replaced. */
  edits(): Span[];
}

function rewrite(source: Rewritten, [pattern, replace]: Rule): Rewritten {
  const edits: { from: Span; to: Span }[] = [];
  let [text, done] = ['', 0];
  for (const match of source.text.matchAll(pattern)) {
    const replacement = replace(match);
    if (replacement === match[0]) continue;
    text += source.text.slice(done, match.index);
    done = match.index + match[0].length;
    edits.push({
      from: { start: match.index, end: done },
      to: { start: text.length, end: text.length + replacement.length },
    });
    text += replacement;
  }
  if (edits.length === 0) return { ...source, edits: () => [] };
  function back(offset: number, side: keyof Span): number {
    const edit = edits.findLast(({ to }) => (side === 'start' ? to.start <= offset : to.start < offset));
    if (!edit) return offset;
    return offset < edit.to.end ? edit.from[side] : edit.from.end + offset - edit.to.end;
  }
  return {
    text: text + source.text.slice(done),
    back: ({ start, end }) => source.back({ start: back(start, 'start'), end: back(end, 'end') }),
    edits: () => edits.map(({ from }) => source.back(from)),
  };
}

const asWritten = (text: string): Rewritten => ({ text, back: (span) => span, edits: () => [] });
const drop = (): string => '';

const GREEK = 'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma';
const TEX_SIGNS = new Map<string, string>([
  ...`${GREEK} tau upsilon phi chi psi omega`.split(' ').flatMap((name, index): [string, string][] => [
    [name, String.fromCharCode(0x3b1 + index)],
    [name.replace(/./, (first) => first.toUpperCase()), String.fromCharCode(0x391 + index)],
  ]),
  ...Object.entries({ pm: '±', times: '×', cdot: '·', sim: '~', approx: '≈', circ: '°', infty: '∞', prime: '′' }),
  ...Object.entries({ le: '≤', leq: '≤', ge: '≥', geq: '≥', ne: '≠', neq: '≠', to: '→', rightarrow: '→' }),
]);

/** Only as much as a writer uses to type a sign or an index in prose. */
const FORMULA: Rule = [
  /(?<![\\$])\$(?!\s)((?:[^$\\\n]|\\.){1,200})(?<!\s)\$(?![\d$])/g,
  ([, tex = '']) =>
    tex
      .replace(/\\(?:math(?:rm|it|bf)|text\w{0,2})\{([^{}]*)\}/g, '$1')
      .replace(/\\([a-zA-Z]+) ?/g, (command, name: string) => TEX_SIGNS.get(name) ?? command)
      .replace(/\\[,;: ]/g, ' ')
      .replace(/([_^])([^{])/g, '$1{$2}'),
];

const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const NUMBERS = String.raw`[1-9]\d{0,2}(?:\s?[,;–‐−-]\s?\d{1,3}){0,30}`;

/** After a word that is no unit, or after punctuation. */
const RAISED_MARK: Rule = [
  new RegExp(
    String.raw`(?=[${RAISED}^<])(?<=\p{Ll}{4}\)?|\p{Lu}{3}\)?|[\p{L})\]%][.,;:!?]|[”"])(?<!(?:met(?:re|er)|mile|inche?|feet|foot)s?)` +
      String.raw`(?:[${RAISED}]+(?:[,˒–⁻-][${RAISED}]+)*|\^\{${NUMBERS}\}|\^${NUMBERS}\^|<sup>${NUMBERS}</sup>)(?![⁺⁻\p{L}])`,
    'gu',
  ),
  drop,
];

const SCRIPT: Rule = [
  new RegExp(
    [
      `(?<raised>[${RAISED}⁺⁻⁼⁽⁾ⁱⁿᵃ-ᵛᶜᶠᶻʰʲʳʷʸˡˢˣ]+)|(?<lowered>[₀-ₜᵢ-ᵥⱼ]+)`,
      String.raw`\^\{(?<braced>[^{}]{1,40})\}|<sup>(?<tagged>[^<]{1,40})</sup>`,
      String.raw`\^(?<pandoc>[^\s^[\]]{1,20})\^|\^(?<=[\p{L}\d)].)(?<bare>[-−]?\d+)`,
      String.raw`_\{(?<index>[^{}]{1,40})\}|<sub>(?<sub>[^<]{1,40})</sub>|~(?<=[\p{L}\d)].)(?<tilde>[\p{L}\d+,.-]{1,20})~`,
    ].join('|'),
    'gu',
  ),
  ({ groups = {}, index, input }) => {
    const raised = groups.raised ?? groups.braced ?? groups.tagged ?? groups.pandoc ?? groups.bare;
    const plain = (raised ?? groups.lowered ?? groups.index ?? groups.sub ?? groups.tilde ?? '').normalize('NFKC');
    const isExponent = raised && /\d/.test(input[index - 1] ?? '') && !/^(st|nd|rd|th|[°◦∘*†‡′®])$/.test(plain);
    // This circumflex is a letter, so a number and its exponent are one word, which no quotation may cut.
    return isExponent ? `ˆ${plain}` : plain;
  },
];

const SAME_SIGNS: Record<string, string> = {
  ...{ '\u00b5': 'μ', '∆': 'Δ', ϵ: 'ε', ϕ: 'φ', '℃': '°C', º: '°', '˚': '°', '◦': '°', '∘': '°', '∼': '~', '˜': '~' },
  ...{ '⩽': '≤', '⩾': '≥', '<=': '≤', '>=': '≥', '+/-': '±', '∙': '·', '⋅': '·', '⁄': '/', '∕': '/', x: '×' },
  ...{ '‘‘': '"', '’’': '"', "''": '"', '``': '"' },
};
const SIGN: Rule = [
  /[\u00b5∆ϵϕ℃º˚◦∘∼˜⩽⩾∙⋅⁄∕]|[<>]=|\+\/-|‘‘|’’|''|``|x(?<=\d ?x)(?= ?\d)/g,
  ([sign]) => SAME_SIGNS[sign] ?? sign,
];

/** A font may not name its ligatures. Where one of them makes the word that is quoted, it is that one. */
function unnamedLigatures(quoted: string): Rule {
  return [
    /\ufffd(\p{L}{0,40})/gu,
    ({ 0: written, 1: rest = '', index, input }) => {
      const before = /\p{L}*$/u.exec(input.slice(Math.max(0, index - 20), index))?.[0] ?? '';
      const fits = (ligature: string): boolean => quoted.includes(before + ligature + rest);
      const ligature = (before + rest).length > 1 && ['ffi', 'ffl', 'ff', 'fi', 'fl', 'ft'].find(fits);
      return ligature ? ligature + rest : written;
    },
  ];
}

/** What a whole Markdown file has besides what a quotation can. A link keeps its words where they are. */
const FILE_MARKUP: Rule = [
  new RegExp(
    [
      String.raw`!\[[^\]\[]{0,500}\]${DESTINATION}`,
      String.raw`\[\\?\[?\d{1,3}\\?\]?\]\([^()\s]{0,300}#[^()\s]{0,200}\)`,
      String.raw`\^\[(?:[^\]\[]|\[[^\]\[]{0,200}\]){1,2000}\]`,
      String.raw`\[(?=[^\]\[]{1,500}\](?:${DESTINATION}|\[[a-z][^\]\[]{0,40}\]))|\](?:${DESTINATION}|\[[a-z][^\]\[]{0,40}\])`,
      String.raw`\[\[(?:[^\]\[|]{1,200}\|)?(?=[^\]\[]{1,200}\]\])|\]\](?<=\[\[[^\]\[]{1,400}\]\])`,
      String.raw`==(?:(?<=\s..)(?=\p{L})|(?<=[\p{L}.]..)(?=[\s\p{P}]))`,
      '^ {0,3}(?:> ?)+(?=[^\\d\\s])',
    ].join('|'),
    'gmu',
  ),
  drop,
];

const NUMBERED_MARK = new RegExp(String.raw`\s?\[${NUMBERS}\](?:\s?[,–-]?\s?\[${NUMBERS}\]){0,30}`, 'g');
const ROUND_MARK = new RegExp(String.raw` \((?<=\p{L}..)${NUMBERS}\)(?=[.,;])`, 'gu');
const NAME = String.raw`(?:(?:van|von|de[nr]?|d[aiu]|l[ae]) ){0,2}\p{Lu}[\p{L}\p{M}'’-]{1,30}`;
const YEAR = String.raw`(?:1[6-9]|20)\d\d[a-z]?`;
const NO_AUTHOR =
  'January|February|March|April|May|June|July|August|September|October|November|December|In|Since|Until';
const WORK = String.raw`(?!(?:${NO_AUTHOR})\b)${NAME}(?:(?:,? (?:and|&) |,? )${NAME}){0,4}(?: et al\.?)?,? ${YEAR}(?:, ?${YEAR}){0,5}(?:[,:] ?(?:pp?\. ?)?\d{1,5}(?:[–-]\d{1,5})?)?`;
const NAMED_MARK = new RegExp(String.raw`\s?\((?:(?:see|e\.g\.|cf\.),? )?${WORK}(?:[;,] ${WORK}){0,30}\)`, 'gu');

/** Text that was copied from a PDF has a note's number on the line: "as before.12 Then". */
const PASTED_MARK: Rule = [new RegExp(String.raw`(?=\d)(?<=\p{Ll}{3}[.,;])${NUMBERS}(?=\s|$)`, 'gu'), drop];

/** The italic and bold letters of formulas, and the small capitals of D-glucose, which a copy often has in lower case. */
const LETTER: Rule = [
  /[\u{1d400}-\u{1d7ff}ℎℓ]|[dl](?=[-‐]\p{L})(?<![\p{L}\p{N}].)/gu,
  ([letter]) => (/[dl]/.test(letter) ? letter.toUpperCase() : letter.normalize('NFKC')),
];

export function mendedQuotation(quotation: string): string {
  return [FORMULA, RAISED_MARK, PASTED_MARK, SCRIPT, LETTER, SIGN].reduce(rewrite, asWritten(quotation)).text;
}

/** How many tokens from `index` on another typist could have run together, or nought. */
function lengthOfCompound(tokens: Token[], index: number, mayLoseHyphen: (next: Token) => boolean): number {
  const [first, second, third] = [tokens[index], tokens[index + 1], tokens[index + 2]];
  if (!first?.isWord || !second) return 0;
  const endsInDigit = /\d$/.test(first.text);
  if (second.isWord) return endsInDigit === /^\d/.test(second.text) ? 0 : 2;
  const isHyphen = second.text === '-' && second.touches && !endsInDigit && /^\p{L}/u.test(third?.text ?? '');
  return isHyphen && mayLoseHyphen(third as Token) ? 3 : 0;
}

/** Joins and parts the source's words as the quotation does, at a hyphen or between a digit and a letter. */
function partedAlike(source: Token[], text: string, quoted: Token[], isPrinted: boolean): Token[] {
  const words = new Set(quoted.map(({ key }) => key));
  const compounds = new Map<string, Token[]>();
  for (const index of quoted.keys()) {
    const parts = quoted.slice(index, index + lengthOfCompound(quoted, index, ({ touches }) => touches));
    if (parts.length > 0) compounds.set(`${parts[0]?.key}${parts.at(-1)?.key}`, parts);
  }
  const mayLoseHyphen = (next: Token): boolean => isPrinted || text.slice(next.start - 2, next.start).includes('\n');
  const tokens: Token[] = [];
  for (let index = 0; index < source.length; index++) {
    const token = source[index] as Token;
    const length = lengthOfCompound(source, index, mayLoseHyphen);
    const last = source[index + length - 1] as Token;
    const parts = words.has(token.key) ? undefined : compounds.get(token.key);
    let respelt: string | undefined;
    if (length > 0 && words.has(token.key + last.key) && !compounds.has(token.key + last.key)) {
      respelt = token.text + last.text;
      index += length - 1;
    } else if (parts && (isPrinted || parts.length === 2)) {
      const cut = parts[0]?.text.length;
      respelt = [token.text.slice(0, cut), token.text.slice(cut)].join(parts.length === 2 ? ' ' : '-');
    }
    if (respelt === undefined) tokens.push(token);
    else {
      const span = { start: token.start, end: (source[index] as Token).end };
      for (const [at, part] of tokensOf(respelt).entries())
        tokens.push({ ...part, ...span, touches: at === 0 ? token.touches : part.touches });
    }
  }
  return tokens;
}

/**
 * The source as the writer of this quotation, which is mended already, would have typed it. `tokens` are those of the
 * source as it stands. In a text that `isPrinted`, any hyphen may have ended a line.
 */
export function mendedSource(
  source: { text: string; tokens: Token[]; isPrinted?: boolean },
  quotation: { text: string; tokens: Token[] },
): SourceReading {
  const { text, isPrinted = false } = source;
  const unmarked: Rule[] = [FILE_MARKUP, FORMULA, RAISED_MARK, SCRIPT, LETTER, SIGN, [MARKUP, shownFor]];
  const ofPrint = isPrinted ? [unnamedLigatures(quotation.text)] : [];
  let mended = [...ofPrint, ...unmarked].reduce(rewrite, asWritten(text));
  const omissions: Span[] = [];
  // A quotation that has marks of one kind must have them right. One number in round brackets is more likely a figure.
  const hasRoundMarks = (mended.text.match(ROUND_MARK)?.length ?? 0) > 1;
  for (const mark of [NUMBERED_MARK, NAMED_MARK, ...(hasRoundMarks ? [ROUND_MARK] : [])]) {
    if (`${quotation.text}.`.search(mark) >= 0) continue;
    mended = rewrite(mended, [mark, drop]);
    if (mark !== NUMBERED_MARK) omissions.push(...mended.edits());
  }
  const tokens = mended.text === text ? source.tokens : tokensOf(mended.text);
  return { tokens: partedAlike(tokens, mended.text, quotation.tokens, isPrinted), back: mended.back, omissions };
}
