const GRAM = 5;
const HASH_BITS = 18;
/** A piece that is all over the text says nothing about where a quote is, and would cost the most to follow. */
const MAX_OCCURRENCES = 200;
const BAND = 32;
const MAX_PLACES = 3;

function hashAt(text: string, start: number): number {
  let hash = 0;
  for (let index = start; index < start + GRAM; index++) hash = Math.imul(hash + text.charCodeAt(index), 0x9e3779b1);
  return hash >>> (32 - HASH_BITS);
}

/** Finds where a text has most in common with a pattern, without reading the whole text for each pattern. */
export class GramIndex {
  /** Chains of the places with one hash, each stored plus one so that zero ends a chain. */
  readonly #last = new Uint32Array(2 ** HASH_BITS);
  readonly #previous: Uint32Array;
  readonly #counts = new Uint32Array(2 ** HASH_BITS);

  constructor(text: string) {
    this.#previous = new Uint32Array(text.length + 1);
    for (let start = 0; start + GRAM <= text.length; start++) {
      const hash = hashAt(text, start);
      this.#previous[start + 1] = this.#last[hash] ?? 0;
      this.#last[hash] = start + 1;
      this.#counts[hash] = (this.#counts[hash] ?? 0) + 1;
    }
  }

  /** About where the pattern would start, likeliest first. */
  likelyStarts(pattern: string): number[] {
    const votes = new Map<number, number>();
    for (let offset = 0; offset + GRAM <= pattern.length; offset++) {
      const hash = hashAt(pattern, offset);
      const count = this.#counts[hash] ?? 0;
      if (count > MAX_OCCURRENCES) continue;
      for (let place = this.#last[hash]; place; place = this.#previous[place]) {
        const band = Math.round((place - 1 - offset) / BAND);
        votes.set(band, (votes.get(band) ?? 0) + 1);
      }
    }
    const ranked = [...votes].filter(([, count]) => count >= GRAM).sort((a, b) => b[1] - a[1]);
    const bands: number[] = [];
    for (const [band] of ranked) {
      if (bands.every((taken) => Math.abs(taken - band) > 1)) bands.push(band);
      if (bands.length === MAX_PLACES) break;
    }
    return bands.map((band) => band * BAND);
  }
}
