import { type Endpoint, PROVIDERS } from '@/lib/model/model-account';
import { MODEL_QUERY } from '@/lib/protocol/board-page';
import { Refusal } from '@/lib/text/refusal';

export type ModelAddress = Omit<Endpoint, 'key'>;

/** In this tab's storage and not in its address, so that no link can choose who receives a key. */
const STORED = 'argus-model-address';

function originOf(baseUrl: string): string | undefined {
  return /^https?:\/\/[\w.-]+(:\d+)?$/.exec(URL.parse(baseUrl)?.origin ?? '')?.[0];
}

function readAddress(): ModelAddress | undefined {
  try {
    const address = JSON.parse(sessionStorage.getItem(STORED) ?? '');
    const isSound = Object.hasOwn(PROVIDERS, address.provider) && originOf(address.baseUrl);
    return isSound && new URLSearchParams(location.search).has(MODEL_QUERY) ? address : undefined;
  } catch {
    return undefined;
  }
}

/** The one model service that this page may reach, if the user has chosen one. */
export const modelAddress = readAddress();

/** A policy can be narrowed while a page runs, and never widened. So the page narrows its own before all else. */
export function narrowPolicy(): void {
  const content = `connect-src ws://127.0.0.1:* ${originOf(modelAddress?.baseUrl ?? '') ?? ''}`;
  document.head.append(
    Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content }),
  );
}

/** Loads the page anew, able to reach this address, or with none, able to reach only its socket. */
export function reopenFor(address?: ModelAddress): void {
  if (address && !originOf(address.baseUrl))
    throw new Refusal('The base URL must be a plain address that starts with https:// or http://.');
  sessionStorage.setItem(STORED, JSON.stringify(address ?? null));
  const url = new URL(location.href);
  if (address) url.searchParams.set(MODEL_QUERY, '');
  else url.searchParams.delete(MODEL_QUERY);
  history.replaceState(null, '', url);
  location.reload();
}
