// The files that a bibliography names, as plain paths.

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Takes a path, a `file:` address or EndNote's `internal-pdf:`. A web address is no file. */
export function pathOf(written: string): string[] {
  const [, scheme, rest = ''] = /^(?:([a-z-]{2,20}):\/\/)?(.*)$/is.exec(written.trim()) ?? [];
  if (!scheme) return rest ? [rest] : [];
  if (scheme === 'internal-pdf') return [percentDecoded(rest)];
  return scheme === 'file'
    ? [
        percentDecoded(rest)
          .replace(/^localhost(?=\/)/, '')
          .replace(/^\/(?=[a-z]:)/i, ''),
      ]
    : [];
}

const LOCAL_ADDRESS = /^((file|internal-pdf|papers\d?|zotero):|[a-z]:[\\/]|(~|\.\.?)?\/(?!\/)|\\\\)/i;

/** A path on this computer is of no use to the reader of a citation. Mendeley lists all of an entry's addresses in one field. */
export const publicAddressIn = (written: string): string | undefined =>
  written
    .split(/\s(?=[a-z][\w-]{1,20}:\/\/)/i)
    .map((address) => address.trim())
    .find((address) => address && !LOCAL_ADDRESS.test(address));

/** One file of the field: "Title:path:type", or only a path, whose own colons are escaped or follow a drive or a scheme. */
function pathAmong(parts: string[]): string {
  const joined: string[] = [];
  for (const part of parts) {
    const last = joined.at(-1) ?? '';
    const isDrive = /^[\\/]/.test(part) && /^([a-z]|file:\/+[a-z])$/i.test(last);
    if (isDrive || (part.startsWith('//') && /^(https?|file|zotero)$/.test(last)))
      joined.push(`${joined.pop()}:${part}`);
    else joined.push(part);
  }
  const described = joined.filter((part, index) => index < 3 || !/^(https?:|$)/.test(part));
  if (described.length > 2) return described.slice(1, -1).join(':');
  return described.length === 2 && !described[0] ? (described[1] ?? '') : described.join(':');
}

/**
 * Zotero and JabRef write `Full Text:C\:\\papers\\a.pdf:application/pdf`, Better BibTeX only the path, and Mendeley
 * `:C$\backslash$:/papers/a{\_}b.pdf:pdf`, with its accents in TeX. Semicolons part the files, and in Calibre commas.
 */
export function pathsInFileField(field: string, readAccent: (tex: string) => string): string[] {
  const text = field
    .replace(/[ \t]{0,80}\n\s*/g, ' ')
    .replaceAll('$\\backslash$', '\\')
    .replace(/\{\\(?:[^{}]{1,20}|[^{}]{1,3}\{[^{}]{0,3}\})\}/g, (tex) => (tex === '{\\~{}}' ? '~' : readAccent(tex)))
    .replace(/(?<=:[A-Z]{2,10}), (?=:)/g, ';');
  // In `C:\papers\_old` a backslash is only itself.
  const isEscaped = !/\\[\p{L}\p{N}]/u.test(text.replaceAll('\\\\', ''));
  const files = [['']];
  for (const [token] of text.matchAll(isEscaped ? /\\.|[^\\:;]+|./gs : /\\[:;]|[^\\:;]+|./gs)) {
    const parts = files.at(-1) ?? [];
    if (token === ';') files.push(['']);
    else if (token === ':') parts.push('');
    else parts.push(parts.pop() + (token.length === 2 ? token.replace(/^\\/, '') : token));
  }
  return files.flatMap((parts) => pathOf(pathAmong(parts)));
}
