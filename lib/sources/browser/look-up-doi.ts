import type { Csl } from '@/lib/model/source';
import { Refusal } from '@/lib/text/refusal';
import { readCrossref } from '../crossref';

const TIMEOUT_MS = 20_000;

function refuse(what: string, remedy: string): never {
  throw new Refusal(`${what} The record is unchanged. ${remedy}`);
}

/** Asks Crossref about one DOI. Call it only on the user's click: it tells Crossref what they read. */
export async function lookUpDoi(doi: string): Promise<Partial<Csl>> {
  const response = await fetch(`https://api.crossref.org/works/${encodeURIComponent(doi)}`, {
    credentials: 'omit',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => refuse('Crossref could not be reached.', 'Check your connection and try again.'));
  if (response.status === 404)
    refuse('Crossref does not know this DOI.', 'Check the DOI, or correct the details yourself.');
  if (!response.ok) refuse(`Crossref answered with error ${response.status}.`, 'Try again in a minute.');
  return readCrossref(await response.json().catch(() => undefined));
}
