import { type Evidence, stampOf } from '@/lib/model/evidence';
import { captureIdOf, type Discovery, pairId, type SimilarPair, type Suggestion } from '@/lib/model/suggestion';
import { getEvidence } from '@/lib/search/store/evidence';
import { database } from '@/lib/store/database';
import { connectionsIn } from '@/lib/store/queries/connections';

/** As many as a person will read, and as one Verify should cost. */
const MAX_NEW_CANDIDATES = 40;

const stampOfPair = (from: Evidence, to: Evidence): number => stampOf(from.text) ^ stampOf(to.text);

/** Those whose ends still exist and are not connected yet. So undoing an acceptance brings its suggestion back. */
async function withEnds<Pair extends SimilarPair>(
  sessionId: string,
  pairs: Pair[],
): Promise<(Pair & Pick<Discovery, 'from' | 'to'>)[]> {
  const ends = await getEvidence(pairs.flatMap(({ fromId, toId }) => [fromId, toId]));
  const connected = new Set((await connectionsIn(sessionId)).map(pairId));
  return pairs.flatMap((pair) => {
    const [from, to] = [ends.get(pair.fromId), ends.get(pair.toId)];
    if (from?.sessionId !== sessionId || to?.sessionId !== sessionId) return [];
    return connected.has(pairId({ fromId: captureIdOf(from), toId: captureIdOf(to) })) ? [] : { ...pair, from, to };
  });
}

export async function discoveriesIn(sessionId: string): Promise<Discovery[]> {
  const stored = await database.suggestions
    .where({ sessionId })
    .filter(({ isDismissed }) => !isDismissed)
    .toArray();
  return (await withEnds(sessionId, stored))
    .filter(({ stamp, from, to }) => stamp === stampOfPair(from, to))
    .sort((a, b) => (b.similarity ?? 0) - (a.similarity ?? 0));
}

/** Keeps the first candidates that were neither judged nor dismissed before, and gives them. */
export async function addCandidates(sessionId: string, candidates: SimilarPair[]): Promise<Discovery[]> {
  const pairs = await withEnds(sessionId, [...new Map(candidates.map((pair) => [pairId(pair), pair])).values()]);
  const known = await database.suggestions.bulkGet(pairs.map(pairId));
  const fresh = pairs
    .map((pair) => ({ ...pair, id: pairId(pair), sessionId, stamp: stampOfPair(pair.from, pair.to) }))
    .filter(
      ({ stamp }, index) => known[index]?.stamp !== stamp || !(known[index].judgement || known[index].isDismissed),
    )
    .slice(0, MAX_NEW_CANDIDATES);
  await database.suggestions.bulkPut(fresh.map(({ from, to, ...suggestion }) => suggestion));
  return fresh;
}

export async function dropUnjudged(sessionId: string): Promise<void> {
  await database.suggestions
    .where({ sessionId })
    .filter(({ judgement, isDismissed }) => !judgement && !isDismissed)
    .delete();
}

export async function updateSuggestion(id: string, fields: Partial<Suggestion>): Promise<void> {
  await database.suggestions.update(id, fields);
}

/** The sources that a session has gained since a moment, and whose links have not been verified. */
export async function unverifiedSources(
  sessionId: string,
  since: { time: string; revision: number },
): Promise<string[]> {
  const changed = await database.sources.where('rev').above(since.revision).toArray();
  const ids = changed.flatMap(({ id, createdAt }) => (createdAt >= since.time ? id : []));
  const verified = await database.verifiedSources.bulkGet(ids);
  const held: string[] = [];
  for (const sourceId of ids.filter((_, index) => !verified[index])) {
    const passage = database.passages.where({ sourceId }).filter((each) => each.sessionId === sessionId);
    if ((await database.captures.where({ sessionId, sourceId }).first()) ?? (await passage.first()))
      held.push(sourceId);
  }
  return held;
}

export async function markVerified(sourceIds: string[]): Promise<void> {
  await database.verifiedSources.bulkPut(sourceIds.map((id) => ({ id })));
}
