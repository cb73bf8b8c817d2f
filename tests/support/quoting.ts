import { createProse } from '../bench/sample-library';

const MARKS = ['""', '“”', '„“', '«»', '»«', '‘’', '「」', ['« ', ' »']];
const NEGATIONS = ['not', 'never', 'no', 'nicht', 'jamais', 'не'];

/** Seeded captures, each with a number and some with a negation, and ways to quote them honestly or not. */
export function createQuoting(seed, captureCount) {
  const prose = createProse(seed);
  const below = (limit) => Math.floor(prose.random() * limit);
  const pick = (list) => list[below(list.length)];
  const word = () => prose.word().replace(/^not$/, 'so');
  const words = (count) => Array.from({ length: count }, word).join(' ');

  const captures = Array.from({ length: captureCount }, (_, index) => ({
    id: `cap_${index}`,
    parts: {
      opening: `The ${words(4 + below(6))}`,
      negation: pick(NEGATIONS),
      first: words(4 + below(5)),
      number: pick([`${2 + below(97)}`, `${below(9)}.${1 + below(9)}`, `${2 + below(97)}%`, 'twelve']),
      second: words(3 + below(4)),
      aside: `it's ${words(3 + below(4))}`,
      closing: words(4 + below(6)),
    },
  }));
  const write = (parts, changes = {}) =>
    Object.values({ ...parts, ...changes })
      .filter(Boolean)
      .join(' ');
  const otherNumber = (number) => (number === 'twelve' ? 'twenty' : `1${number}`);

  const HONEST = {
    whole: (parts) => `${write(parts)}.`,
    part: (parts) => `${parts.number} ${parts.second} ${parts.aside}`,
    wrapped: (parts) => write(parts).replace(/(\S+ \S+ \S+) (?=\p{L})/gu, '$1\n'),
    typography: (parts) => write(parts).replace("'", '’').replace(' ', '\u00a0'),
    closingComma: (parts) => `${write(parts, { closing: '' })},`,
    lowerCase: (parts) => write(parts).replace('The', pick(['the', '[t]he'])),
    ellipsis: (parts) => write(parts, { aside: pick(['…', '...', '. . .', '[…]', '(...)']) }),
    brackets: (parts) => write(parts, { aside: '[the same study]' }),
    sic: (parts) => write(parts, { second: `${parts.second} [sic]` }),
    emphasis: (parts) => write(parts, { second: `*${parts.second}*` }),
  };
  const ALTERED = {
    omission: (parts) => write(parts, { aside: '' }),
    omissionAtSic: (parts) => write(parts, { aside: '[sic]' }),
    swappedWord: (parts) => write(parts, { second: parts.second.replace(/\S+/, 'entirely') }),
    addedWord: (parts) => write(parts, { second: `clearly ${parts.second}` }),
    changedPlaces: (parts) => write(parts, { second: parts.aside, aside: parts.second }),
    number: (parts) => write(parts, { number: otherNumber(parts.number) }),
    numberInBrackets: (parts) => write(parts, { number: `[${otherNumber(parts.number)}]` }),
    numberAfterEllipsis: (parts) =>
      write(parts, {
        first: '…',
        negation: `${parts.negation} ${parts.first.split(' ')[0]}`,
        number: otherNumber(parts.number),
      }),
    lostNegation: (parts) => write(parts, { negation: '' }),
    negationInEllipsis: (parts) => write(parts, { negation: pick(['…', '[...]', '. . .']) }),
    negationInBrackets: (parts) => write(parts, { negation: '[indeed]' }),
    leadingNegation: (parts) => write(parts, { opening: pick(['', '…']), negation: '' }),
    addedNegation: (parts) => write(parts, { aside: `${pick(['not', '[not]', '… [never]'])} ${parts.aside}` }),
  };

  function quote(ways) {
    const { id, parts } = pick(captures);
    const way = pick(Object.keys(ways));
    const text = ways[way](parts);
    const [open, close] = pick(MARKS);
    const written =
      below(5) === 0 ? `${text.replace(/^/gm, '> ')}\n> — A. Author` : `One study says ${open}${text}${close} (p. 3).`;
    return { id, way, written };
  }

  return {
    saved: captures.map(({ id, parts }) => ({
      id,
      kind: 'capture',
      text: `${write(parts)}.`,
      title: '',
      locator: { kind: 'none' },
      modelWritten: false,
    })),
    honest: () => quote(HONEST),
    altered: () => quote(ALTERED),
  };
}

export const draftOf = (quotations) => quotations.map(({ written }) => written).join('\n\n');
