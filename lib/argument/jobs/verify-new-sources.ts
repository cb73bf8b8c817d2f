import { modelSettings } from '@/lib/ai/store/model-account';
import { savedService } from '@/lib/ai/store/saved-service';
import { currentFiling } from '@/lib/store/queries/filing';
import { watch } from '@/lib/store/watch';
import { counted } from '@/lib/text/excerpt';
import { messageOf } from '@/lib/text/refusal';
import { discoveriesIn, markVerified, unverifiedSources } from '../store/suggestion-rows';

/** An import arrives in many commits, and is judged once it has settled. */
const SETTLE_MS = 2000;

/** Few enough that all their candidates fit into one round. Marking them verified starts the next. */
const SOURCES_AT_ONCE = 10;

async function waiting(): Promise<{ sessionId: string; sourceIds: string[] } | undefined> {
  const since = (await modelSettings())?.verifiesSince;
  const sessionId = since && (await currentFiling())?.session.id;
  if (!since || !sessionId) return undefined;
  const sourceIds = (await unverifiedSources(sessionId, since)).slice(0, SOURCES_AT_ONCE);
  return sourceIds.length > 0 ? { sessionId, sourceIds } : undefined;
}

/** Says something to the user. */
type Tell = (message: { text: string; failed?: boolean }) => void;

async function verifyWaiting(tell: Tell): Promise<void> {
  const [work, service] = [await waiting(), await savedService()];
  if (!work || !service) return;
  const [{ computeConnections, verify }, { finder }] = await Promise.all([
    import('./discover'),
    import('@/lib/search/jobs/finder-client'),
  ]);
  const context = { service, finder };
  const { candidates } = await computeConnections(context, work.sessionId, work.sourceIds);
  await verify(context, candidates);
  await markVerified(work.sourceIds);
  const genuine = (await discoveriesIn(work.sessionId)).filter(
    ({ id, judgement }) => judgement?.verdict === 'genuine' && candidates.some((candidate) => candidate.id === id),
  );
  if (genuine.length > 0) tell({ text: `${counted(genuine.length, 'new link')} suggested in the graph’s Discoveries` });
}

/** Runs in the panel and the workspace, one at a time. With neither open, new sources wait for the next that is. */
export function verifyNewSources(tell: Tell): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let hasFailed = false;
  function tellOnce(error: unknown): void {
    if (!hasFailed) tell({ text: `New sources wait to be verified. ${messageOf(error)}`, failed: true });
    hasFailed = true;
  }
  watch(
    waiting,
    (work) => {
      clearTimeout(timer);
      if (work)
        timer = setTimeout(
          () => navigator.locks.request('verify new sources', () => verifyWaiting(tell)).catch(tellOnce),
          SETTLE_MS,
        );
    },
    tellOnce,
  );
}
