/** Escapes only what Markdown would take for markup, so that ordinary prose keeps every byte. */
export function markdownText(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(
      /[\\`*]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?=[a-z/!?])|&(?=#?\w+;)|\](?=[([:{])|\[(?=[\^@[])|~(?=\S)|(?<=\S)~/giu,
      '\\$&',
    )
    .replace(/^([ \t]*)([#>|]|[-+=](?=[-=\s]|$))/gm, '$1\\$2')
    .replace(/^([ \t]*\d+)([.)](?=\s))/gm, '$1\\$2');
}

export const markdownLine = (text: string): string => markdownText(text.replace(/\s+/g, ' ').trim());

/** Only an address that a reader could follow safely becomes a link. One of an extension's pages means nothing to them. */
export function markdownLink(url: string): string {
  if (/^(chrome|moz)-extension:/.test(url)) return '';
  return /^(https?|file):/i.test(url) ? `<${url.replace(/[\s<>]/g, encodeURIComponent)}>` : markdownLine(url);
}
