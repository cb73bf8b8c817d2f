/** A short name for some values, the same on every reading: two 32-bit multiplicative hashes side by side. */
export function digest(...values: unknown[]): string {
  const text = JSON.stringify(values);
  let [first, second] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    first = Math.imul(first ^ text.charCodeAt(index), 0x01000193);
    second = Math.imul((second << 5) ^ (second >>> 27) ^ text.charCodeAt(index), 0x85ebca6b);
  }
  return [first, second].map((half) => (half >>> 0).toString(36).padStart(7, '0')).join('');
}
