const pairsOf = (text: string): Set<string> =>
  new Set(Array.from({ length: Math.max(0, text.length - 1) }, (_, index) => text.slice(index, index + 2)));

/** The share of letter pairs that two texts have in common, from 0 to 1 (Dice's coefficient). */
export function letterLikeness(a: string, b: string): number {
  const [ours, theirs] = [pairsOf(a), pairsOf(b)];
  return ([...ours].filter((pair) => theirs.has(pair)).length * 2) / (ours.size + theirs.size || 1);
}
