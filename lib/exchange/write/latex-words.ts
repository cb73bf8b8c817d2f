import { latexText } from '@/lib/text/latex-text';
import { typeset } from './typeset';

/** TeX reads a line into a buffer of 200,000 bytes. */
const LONG_LINE = 10_000;

/** In LuaTeX, empty braces do not keep two signs from joining. */
export const latexLine = (text: string): string =>
  latexText(text.toWellFormed().normalize('NFC'))
    .replace(/([-,']|\\textless|\\textgreater)\{\}(?=\1)/g, '$1\\/')
    .replace(/"(\{\})?/g, '\\textquotedbl{}');

const PRINTS = /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u;

/** With its line breaks, its formulas and its raised and lowered letters. */
export function latexWords(text: string, pageWords?: string): string {
  // LaTeX refuses to end a line that has printed nothing.
  const lines = text.split('\n').map((line) => (PRINTS.test(line) ? line : ''));
  const pieces = typeset(lines.join('\n').trim(), pageWords).map(({ text: piece, as }) => {
    if (as === 'formula') return `\\(${piece}\\)`;
    if (as) return `\\text${as}script{${latexLine(piece)}}`;
    const paragraphs = piece.split(/\n\s*\n/);
    return paragraphs.map((paragraph) => paragraph.split('\n').map(latexLine).join('\\newline\n')).join('\n\n');
  });
  let length = 0;
  return pieces.join('').replace(/[^ ]+ ?/g, (word) => {
    length += word.length;
    if (length < LONG_LINE || !word.endsWith(' ')) return word;
    length = 0;
    return `${word.trimEnd()}\n`;
  });
}
