/** The publisher's host, then the library's: `www-jstor-org.ezproxy.example.edu`, `doi-org.example.idm.oclc.org`. */
const PROXIED_HOST =
  /^(?:0-)?(.+?)\.(?:[\w-]+\.idm\.oclc\.org|[\w-]+\.proxy\.openathens\.net|(?:[\w-]*proxy[\w-]*|ezp\w*(?:-\w+)?|ezaccess|eaccess)(?:\.[\w-]+){2,})$/;
const LOGIN_HOST = /proxy|(^|\.)ezp|\.idm\.oclc\.org$|^go\.openathens\.net$/;
const TOP_LEVEL = /\.(com|org|net|edu|gov|int|info|pub|press|[a-z]{2})$/;

/** A proxy writes dots as hyphens, so a hyphen in a publisher's own name can only be known. */
const HYPHENATED = /\b(beck\.online|thieme\.connect|nomos\.elibrary|wiso\.net|jbe\.platform|cairn\.int|int\.res)(?=\.)/;

function publisherHost(written: string): string {
  if (written.includes('.')) return written;
  return written
    .replace(/--?/g, (hyphens) => (hyphens === '--' ? '-' : '.'))
    .replace(HYPHENATED, (name) => name.replace('.', '-'));
}

/** The address that a library's proxy stands in for, or the same one. */
export function withoutProxy(url: URL): URL {
  const target = LOGIN_HOST.test(url.hostname) && /^\/(login|redirector)/.test(url.pathname);
  const wanted =
    target &&
    (/[?&]url=(https?:\/\/.*)/.exec(url.search)?.[1] ?? url.searchParams.get('qurl') ?? url.searchParams.get('url'));
  if (wanted && /^https?:/.test(wanted) && URL.canParse(wanted)) return new URL(wanted);

  const host = publisherHost(PROXIED_HOST.exec(url.hostname)?.[1] ?? '');
  if (!TOP_LEVEL.test(host)) return url;
  const plain = new URL(url);
  plain.hostname = host;
  plain.port = '';
  return plain;
}
