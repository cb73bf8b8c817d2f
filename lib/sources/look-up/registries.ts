// The only code that talks to a registry. Crossref is asked first, since it alone lists retractions. doi.org answers for
// the other agencies, such as DataCite, which has arXiv's and Zenodo's DOIs.
import pLimit from 'p-limit';
import type { RegistryRecord } from '@/lib/model/look-up';
import type { Source } from '@/lib/model/source';
import { Refusal } from '@/lib/text/refusal';
import { arxivPaper } from '../arxiv';
import { doiUrl } from '../citation';
import { matchByDoi, matchByTitle, type RegistryMatch } from './agreement';
import type { RegistryQuestion } from './question';
import { readRegistryRecord } from './registry-record';

const CROSSREF = 'https://api.crossref.org/works';
const TIMEOUT_MS = 20_000;
const CANDIDATES = 5;

/** Between two requests, where a registry names no rate. */
const USUAL_GAP_MS = 250;
/** After a 429 that names no time. */
const USUAL_REST_MS = 60_000;
/** A request waits this long for its turn at most, and fails past that. */
const LONGEST_WAIT_MS = 10_000;

/** Nothing is known of the work yet, and a later try may succeed. */
export class Unanswered extends Refusal {}

const inTurn = pLimit(1);
/** By host. */
const notBefore = new Map<string, number>();

function pauseAfter({ status, headers }: Response): number {
  const seconds = (name: string): number => Number.parseFloat(headers.get(name) ?? '') * 1000;
  if (status === 429) return Math.min(seconds('retry-after') || USUAL_REST_MS, 60 * USUAL_REST_MS);
  const gap = seconds('x-rate-limit-interval') / Number(headers.get('x-rate-limit-limit'));
  return Number.isFinite(gap) ? Math.min(gap, USUAL_REST_MS) : USUAL_GAP_MS;
}

/** Nothing where the registry does not know the work. */
function fetchJson(name: string, url: string, accept: string): Promise<unknown> {
  const { host } = new URL(url);
  const busy = new Unanswered(`${name} has asked ARGUS to wait.`);
  return inTurn(async () => {
    const wait = (notBefore.get(host) ?? 0) - Date.now();
    if (wait > LONGEST_WAIT_MS) throw busy;
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    const unreachable = (): never => {
      throw new Unanswered(`${name} could not be reached.`);
    };
    const response = await fetch(url, {
      headers: { accept },
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(unreachable);
    notBefore.set(host, Date.now() + pauseAfter(response));
    if (response.status === 429) throw busy;
    // doi.org sends a request on to the work's own page where its agency has no record to give.
    const isPage = response.redirected && !response.headers.get('content-type')?.includes('json');
    if (isPage || [204, 400, 404, 406, 410].includes(response.status)) return void response.body?.cancel();
    if (!response.ok) throw new Unanswered(`${name} answered with error ${response.status}.`);
    // A hotel's login page answers for every address.
    return response.json().catch(unreachable);
  });
}

async function askCrossref(path: string): Promise<Record<string, unknown>> {
  return Object(Object(await fetchJson('Crossref', CROSSREF + path, 'application/json')).message);
}

async function recordOfDoi(doi: string): Promise<RegistryRecord | undefined> {
  const atCrossref = arxivPaper(doi) ? undefined : readRegistryRecord(await askCrossref(`/${encodeURIComponent(doi)}`));
  return (
    atCrossref ?? readRegistryRecord(await fetchJson('doi.org', doiUrl(doi), 'application/vnd.citationstyles.csl+json'))
  );
}

/** Call it only on the user's click or under their setting: it tells a registry what they read. */
export async function askRegistries(source: Source, question: RegistryQuestion): Promise<RegistryMatch> {
  if ('doi' in question) {
    const record = await recordOfDoi(question.doi);
    return record && matchByDoi(source, record);
  }
  const query = new URLSearchParams({
    'query.bibliographic': `${question.title} ${question.author}`.trim(),
    rows: String(CANDIDATES),
  });
  const { items } = await askCrossref(`?${query}`);
  const records = (Array.isArray(items) ? items : []).flatMap((item) => readRegistryRecord(item) ?? []);
  return matchByTitle(source, records);
}
