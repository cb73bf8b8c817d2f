import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nearest } from '@/lib/text/search/vectors';

test('the nearest vectors are those that sorting all of them would give, at any length', () => {
  const vectorsOf = (length) =>
    fc.array(fc.array(fc.integer({ min: -9, max: 9 }), { minLength: length, maxLength: length }), { minLength: 2 });
  const property = fc.property(fc.integer({ min: 1, max: 11 }).chain(vectorsOf), ([query, ...others]) => {
    const sorted = others
      .map((vector, id) => ({ id, score: vector.reduce((sum, number, index) => sum + number * query[index], 0) }))
      .sort((a, b) => b.score - a.score);
    const stored = others.map((vector, id) => [id, Float32Array.from(vector)]);
    expect(nearest(stored, Float32Array.from(query), 3)).toEqual(sorted.slice(0, 3));
  });
  fc.assert(property, { seed: 6 });
});
