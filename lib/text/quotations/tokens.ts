// Divides text into words and single signs, and notes which of them negate and which are numbers, since those are what
// a dishonest omission loses. In "can't rise by twelve", the t negates, and "twelve" has the number 12.
import { type Folded, fold, type Span, unfold } from '../fold';
import { isNegationWord, unspacedNegations } from './negations';

/** A run of letters and digits, or one other character. Its span is in the text as it was written. */
export interface Token extends Span {
  /** Without typography. */
  text: string;
  /** The same in lower case. */
  key: string;
  isWord: boolean;
  /** Whether no white space comes before it. */
  touches: boolean;
  negates: boolean;
  number?: string;
}

const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}\p{sc=Tibt}]`;
/** A letter or digit of a script that puts spaces between its words. */
export const SPACED_LETTER = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}]|\p{M})`;
const TOKEN = new RegExp(String.raw`${SPACED_LETTER}+|.\p{M}*`, 'gsu');

const isDigits = (token?: Token): boolean => /^\p{Nd}/u.test(token?.text ?? '');

/** Folded text has no white space, so a run of letters is parted again where the original had some. */
function spansOf({ text, gaps }: Folded): Span[] {
  const spans: Span[] = [];
  for (const { 0: run, index } of text.matchAll(TOKEN)) {
    let start = index;
    for (let end = index + 1; end <= index + run.length; end++) {
      if (end < index + run.length && !gaps[end]) continue;
      spans.push({ start, end });
      start = end;
    }
  }
  return spans;
}

/** What only its neighbours tell of a token: the t of "can't", the n of "n'est", and a number's sign. */
function readInContext(token: Token, index: number, tokens: Token[]): void {
  const [second, first, next] = [tokens[index - 2], tokens[index - 1], tokens[index + 1]];
  const isAfter = (mark: string): boolean => token.touches && first?.text === mark;
  if (token.key === 't' && isAfter('"') && second?.key.endsWith('n')) token.negates = true;
  if (token.key === 'n' && next?.text === '"' && next.touches && tokens[index + 2]?.touches) token.negates = true;
  if (token.key === 'free' && isAfter('-')) token.negates = true;
  if (isDigits(token) && isAfter('-') && !(first?.touches && second?.isWord)) token.number = `-${token.number}`;
}

const COUNTING = [
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen',
  '- eins zwei drei vier fünf sechs sieben acht neun zehn - zwölf',
  'zéro - deux trois quatre cinq six sept huit neuf dix onze douze',
  'cero - dos tres cuatro cinco seis siete ocho nueve diez - doce',
  'ноль один два три четыре пять шесть семь восемь девять десять',
  '零 一 二 三 四 五 六 七 八 九 十',
];
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';
/** These equal only themselves. */
const AMOUNTS = `hundred thousand million billion trillion hundreds thousands millions billions dozen dozens half third
  thirds quarter quarters fifth tenth twice double doubled triple tripled hundert tausend millionen milliarden hälfte
  zwanzig vingt cent mille milliard milliards moitié veinte cien mil millones mitad тысяч миллионов 百 千 万 萬 亿 億 半 两 ‰`;

const wordsOf = (list: string): string[] => list.normalize('NFD').split(/\s+/);

const VALUES = new Map<string, string>([
  ...COUNTING.flatMap((list) => wordsOf(list).map((word, value): [string, string] => [word, `${value}`])),
  ...wordsOf(TENS).map((word, index): [string, string] => [word, `${20 + 10 * index}`]),
  ...wordsOf(AMOUNTS).map((word): [string, string] => [word, word]),
  ...wordsOf('% percent prozent').map((word): [string, string] => [word, '%']),
]);
VALUES.delete('-');

/** The same for "twelve" and "12", and nothing for a word that is no number. */
function numberValue(key: string): string | undefined {
  return VALUES.get(key) ?? (/\p{N}/u.test(key) ? key : undefined);
}

export function tokensOf(written: string): Token[] {
  const folded = fold(written);
  const negating = unspacedNegations(folded.text);
  const tokens = spansOf(folded).map((span): Token => {
    const text = folded.text.slice(span.start, span.end);
    const key = text.toLowerCase();
    while ((negating[0] ?? Infinity) < span.start) negating.shift();
    const negates = isNegationWord(key) || (negating[0] ?? Infinity) < span.end;
    const { start, end } = unfold(folded, span);
    const [isWord, touches] = [/^[\p{L}\p{N}]/u.test(text), !folded.gaps[span.start]];
    return { start, end, text, key, isWord, touches, negates, number: numberValue(key) };
  });
  tokens.forEach(readInContext);
  return tokens;
}

/** Whether a cut before the token at `index` would part a word or a number: non|-toxic, 2.|5, twenty| five, -|3. */
export function partsWord(tokens: Token[], index: number): boolean {
  const [before, after] = [tokens[index - 1], tokens[index]];
  if (!before || !after) return false;
  if (before.number && after.number && before.number !== '%') return true;
  if (!after.touches) return false;
  if (isDigits(after) && /^[-<>≤≥±~]$/.test(before.text)) return true;
  if (isDigits(after) && before.text === '.' && !before.touches) return true;
  const joinsAt = (place: number): boolean => {
    const [left, mark, right] = [tokens[place - 1], tokens[place], tokens[place + 1]];
    if (!left?.isWord || !mark?.touches || !right?.isWord || !right.touches) return false;
    if (mark.text === '"') return left.negates || right.negates;
    return mark.text === '-' || (/^[.,:/]$/.test(mark.text) && isDigits(left) && isDigits(right));
  };
  return joinsAt(index) || joinsAt(index - 1);
}

export const wordsIn = (tokens: Token[]): Token[] => tokens.filter(({ isWord }) => isWord);
