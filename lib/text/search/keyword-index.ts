import MiniSearch from 'minisearch';
import { eng } from 'stopword';
import { stemOf } from './stem';
import { searchWordsOf } from './words';

/** The package's list lacks some of the words that questions are made of. */
export const STOP_WORDS = new Set([...eng, 'why', 'when', 'does', 'not', 'its', 'will', 'so', 'whom', 'whose']);

/** A pasted page as a question must not cost more than a long sentence does. */
export const MAX_QUERY_TERMS = 64;

/** Stems without stop words. Scripts that have no spaces come a character at a time, so each pair is a term too. */
export function termsOf(text: string): string[] {
  return searchWordsOf(text).flatMap(({ key, start }, index, words) => {
    if (STOP_WORDS.has(key)) return [];
    const before = words[index - 1];
    return before?.end === start ? [key, before.key + key] : stemOf(key);
  });
}

/** Ranks texts for a question, which unlike a search need not share all of its words with them. */
export class KeywordIndex {
  private readonly index = new MiniSearch({ fields: ['text'], tokenize: termsOf, processTerm: (term) => term });

  set(id: string, text: string): void {
    this.delete(id);
    this.index.add({ id, text });
  }

  delete(id: string): void {
    if (this.index.has(id)) this.index.discard(id);
  }

  /** Plain BM25, the best first. MiniSearch multiplies a score by the number of terms that matched, which is undone. */
  rank(question: string, limit: number): { id: string; score: number }[] {
    const tokenize = (text: string): string[] => [...new Set(termsOf(text))].slice(0, MAX_QUERY_TERMS);
    return this.index
      .search(question, { tokenize, bm25: { k: 1.2, b: 0.75, d: 0 } })
      .map(({ id, score, queryTerms }) => ({ id, score: score / queryTerms.length }))
      .sort((a, b) => b.score - a.score)
      .slice(0, limit);
  }
}
