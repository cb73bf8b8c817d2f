import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stampOf } from '@/lib/model/evidence';
import { Argus } from '../support/launch';
import { stock } from '../support/stock';
import { percentile, round } from './figures';

const [VECTORS, DIMENSIONS, QUERIES] = [20_000, 768, 60];
const ASSETS = join(import.meta.dirname, '../../.output/chrome-mv3/assets');

/** Runs in the page. Each query is a stored vector, whose own capture must come first. */
async function measure({ stamps, dimensions, queries, script, scope }) {
  const vectors = stamps.map(() => {
    const numbers = Float32Array.from({ length: dimensions }, () => Math.random() - 0.5);
    const length = Math.hypot(...numbers);
    return numbers.map((number) => number / length);
  });
  const database = await new Promise(
    (resolve) => (indexedDB.open('argus').onsuccess = ({ target }) => resolve(target.result)),
  );
  const transaction = database.transaction('vectors', 'readwrite');
  for (const [index, vector] of vectors.entries()) {
    transaction.objectStore('vectors').put({ id: `cap_${index}`, model: 'bench', stamp: stamps[index], vector });
  }
  await new Promise((resolve) => (transaction.oncomplete = resolve));

  const worker = new Worker(script, { type: 'module' });
  const times = [];
  for (let query = 0; query <= queries; query++) {
    const wanted = {
      scope,
      model: 'bench',
      queries: [{ text: '', vector: vectors[query] }],
      limit: 10,
      maxLength: 3000,
    };
    const start = performance.now();
    // A call as Comlink writes it.
    worker.postMessage({ id: 'bench', type: 'APPLY', path: ['find'], argumentList: [{ type: 'RAW', value: wanted }] });
    const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
    times.push(performance.now() - start);
    if (data.value?.[0]?.id !== `cap_${query}`) throw new Error(`Wrong result: ${JSON.stringify(data)}`);
  }
  return times;
}

/** From the page's message to the built Worker's answer. The first query also reads and indexes the library. */
export async function run() {
  const argus = await Argus.launch();
  try {
    const texts = Array.from({ length: VECTORS }, (_, index) => `Finding number ${index}.`);
    await stock(argus, texts);
    const page = await argus.screen('options.html');
    const [first, ...times] = await page.evaluate(measure, {
      stamps: texts.map(stampOf),
      dimensions: DIMENSIONS,
      queries: QUERIES,
      script: `/assets/${readdirSync(ASSETS).find((name) => name.startsWith('finder.worker'))}`,
      scope: { level: 'library', sessionId: '', themeId: '' },
    });
    return {
      queryP95Ms: percentile(times, 95),
      queryMedianMs: percentile(times, 50),
      firstQueryMs: round(first),
      vectors: VECTORS,
      dimensions: DIMENSIONS,
    };
  } finally {
    await argus.close();
  }
}
