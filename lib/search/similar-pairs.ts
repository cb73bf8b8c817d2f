import type { Evidence } from '@/lib/model/evidence';
import { groupBy } from '@/lib/model/group-by';
import type { SimilarPair } from '@/lib/model/suggestion';
import type { KeywordIndex } from '@/lib/text/search/keyword-index';
import { dot, nearest, unitVector } from '@/lib/text/search/vectors';

/** For each theme and each source. */
const NEIGHBOURS = 2;

/** Only this many sources look for neighbours, the latest first, though any source can be one. */
const MAX_SEEKING = 300;

const KEYWORD_DEPTH = 30;
const SEEKING_PASSAGES = 6;

interface Indexed {
  evidence: Map<string, Evidence>;
  vectors: Map<string, Float32Array>;
  keywords: KeywordIndex;
}

type GroupOf = (evidence: Evidence) => string;

const themeOf: GroupOf = ({ themeId }) => themeId;
const sourceOf: GroupOf = ({ sourceId, id }) => sourceId ?? id;

function centroidOf(members: [string, Float32Array][]): Float32Array {
  const sum = new Float32Array(members[0]?.[1].length ?? 0);
  for (const [, vector] of members) {
    for (let index = 0; index < sum.length; index++) sum[index] = (sum[index] as number) + (vector[index] as number);
  }
  return unitVector(sum);
}

/** Groups whose centroids lie close, each pair as the two members that come closest. */
function byCentroids(
  { vectors, evidence }: Indexed,
  groups: Map<string, Evidence[]>,
  seeking: string[],
): SimilarPair[] {
  const membersOf = (key: string): [string, Float32Array][] =>
    (groups.get(key) ?? []).flatMap(({ id }) =>
      vectors.has(id) ? [[id, vectors.get(id)] as [string, Float32Array]] : [],
    );
  const centroids = new Map(
    [...groups.keys()].map((key) => [key, centroidOf(membersOf(key))] as const).filter(([, { length }]) => length > 0),
  );
  return seeking.flatMap((key) => {
    const others = [...centroids].filter(([other]) => other !== key);
    const centroid = centroids.get(key);
    return (centroid ? nearest(others, centroid, NEIGHBOURS) : []).flatMap(({ id: other }) => {
      const [from] = nearest(membersOf(key), centroids.get(other) as Float32Array, 1);
      const vector = vectors.get(from?.id ?? '');
      if (!from || !vector) return [];
      const unlike = membersOf(other).filter(([id]) => evidence.get(id)?.text !== evidence.get(from.id)?.text);
      const [to] = nearest(unlike, vector, 1);
      return to
        ? {
            fromId: from.id,
            toId: to.id,
            similarity: dot(centroid as Float32Array, centroids.get(other) as Float32Array),
          }
        : [];
    });
  });
}

/** A source's latest captures and, of a file or conversation, the longest passages: "Thanks!" is about nothing. */
function seekersOf(members: Evidence[]): Evidence[] {
  const passages = members.filter(({ from }) => from === 'passages').sort((a, b) => b.text.length - a.text.length);
  return [
    ...members.filter(({ from }) => from === 'captures').slice(-NEIGHBOURS),
    ...passages.slice(0, SEEKING_PASSAGES),
  ];
}

/** For each source, the best matches of a few of its texts in other sources. */
function byKeywords(
  { keywords, evidence }: Indexed,
  groups: Map<string, Evidence[]>,
  seeking: string[],
): SimilarPair[] {
  const bestFirst = (a: { score: number }, b: { score: number }): number => b.score - a.score;
  const matches = seeking.flatMap((key) => {
    const members = groups.get(key) ?? [];
    const found = seekersOf(members).flatMap((from) => {
      // A long source's own texts are most like each other, and come first.
      const match = keywords.rank(from.text.slice(0, 2000), members.length + KEYWORD_DEPTH).find(({ id }) => {
        const to = evidence.get(id);
        return to && sourceOf(to) !== key && to.text !== from.text;
      });
      return match ? { fromId: from.id, toId: match.id, score: match.score } : [];
    });
    return found.sort(bestFirst).slice(0, NEIGHBOURS);
  });
  return matches.sort(bestFirst).map(({ score, ...candidate }) => candidate);
}

/** Links between themes first, then between sources, the most alike first. With `sourceIds`, only theirs. */
export function findSimilarPairs(index: Indexed, sourceIds?: string[]): SimilarPair[] {
  const sources = groupBy([...index.evidence.values()], sourceOf);
  const seeking = sourceIds ?? [...sources.keys()].slice(-MAX_SEEKING);
  if (index.vectors.size === 0) return byKeywords(index, sources, seeking);
  const themes = groupBy([...index.evidence.values()], themeOf);
  const mostAlikeFirst = (a: SimilarPair, b: SimilarPair): number => (b.similarity ?? 0) - (a.similarity ?? 0);
  return [
    ...byCentroids(index, themes, sourceIds ? [] : [...themes.keys()]).sort(mostAlikeFirst),
    ...byCentroids(index, sources, seeking).sort(mostAlikeFirst),
  ];
}
