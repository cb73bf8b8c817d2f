import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { KeywordIndex } from '@/lib/text/search/keyword-index';
import { SegmentWriter, TextSegment } from '@/lib/text/search/text-segment';
import { clausesOfQuestion, scoreQuestion } from '@/lib/text/search/window-scores';
import { percentile, round } from './figures';

const DEPTH = 10;

const gainOf = (hits) => hits.reduce((sum, isHit, rank) => sum + (isHit ? 1 / Math.log2(rank + 2) : 0), 0);

function ndcgOf(queries, rank) {
  const gains = queries.map(({ text, relevant }) => {
    const wanted = new Set(relevant.map(String));
    return gainOf(rank(text).map((id) => wanted.has(id))) / gainOf([...wanted].slice(0, DEPTH).map(() => true));
  });
  return Number((gains.reduce((sum, gain) => sum + gain) / queries.length).toFixed(4));
}

/** Each document as a kept text, ranked by its best passage. */
function rankerOfTexts(documents) {
  const writer = new SegmentWriter();
  for (const { id, text } of documents) writer.add(String(id), text);
  const segment = new TextSegment(writer.finish().buffer);
  return (question) => {
    const scores = scoreQuestion([segment], clausesOfQuestion(question)).scores.get(segment);
    const windows = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
    return [...new Set(windows.map((window) => segment.nameAt(window)))].slice(0, DEPTH);
  };
}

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
  const ndcg10 = ndcgOf(queries, (text) => {
    const start = performance.now();
    const ranked = index.rank(text, DEPTH);
    times.push(performance.now() - start);
    return ranked.map(({ id }) => id);
  });
  return {
    ndcg10,
    textsNdcg10: ndcgOf(queries, rankerOfTexts(documents)),
    queryP95Ms: percentile(times, 95),
    indexMs,
    documents: documents.length,
    queries: queries.length,
  };
}
