/** What would end a key in BibTeX or in a Pandoc citation, or start a command in LaTeX. */
const UNSAFE = /[^\p{L}\p{M}\p{N}_:.+/-]/gu;

export const isUsableCiteKey = (key: string): boolean => key !== '' && key.length <= 100 && key.search(UNSAFE) < 0;

/** Hands out cite keys, each once. */
export class CiteKeys {
  private readonly taken: Set<string>;
  private readonly lastNumbers = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    this.taken = new Set(taken);
  }

  isFree(key: string): boolean {
    return !this.taken.has(key);
  }

  /** The wanted key, or that with a number if it is taken. */
  claim(wanted: string): string {
    const stem = wanted.replace(UNSAFE, '_');
    let [key, number] = [stem, this.lastNumbers.get(stem) ?? 1];
    while (this.taken.has(key)) key = `${stem}-${++number}`;
    this.lastNumbers.set(stem, number);
    this.taken.add(key);
    return key;
  }
}
