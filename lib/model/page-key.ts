/** Only names that never choose content. `ref` and `source` do on some sites, so they stay. */
const TRACKING =
  /^(utm_\w+|(fb|g|d|ms|tw|tt|y)clid|[gw]braid|gad_\w+|mc_[ce]id|_ga|_gl|_hs(enc|mi)|hsctatracking|mkt_tok|igsh(id)?|vero_\w+|oly_\w+|(pk|mtm)_\w+|wt\.\w+|ref_(src|url)|s_cid|cmpid|smid|srsltid|guccounter|guce_\w+|casa_token|dgcid|via%3dihub|phpsessid|jsessionid)$/i;

/** The URL as it is cited: no login, tracking parameters or place on the page. A `#/route` is a page. */
export function plainUrl(url: string): string {
  if (!URL.canParse(url)) return url;
  const plain = new URL(url);
  plain.username = '';
  plain.password = '';
  plain.pathname = plain.pathname.replace(/;jsessionid=[^/]*/i, '');
  plain.search = plain.search
    .slice(1)
    .split('&')
    .filter((parameter) => parameter && !TRACKING.test(parameter.replace(/=.*/, '')))
    .join('&');
  plain.hash = /^#[!/]./.test(plain.hash) ? plain.hash.replace(/(?<=.)#.*|:~:.*/, '') : '';
  return plain.href;
}

/** Equal for two URLs that show the same page. */
export function pageKey(url: string): string {
  if (!URL.canParse(url)) return url;
  const key = new URL(plainUrl(url));
  key.searchParams.sort();
  return key.href;
}

/** The name under which a site is switched off: its host, or one name for all local files. */
export function siteOf(url: string): string | undefined {
  if (url.startsWith('file:')) return 'Local files';
  return /^https?:/.test(url) ? URL.parse(url)?.hostname.replace(/^www\./, '') : undefined;
}
