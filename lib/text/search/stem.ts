import { stemmer } from 'stemmer';

/** Equal for the forms of one English word. It takes a key of `words.ts`, and leaves other scripts and numbers alone. */
export function stemOf(key: string): string {
  return /^[a-z]{3,}$/.test(key) ? stemmer(key) : key;
}

/** Tells the forms of one word. All but a final i, e or l of a stem is the word's own, which rules most words out cheaply. */
export function formsOf(key: string): (other: string) => boolean {
  const stem = stemOf(key);
  if (key.length < 3) return (other) => other === key;
  const root = stem.replace(/(?<=.)[iel]$/, '');
  return (other) => other.startsWith(root) && stemOf(other) === stem;
}
