import { stemmer } from 'stemmer';

/** Equal for the forms of one English word. It takes a key of `words.ts`, and leaves other scripts and numbers alone. */
export function stemOf(key: string): string {
  return /^[a-z]{3,}$/.test(key) ? stemmer(key) : key;
}

/** How all the forms of a word begin, since all but a final i, e or l of a stem is the word's own. */
export const rootOf = (key: string): string => (key.length < 3 ? key : stemOf(key).replace(/(?<=.)[iel]$/, ''));

/** Tells the forms of one word. Its root rules most words out cheaply, and each of the rest is stemmed only once. */
export function formsOf(key: string): (other: string) => boolean {
  if (key.length < 3) return (other) => other === key;
  const [stem, root] = [stemOf(key), rootOf(key)];
  const answers = new Map<string, boolean>();
  return (other) => {
    if (!other.startsWith(root)) return false;
    return answers.get(other) ?? (answers.set(other, stemOf(other) === stem).get(other) as boolean);
  };
}
