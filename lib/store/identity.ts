import { newLibraryId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import { database, type Identity } from './database';

/** Each connection to a host is one series of batches, so this recognises a log that is many months old. */
const SERIES_KEPT = 1000;

/** Until version 4 a token was random, and so is a series of one. */
function partsOf(token: string): { series: string; number: number } {
  const [series = '', number = 0] = token.split('.');
  return { series, number: Number(number) };
}

function change(edit: (identity: Identity) => Identity): Promise<Identity> {
  return database.transaction('rw', database.identity, async () => {
    const identity = edit((await readIdentity()) ?? { key: 'identity', libraryId: newLibraryId(now()), tokens: [] });
    await database.identity.put(identity);
    return identity;
  });
}

export function readIdentity(): Promise<Identity | undefined> {
  return database.identity.get('identity');
}

/** The id lives in the database itself, so a wiped browser can never write into the earlier library's folder. */
export async function ensureIdentity(): Promise<Identity> {
  return (await readIdentity()) ?? change((identity) => identity);
}

/** Gives the token of a series' next batch, once it is stored. */
export async function storeToken(series: string, number: number): Promise<string> {
  const token = `${series}.${number}`;
  await change(({ tokens, ...identity }) => ({
    ...identity,
    tokens: [...tokens.filter((kept) => partsOf(kept).series !== series).slice(-SERIES_KEPT), token],
  }));
  return token;
}

/**
 * Whether this very database sent the batch. After `k3.9` it knows `k3.4`, the end of an older log. A copy of the profile
 * that was made at `k3.4` does not know `k3.9`, since it goes on with a series of its own.
 */
export async function recogniseToken(token: string): Promise<boolean> {
  const { series, number } = partsOf(token);
  const { tokens } = await ensureIdentity();
  const latest = tokens.find((kept) => partsOf(kept).series === series);
  if (latest === undefined || partsOf(latest).number < number) return false;
  // A log that cannot be written stays at this token, however many series go by.
  if (tokens.indexOf(latest) < tokens.length - SERIES_KEPT / 2) await storeToken(series, partsOf(latest).number);
  return true;
}

export function takeNewIdentity(): Promise<Identity> {
  return change(({ key, libraryId }) => ({ key, libraryId: newLibraryId(now()), tokens: [], copiedFrom: libraryId }));
}

export async function forgetCopyNotice(): Promise<void> {
  await change(({ copiedFrom, ...identity }) => identity);
}
