/** `board` may subscribe and add connections. A caller that `waits` stays connected and is sent nothing. */
export type Access = 'everything' | 'board' | 'waits' | 'refused';

export interface Caller {
  wants: 'socket' | 'export' | 'page';
  /** The `Host`, `Origin` and `Sec-Fetch-Site` headers. */
  host?: string;
  origin?: string;
  fetchSite?: string;
  showsToken: boolean;
  /** It shows the token that a board file was given when the user approved it. */
  isPaired?: boolean;
}

export interface AccessRules {
  port: number;
  allowedOrigins: string[];
  requireToken: boolean;
}

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** A scheme and a host: neither a wildcard nor `null`, which any site can send. */
export function isOrigin(written: unknown): written is string {
  return typeof written === 'string' && /^[a-z][a-z\d+.-]*:\/\/[^\s/*?#]+\/?$/i.test(written);
}

/** As a browser sends it: in lower case, with no final slash and no default port. */
function asSent(origin: string): string {
  return origin
    .toLowerCase()
    .replace(/\/$/, '')
    .replace(/^(http:.*):80$|^(https:.*):443$/, '$1$2');
}

/** Who gets in. The threat is websites: they can reach a loopback port, but cannot choose these headers. */
export function decideAccess(caller: Caller, rules: AccessRules): Access {
  const { wants, host = '', origin, fetchSite } = caller;
  // A site whose name was pointed at 127.0.0.1 still sends that name.
  if (!LOOPBACK_NAMES.includes(host.toLowerCase().replace(/:\d+$/, ''))) return 'refused';
  if (rules.requireToken && !caller.showsToken) return 'refused';
  // A link, an image or a script tag on another site sends no Origin.
  if (wants === 'export' && (fetchSite === 'cross-site' || fetchSite === 'same-site')) return 'refused';
  if (origin === undefined) return 'everything';
  if (origin === 'null' && wants === 'socket') return caller.isPaired ? 'board' : 'waits';
  const own = LOOPBACK_NAMES.map((name) => `http://${name}:${rules.port}`);
  return [...own, ...rules.allowedOrigins.filter(isOrigin)].map(asSent).includes(origin) ? 'board' : 'refused';
}
