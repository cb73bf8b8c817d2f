const COMMANDS: Record<string, string> = {
  '\\': 'textbackslash',
  '~': 'textasciitilde',
  '^': 'textasciicircum',
  '<': 'textless',
  '>': 'textgreater',
  '|': 'textbar',
  '`': 'textasciigrave',
};

/** Each sign that TeX would obey, or print as another, is written so that it prints as itself. */
export function latexSigns(text: string): string {
  return text
    .replace(/[%&_#${}\\~^<>|`]/g, (sign) => (COMMANDS[sign] ? `\\${COMMANDS[sign]}{}` : `\\${sign}`))
    .replace(/-(?=-)/g, '-{}');
}

/** Fonts join two commas or apostrophes into a quotation mark, and German Babel makes `"a` an umlaut. */
const LIGATURE = /,(?=,)|'(?=')|"(?=[^\s.,;:)])/g;

/** Text that stays text, in one paragraph. The space at its ends is kept, so that it can stand beside a command. */
export const latexText = (text: string): string =>
  latexSigns(text.replace(/[\s\p{Cc}]+/gu, ' ')).replace(LIGATURE, '$&{}');

/** `pages` are such as "pp. 3–4". Several keys are joined by commas. */
export function latexCite(key: string, pages = '', command = 'cite'): string {
  const place = latexText(pages).replace(/\.\s/, '.~').replaceAll('–', '--').replaceAll(']', '{]}');
  return `\\${command}${place && `[${place}]`}{${key.replace(/[\s{}%#\\~"$^]/g, '')}}`;
}
