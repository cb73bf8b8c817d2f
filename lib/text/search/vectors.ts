/** Of two vectors of length one, this is their cosine. Four sums do not wait for each other, as one would for itself. */
export function dot(a: Float32Array, b: Float32Array): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let index = 0;
  for (const end = a.length - 3; index < end; index += 4) {
    first += (a[index] as number) * (b[index] as number);
    second += (a[index + 1] as number) * (b[index + 1] as number);
    third += (a[index + 2] as number) * (b[index + 2] as number);
    fourth += (a[index + 3] as number) * (b[index + 3] as number);
  }
  for (; index < a.length; index++) first += (a[index] as number) * (b[index] as number);
  return first + second + third + fourth;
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
