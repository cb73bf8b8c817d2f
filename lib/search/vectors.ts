/** Of two vectors of length one, this is their cosine. */
export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] as number) * (b[index] as number);
  return sum;
}

export function unitVector(numbers: ArrayLike<number>): Float32Array {
  const vector = Float32Array.from(numbers);
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((number) => number / length);
}

/** By rank and with no threshold, since even unrelated texts score a cosine of about one half. */
export function nearest(
  vectors: Iterable<[string, Float32Array]>,
  query: Float32Array,
  limit: number,
): { id: string; score: number }[] {
  const best: { id: string; score: number }[] = [];
  for (const [id, vector] of vectors) {
    const score = dot(vector, query);
    if (score <= (best[limit - 1]?.score ?? -Infinity)) continue;
    best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { id, score });
    best.length = Math.min(best.length, limit);
  }
  return best;
}
