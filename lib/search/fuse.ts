/** The constant of reciprocal rank fusion's authors. It keeps one first place from outweighing several good ones. */
const DAMPING = 60;

/** One order from several, by rank alone, as a cosine and a keyword score cannot be compared. */
export function fuse(rankings: { ranked: { id: string }[]; weight: number }[]): string[] {
  const scores = new Map<string, number>();
  for (const { ranked, weight } of rankings) {
    for (const [rank, { id }] of ranked.entries()) scores.set(id, (scores.get(id) ?? 0) + weight / (DAMPING + rank));
  }
  return [...scores].sort((a, b) => b[1] - a[1]).map(([id]) => id);
}
