/** Drops what only steers line breaking, and spells out ligatures. Joiners stay: they change Persian words and emoji. */
export function cleanCharacters(text: string): string {
  return text
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, '')
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'))
    .replaceAll('\u00a0', ' ')
    .normalize('NFC');
}
