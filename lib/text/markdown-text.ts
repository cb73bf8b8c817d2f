/**
 * What CommonMark, Pandoc or Obsidian would take for markup anywhere in a line. A sign is left alone where it means
 * nothing to them, so that a model or a person who reads the file finds ordinary prose as it was.
 */
const INLINE_SIGNS = new RegExp(
  [
    /[\\`*{^]/,
    /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
    // Pandoc makes a link of any words in brackets that are also a heading.
    /(?<=!)\[|\[(?!(?:[\d,.…– -]*[\d.…]|sic)\](?![(:]|\[(?!\d)))/,
    /<(?=[\p{L}/!?]|[^\s<]{0,64}@)/u,
    /&(?=#?\w+;)/,
    /~(?=\S)|(?<=\S)~/,
    // No formula ends before a digit.
    /\$(?!\d)/,
    /(?<![\p{L}\p{N}])@/u,
    /(?<!\S)#(?!\d)|#$/,
    /(?<=-)-|(?<==)=|(?<=%)%/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

/**
 * What would open a list, a quotation, a rule, a definition or a table. Pandoc also numbers lists by letter and
 * by numeral. The look ahead comes first, or the look behind would run over a row of digits from each of them.
 */
const OPENING_SIGN = /^[-+=:%>|~#]|^\((?=\w+\))|(?=[.)](?:\s|$))(?<=^(?:\d+|[a-z]|[ivxlcdm]+)).|(?<=^table):/i;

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

/** A bracket that is harmless in prose would end a link's text or a citation. */
const withinBrackets = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(INLINE_SIGNS, '\\$&')
    .replace(/\\.|[[\]]/g, (sign) => (sign.length > 1 ? sign : `\\${sign}`));

export function markdownLink(text: string, url: string): string {
  const address = url
    .replace(/[\s<>"\\`|]/g, encodeURIComponent)
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
  return `[${withinBrackets(text)}](${address})`;
}

/** Only an address that a reader could follow safely becomes a link. One of an extension's pages means nothing to them. */
export function markdownAddress(url: string): string {
  if (/^(chrome|moz)-extension:/.test(url)) return '';
  return /^(https?|file):/i.test(url) ? `<${url.replace(/[\s<>]/g, encodeURIComponent)}>` : markdownLine(url);
}

/** Pandoc ends a bare key at punctuation that no letter follows. */
export function pandocCitation(key: string, pages = ''): string {
  const written = /^[\p{L}\p{N}_]+([:.+/-][\p{L}\p{N}_]+)*$/u.test(key) ? key : `{${key}}`;
  return `[@${written}${pages && `, ${withinBrackets(pages).replaceAll(';', ',')}`}]`;
}
