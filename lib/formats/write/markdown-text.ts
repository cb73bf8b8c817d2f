/** What means something anywhere in a line to CommonMark, Pandoc or Obsidian. */
const INLINE_SIGNS = /[\\`*_{}[\]<>#|~^$@]|&(?=#?\w+;)|(?<=-)-|(?<==)=|(?<=%)%/g;

/** What would open a list, a rule, a definition or a table. Pandoc also numbers lists by letter and by numeral. */
const OPENING_SIGN = /^[-+=:%(]|(?<=^(?:\d+|[a-z]|[ivxlcdm]+))[.)](?=\s|$)|(?<=^table):/i;

const escapeLine = (line: string): string => line.trim().replace(INLINE_SIGNS, '\\$&').replace(OPENING_SIGN, '\\$&');

/** Text that stays text, on one line. */
export const markdownLine = (text: string): string => escapeLine(text.replace(/\s+/g, ' '));

/** Text that stays text, with its line breaks, and with `margin` before each line. */
export function markdownBlock(text: string, margin = ''): string {
  const lines = text
    .trim()
    .split(/\r\n?|\n/)
    .map(escapeLine);
  return lines.map((line, index) => (line ? margin + line + (lines[index + 1] ? '  ' : '') : margin.trim())).join('\n');
}

export function markdownLink(text: string, url: string): string {
  const address = url
    .replace(/[\s<>"\\`|]/g, encodeURIComponent)
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
  return `[${markdownLine(text)}](${address})`;
}

/** Pandoc ends a bare key at punctuation that no letter follows. */
export function pandocCitation(key: string, pages = ''): string {
  const written = /^[\p{L}\p{N}_]+([:.+/-][\p{L}\p{N}_]+)*$/u.test(key) ? key : `{${key}}`;
  return `[@${written}${pages && `, ${pages.replace(/\s+/g, ' ').replace(INLINE_SIGNS, '\\$&').replaceAll(';', ',')}`}]`;
}
