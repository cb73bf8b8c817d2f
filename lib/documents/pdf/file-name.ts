function decoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** The name that the server suggests, or else the end of the address. */
export function fileNameOf(url: string, disposition?: string | null): string {
  const suggested =
    /filename\*=[\w-]+'[^']*'([^;]+)/i.exec(disposition ?? '') ?? /filename="?([^";]+)/i.exec(disposition ?? '');
  const path = /^(https?|file):/.test(url) ? URL.parse(url)?.pathname : undefined;
  return decoded(suggested?.[1] ?? path?.split('/').findLast(Boolean) ?? 'document.pdf');
}
