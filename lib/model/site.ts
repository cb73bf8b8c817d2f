/** The name under which a site is switched off: its host, or one name for all local files. */
export function siteOf(url: string): string | undefined {
  if (url.startsWith('file:')) return 'Local files';
  return /^https?:/.test(url) ? URL.parse(url)?.hostname.replace(/^www\./, '') : undefined;
}
