// An index of every piece of five characters (a 5-gram) in a text. Each piece of a pattern votes for the start that the
// pattern would have if that piece were in its place. If "impro" is at 4 in the pattern and at 1,004 in the text, it
// votes for 1,000. An edit spoils only the few pieces that touch it, so the true start still wins.

const GRAM = 5;
const HASH_BITS = 18;
/** A piece that is all over the text says nothing about where a quote is, and would cost the most to follow. */
const MAX_OCCURRENCES = 200;
const BAND = 32;
const MAX_PLACES = 3;

const FACTOR = 0x9e3779b1;
const FIRST_FACTOR = Number(BigInt(FACTOR) ** BigInt(GRAM) % 2n ** 32n);

/** The hash of the piece that starts at each place. Each follows from the one before, less its first character. */
function hashesOf(text: string): Uint32Array {
  const hashes = new Uint32Array(Math.max(0, text.length - GRAM + 1));
  let hash = 0;
  for (let end = 0; end < text.length; end++) {
    if (end >= GRAM) hash = (hash - Math.imul(text.charCodeAt(end - GRAM), FIRST_FACTOR)) | 0;
    hash = Math.imul(hash + text.charCodeAt(end), FACTOR);
    if (end >= GRAM - 1) hashes[end - GRAM + 1] = hash >>> (32 - HASH_BITS);
  }
  return hashes;
}

/** Finds where a text has most in common with a pattern, without reading the whole text for each pattern. */
export class GramIndex {
  /** Chains of the places with one hash, each stored plus one so that zero ends a chain. */
  readonly #last = new Uint32Array(2 ** HASH_BITS);
  readonly #previous: Uint32Array;
  readonly #counts = new Uint32Array(2 ** HASH_BITS);

  constructor(text: string) {
    this.#previous = new Uint32Array(text.length + 1);
    const hashes = hashesOf(text);
    for (let start = 0; start < hashes.length; start++) {
      const hash = hashes[start] ?? 0;
      this.#previous[start + 1] = this.#last[hash] ?? 0;
      this.#last[hash] = start + 1;
      this.#counts[hash] = (this.#counts[hash] ?? 0) + 1;
    }
  }

  /** About where the pattern would start, likeliest first. */
  likelyStarts(pattern: string): number[] {
    const votes = new Map<number, number>();
    for (const [offset, hash] of hashesOf(pattern).entries()) {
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
