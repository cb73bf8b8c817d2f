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
export function numberValue(key: string): string | undefined {
  return VALUES.get(key) ?? (/\p{N}/u.test(key) ? key : undefined);
}
