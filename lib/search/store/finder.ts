import { type Evidence, type Scope, stampOf } from '@/lib/model/evidence';
import type { SimilarPair } from '@/lib/model/suggestion';
import { bestPart } from '@/lib/text/search/best-part';
import { nearest } from '@/lib/text/search/vectors';
import { findSimilarPairs } from '../similar-pairs';
import { ScopeIndex } from './scope-index';

/** How deep each ranking goes before they are fused. */
const DEPTH = 50;

/** `model` names the vectors to use, if any. */
export interface Where {
  scope: Scope;
  model?: string;
}

export interface Wanted extends Where {
  /** The first counts most. The others are its context, such as the question before it. */
  queries: { text: string; vector?: Float32Array }[];
  limit: number;
  /** A longer text is cut to its best part. */
  maxLength: number;
}

/** What the retrieval Worker does. It never reads the table of private notes. */
export interface Finder {
  find(wanted: Wanted): Promise<Evidence[]>;
  candidates(wanted: Where & { sourceIds?: string[] }): Promise<SimilarPair[]>;
  /** The next texts to embed, and how many there are in all. */
  unembedded(
    wanted: Where & { limit: number },
  ): Promise<{ next: { id: string; text: string; stamp: number }[]; count: number }>;
}

/** The constant of reciprocal rank fusion's authors. It keeps one first place from outweighing several good ones. */
const DAMPING = 60;

/** One order from several, by rank alone, as a cosine and a keyword score cannot be compared. */
function fuse(rankings: { ranked: { id: string }[]; weight: number }[]): string[] {
  const scores = new Map<string, number>();
  for (const { ranked, weight } of rankings) {
    for (const [rank, { id }] of ranked.entries()) scores.set(id, (scores.get(id) ?? 0) + weight / (DAMPING + rank));
  }
  return [...scores].sort((a, b) => b[1] - a[1]).map(([id]) => id);
}

/** It keeps the index of the last scope that it was asked about. Its calls must not overlap. */
export function createFinder(): Finder {
  let last: { key: string; index: ScopeIndex } | undefined;

  async function indexOf({ scope, model }: Where): Promise<ScopeIndex> {
    const key = JSON.stringify([{ theme: scope.themeId, session: scope.sessionId, library: '' }[scope.level], model]);
    if (last?.key !== key) last = { key, index: new ScopeIndex(scope, model) };
    await last.index.catchUp();
    return last.index;
  }

  return {
    async find({ queries, limit, maxLength, ...where }) {
      const index = await indexOf(where);
      if (where.model) await index.loadVectors();
      const rankings = queries.flatMap(({ text, vector }, position) =>
        [index.keywords.rank(text, DEPTH), vector ? nearest(index.vectors, vector, DEPTH) : []].map((ranked) => ({
          ranked,
          weight: position === 0 ? 1 : 0.5,
        })),
      );
      const ranked = fuse(rankings).flatMap((id) => index.evidence.get(id) ?? []);
      const words = queries.map(({ text }) => text).join('\n');
      // A capture copied to another session, or a file in two themes, counts once.
      return ranked
        .filter(
          ({ text, sourceId }, at) =>
            at === ranked.findIndex((other) => other.text === text && other.sourceId === sourceId),
        )
        .slice(0, limit)
        .map((evidence) => ({ ...evidence, text: bestPart(evidence.text, words, maxLength) }));
    },

    async candidates({ sourceIds, ...where }) {
      const index = await indexOf(where);
      if (where.model) await index.loadVectors();
      return findSimilarPairs(index, sourceIds);
    },

    async unembedded({ limit, ...where }) {
      const lacking = await (await indexOf(where)).loadVectors();
      const next = lacking.slice(0, limit).map(({ id, text }) => ({ id, text, stamp: stampOf(text) }));
      return { next, count: lacking.length };
    },
  };
}
