import { citeKeyChoices } from '@/lib/model/cite-key-choices';
import type { Source } from '@/lib/model/source';

/** What would end a key in BibTeX or in Pandoc's reading of it, start a command in LaTeX, or make a link in Markdown. */
const UNSAFE = /[^\p{L}\p{M}\p{N}_:.+/'*&?!;=@()[\]-]|(?<=\])\(/gu;

export const isUsableCiteKey = (key: string): boolean => key !== '' && key.length <= 200 && key.search(UNSAFE) < 0;

/** Hands out cite keys outside the store, to a file that is being read or written. */
export class CiteKeys {
  private readonly taken: Set<string>;

  constructor(taken: Iterable<string> = []) {
    this.taken = new Set(taken);
  }

  isFree(key: string): boolean {
    return !this.taken.has(key);
  }

  /** The best choice that is free. */
  claim({ id, citeKey }: Pick<Source, 'id' | 'citeKey'>): string {
    const choices = citeKeyChoices(citeKey.replace(UNSAFE, '_'), id);
    const key = choices.find((choice) => this.isFree(choice)) ?? (choices.at(-1) as string);
    this.taken.add(key);
    return key;
  }

  /** Those of a source's former keys that name no other work. Nothing, for a source that has none. */
  claimFormer({ formerKeys }: Source): Pick<Source, 'formerKeys'> {
    const free = formerKeys?.filter((key) => isUsableCiteKey(key) && this.isFree(key));
    for (const key of free ?? []) this.taken.add(key);
    return free ? { formerKeys: free.length > 0 ? free : undefined } : {};
  }
}
