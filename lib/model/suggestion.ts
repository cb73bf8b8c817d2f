import type { Relation } from './connection';
import type { Evidence } from './evidence';

/** Two captures or passages that are alike. */
export interface SimilarPair {
  fromId: string;
  toId: string;
  /** From 0 to 1 by embeddings, and absent by keywords. */
  similarity?: number;
}

export interface Judgement extends Pick<Relation, 'relationship'> {
  verdict: 'genuine' | 'surface' | 'unrelated';
  reason: string;
  model: string;
}

/** A candidate, and what a model made of it. It is no connection, and is in no export, until the user accepts it. */
export interface Suggestion extends SimilarPair {
  id: string;
  sessionId: string;
  /** Of both texts. A suggestion lapses when either changes. */
  stamp: number;
  judgement?: Judgement;
  isDismissed?: boolean;
}

/** A suggestion with its ends as they are now. */
export type Discovery = Suggestion & { from: Evidence; to: Evidence };

export const pairId = ({ fromId, toId }: SimilarPair): string => JSON.stringify([fromId, toId].sort());

/** A connection joins captures, so accepting one that ends at a passage saves the passage under this id. */
export const captureIdOf = ({ id, from }: Evidence): string => (from === 'captures' ? id : `cap_${id}`);
