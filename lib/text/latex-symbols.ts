import { combining, latex2unicode } from 'unicode2latex';
import { LatexInput, type LatexNode, sourceOf } from './latex-nodes';
import { writeScript } from './scripts';

const TABLE: Record<string, string | { text: string }> = latex2unicode;

/** What the table of unicode2latex lacks, or has otherwise than prose needs. */
const SYMBOLS = new Map(
  Object.entries({
    ...{ glqq: '„', grqq: '“', glq: '‚', grq: '‘', flqq: '«', frqq: '»', flq: '‹', frq: '›', og: '«', fg: '» ' },
    ...{ guillemetleft: '«', guillemetright: '»', quotedblbase: '„', quotesinglbase: '‚', lq: '‘', rq: '’', dq: '"' },
    ...{ textquotesingle: "'", slash: '/', hyp: '-', lbrack: '[', rbrack: ']', TeX: 'TeX', LaTeX: 'LaTeX' },
    ...{ pno: 'p. ', ppno: 'pp. ', textasciigrave: '`', psq: ' f.', psqq: ' ff.', bibrangedash: '–', percent: '%' },
    ...{ '-': '', '!': '', ' ': ' ', space: ' ', newline: ' ', hfill: ' ', and: ' ', qquad: ' ', enspace: ' ' },
  }),
);

/** The character that a command such as `\ss` stands for. */
export function symbolOf(command: string): string | undefined {
  const entry = SYMBOLS.get(command) ?? TABLE[`\\${command}`];
  const symbol = typeof entry === 'object' ? entry.text : entry;
  // The table has Greek in a formula's slanted alphabet.
  return symbol?.replace(/[\u{1D400}-\u{1D7FF}]/gu, (letter) => letter.normalize('NFKC'));
}

const ACCENTS = new Map([
  ...Object.entries(combining.tounicode),
  ['hat', '\u0302'],
  ['widehat', '\u0302'],
  ['b', '\u0331'],
]);

export const isAccent = (command: string): boolean => ACCENTS.has(command);

export function withAccent(command: string, letters: string): string {
  if (!letters) return command === '~' || command === '^' ? command : '';
  const [first = '', ...rest] = letters.replace('ı', 'i').replace('ȷ', 'j');
  return `${first}${ACCENTS.get(command)}${rest.join('')}`.normalize('NFC');
}

const LIGATURES: Record<string, string> = {
  ...{ '---': '—', '--': '–', '``': '“', "'''": '’”', "''": '”', '`': '‘', ',,': '„', '<<': '«', '>>': '»' },
  ...{ '!`': '¡', '?`': '¿', '"`': '„', '"\'': '“', '"<': '«', '">': '»', '"=': '-', '"~': '-', '"-': '', '"|': '' },
  ...{ '~': ' ', '""': '', '"a': 'ä', '"o': 'ö', '"u': 'ü', '"A': 'Ä', '"O': 'Ö', '"U': 'Ü', '"s': 'ß' },
};

/**
 * Gives the function that sets a document's marks and dashes. A chapter has no preamble to say that it is German, so
 * Babel's shorthands count where the text uses one that English never would.
 */
export function ligaturesOf(source: string): (text: string) => string {
  const patterns = [/~|---?|``?|'''?|<<|>>|(?<!\S)(?:,,|[!?]`(?!`))/.source];
  const hasMarks = /(?<!\\)"`|(?<!\S)"[<>]\p{L}/u.test(source);
  const hasUmlauts = /\p{L}"[aous]\p{Ll}/u.test(source);
  if (hasMarks) patterns.unshift(/"[`'<>]/.source);
  if (hasUmlauts) patterns.unshift(/"[aouAOU]|(?<=\p{L})"s/u.source);
  if (hasMarks || hasUmlauts || /\\glqq|\p{L}"=\p{L}/u.test(source)) {
    patterns.unshift(/(?<=\p{L})"[-=~|"](?=\p{L})/u.source);
  }
  const pattern = new RegExp(patterns.join('|'), 'gu');
  return (text) => text.replace(pattern, (written) => LIGATURES[written] ?? written);
}

const ONLY_STYLE =
  /^(math[a-z]{2,6}|text(rm|it|bf|sf|tt|normal)?|mbox|operatorname|bm|boldsymbol|[bB]igg?[lr]?|rm|it|bf)$/;
const FUNCTION = /^(log|ln|exp|sin|cos|tan|min|max)$/;

/** Nothing for a formula that does not fit in a row. */
function inRow(nodes: LatexNode[]): string | undefined {
  const input = new LatexInput(nodes);
  let row = '';
  for (let node = input.next(); node; node = input.next()) {
    const { kind, text } = node;
    let part: string | undefined = text.replace('~', ' ').replace(/['"`]/g, '′');
    if (node.kind === 'group') part = inRow(node.children);
    else if (kind === 'sign' && (text === '^' || text === '_')) {
      const small = inRow(input.argument())?.replace('∘', '°').replace(/\s/g, '');
      part = small && writeScript(small, text === '^' ? 'super' : 'sub', row.slice(-1));
    } else if (kind === 'command' && isAccent(text)) {
      const letters = inRow(input.argument());
      part = letters && withAccent(text, letters);
    } else if (kind === 'command') {
      part = ONLY_STYLE.test(text) ? '' : FUNCTION.test(text) ? `${text} ` : symbolOf(text);
      if (/^(frac|sqrt|sum|prod|int)$/.test(text)) part = undefined;
      // TeX sets a space after a relation, and drops the one that was typed.
      else if (part && /^\p{Sm}$/u.test(part)) part += ' ';
    }
    if (part === undefined) return undefined;
    row += part;
  }
  return row;
}

/** A simple formula as a quote from a PDF has it, `r² < 0.5`, and any other as a quote from a web page has it, in TeX. */
export const formulaText = (nodes: LatexNode[]): string =>
  inRow(nodes) ?? `$${sourceOf(nodes).trim().replace(/['"`]/g, '′')}$`;
