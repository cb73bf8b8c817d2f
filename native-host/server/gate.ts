import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { type Access, type Caller, decideAccess } from '@/lib/protocol/access';
import type { Config } from '@/lib/protocol/config-schema';
import { messageOf } from '@/lib/text/refusal';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../system/files';
import { HOME } from '../system/home';
import type { Problems } from '../system/problems';
import { isSameSecret, newSecret } from '../system/secret';
import { isPairingToken } from './paired-boards';

export type Gate = (request: IncomingMessage, wants: Caller['wants']) => Access;

/** A request's target is not always a valid URL, so it is only split. */
export function targetOf({ url = '' }: IncomingMessage): { path: string; query: URLSearchParams } {
  const [path = '', ...query] = url.split('?');
  return { path, query: new URLSearchParams(query.join('?')) };
}

function keepToken(problems: Problems): string | undefined {
  try {
    mkdirSync(HOME.root, PRIVATE_FOLDER);
    if (!existsSync(HOME.token)) writeFileSync(HOME.token, newSecret(), { mode: PRIVATE_FILE, flag: 'wx' });
    const token = readFileSync(HOME.token, 'utf8').trim();
    if (!token) throw new Error('it is empty');
    problems.report('token');
    return token;
  } catch (error) {
    problems.report('token', {
      part: 'socket',
      message: `Nobody can use the socket, because the token in ${HOME.token} cannot be read: ${messageOf(error)}.`,
      remedy: 'Delete that file and restart the browser, which makes a new one.',
    });
    return undefined;
  }
}

/** Puts requests to `decideAccess`, under this configuration. */
export function createGate(config: Config, problems: Problems): Gate {
  const rules = {
    port: config.websocket_port,
    allowedOrigins: config.allowed_origins,
    requireToken: config.require_token,
  };
  problems.report('token');
  const token = rules.requireToken ? keepToken(problems) : undefined;

  return (request, wants) => {
    const { host, origin, authorization, 'sec-fetch-site': fetchSite } = request.headers;
    const shown = [authorization?.match(/^Bearer +(.+)$/i)?.[1], targetOf(request).query.get('token')];
    const showsToken = shown.some((candidate) => token && candidate && isSameSecret(candidate, token));
    const pairingToken = targetOf(request).query.get('pairing');
    const isPaired = !!pairingToken && isPairingToken(pairingToken);
    return decideAccess({ wants, host, origin, fetchSite, showsToken, isPaired }, rules);
  };
}
