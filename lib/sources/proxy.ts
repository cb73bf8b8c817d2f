/** Any site can have an address that looks like a proxy's, so one counts only once the user has confirmed it. */
export interface ProxyClaim {
  /** The proxy's own host. */
  proxy: string;
  /** The address that it says it stands in for. */
  url: string;
}

/** The publisher's host, then the library's: `www-jstor-org.ezproxy.example.edu`, `doi-org.example.idm.oclc.org`. */
const PROXIED_HOST =
  /^(?:0-)?(.+?)\.([\w-]+\.idm\.oclc\.org|[\w-]+\.proxy\.openathens\.net|(?:[\w-]*proxy[\w-]*|ezp\w*(?:-\w+)?|ezaccess|eaccess)(?:\.[\w-]+){2,})$/;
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

export function proxyClaimOf(address: string): ProxyClaim | undefined {
  if (!/^https?:/.test(address) || !URL.canParse(address)) return undefined;
  const url = new URL(address);
  const [, written = '', proxy = ''] = PROXIED_HOST.exec(url.hostname) ?? [];
  if (TOP_LEVEL.test(publisherHost(written))) {
    url.hostname = publisherHost(written);
    url.port = '';
    return { proxy, url: url.href };
  }
  if (!LOGIN_HOST.test(url.hostname) || !/^\/(login|redirector)/.test(url.pathname)) return undefined;
  const wanted =
    /[?&]url=(https?:\/\/.*)/.exec(url.search)?.[1] ??
    url.searchParams.get('qurl') ??
    url.searchParams.get('url') ??
    '';
  const isAddress = /^https?:/.test(wanted) && URL.canParse(wanted);
  return isAddress ? { proxy: url.hostname.replace(/^login\./, ''), url: wanted } : undefined;
}
