import { stemmer } from 'stemmer';

/** Equal for the forms of one English word. It takes a key of `words.ts`, and leaves other scripts and numbers alone. */
export function stemOf(key: string): string {
  return /^[a-z]{3,}$/.test(key) ? stemmer(key) : key;
}

/** Tells the forms of one word. Stemming rewrites a stem's last letter at most, which rules most words out cheaply. */
export function formsOf(key: string): (other: string) => boolean {
  const stem = stemOf(key);
  const root = stem.slice(0, Math.max(1, stem.length - 1));
  return (other) => other.startsWith(root) && stemOf(other) === stem;
}
