import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { KeywordIndex } from '@/lib/text/search/keyword-index';
import { percentile, round } from './figures';

const DEPTH = 10;

const gainOf = (hits) => hits.reduce((sum, isHit, rank) => sum + (isHit ? 1 / Math.log2(rank + 2) : 0), 0);

/** Ask's keyword retrieval on `documents.jsonl` (`id`, `text`) and `queries.jsonl` (`text`, `relevant`). */
export async function run(directory) {
  if (!directory) throw new Error('Give the folder that holds documents.jsonl and queries.jsonl.');
  const read = (name) =>
    readFileSync(join(directory, name), 'utf8')
      .split('\n')
      .flatMap((line) => (line.trim() ? JSON.parse(line.trim()) : []));
  const documents = read('documents.jsonl');
  const queries = read('queries.jsonl').filter(({ relevant }) => relevant.length > 0);

  const index = new KeywordIndex();
  const started = performance.now();
  for (const { id, text } of documents) index.set(String(id), text);
  const indexMs = round(performance.now() - started);

  const times = [];
  let total = 0;
  for (const { text, relevant } of queries) {
    const start = performance.now();
    const ranked = index.rank(text, DEPTH);
    times.push(performance.now() - start);
    const wanted = new Set(relevant.map(String));
    total += gainOf(ranked.map(({ id }) => wanted.has(id))) / gainOf([...wanted].slice(0, DEPTH).map(() => true));
  }
  const ndcg10 = Number((total / queries.length).toFixed(4));
  return { ndcg10, queryP95Ms: percentile(times, 95), indexMs, documents: documents.length, queries: queries.length };
}
