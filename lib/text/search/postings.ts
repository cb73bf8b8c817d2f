/** For each word number, the texts of an index that have it. It is made in two passes and never changed. */
export class Postings {
  /** How many of the index's texts it covers. */
  readonly textCount: number;
  private readonly starts: Uint32Array;
  private readonly texts: Uint32Array;

  constructor(words: Uint32Array, ends: number[], wordCount: number) {
    const next = new Uint32Array(wordCount + 1);
    for (let at = 0; at < words.length; at++) (next[(words[at] as number) + 1] as number)++;
    for (let word = 0; word < wordCount; word++) (next[word + 1] as number) += next[word] as number;
    this.textCount = ends.length;
    this.starts = next.slice();
    this.texts = new Uint32Array(words.length);
    for (let text = 0, at = 0; text < ends.length; text++) {
      for (; at < (ends[text] as number); at++) this.texts[(next[words[at] as number] as number)++] = text;
    }
  }

  /** Raises the score of each text that has a word. */
  raise(scores: Uint8Array, word: number, score: number): void {
    const { texts, starts } = this;
    for (let at = starts[word] ?? 0, end = starts[word + 1] ?? 0; at < end; at++) {
      const text = texts[at] as number;
      if ((scores[text] as number) < score) scores[text] = score;
    }
  }
}
