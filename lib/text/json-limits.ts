// Parsing JSON builds every level and every value before anything can be checked, which for a text of brackets takes
// thirty times its size in memory. So whatever comes from outside is measured first, in one pass that builds nothing.

export interface JsonLimits {
  depth: number;
  values: number;
}

/** Real files nest a few levels. Thousands would overflow the stack of whatever stores or writes the value. */
export const MAX_DEPTH = 64;

/** A session of 100,000 captures has about four million values. */
export const FILE_LIMITS: JsonLimits = { depth: MAX_DEPTH, values: 16_000_000 };

/** A quote of 700 pages, with a rectangle for each line, has a quarter of this. */
export const MESSAGE_LIMITS: JsonLimits = { depth: MAX_DEPTH, values: 1_000_000 };

/** For stored rows on their way to or from a disk. It leaves room around whatever the other limits let in. */
export const ROWS_LIMITS: JsonLimits = { depth: 2 * MAX_DEPTH, values: 3_000_000 };

export const tooDeep = (depth: number): string => `It is nested more than ${depth} levels deep`;

/** Most of any real text is strings, which this leaps over. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end > 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/** Which limit a text is above, in words for the user, if any. */
export function excessOfJson(text: string, limits: JsonLimits): string | undefined {
  let [depth, values] = [0, 0];
  for (let index = 0; index < text.length; index++) {
    const sign = text[index];
    if (sign === '"') index = endOfString(text, index);
    else if (sign === ']' || sign === '}') depth--;
    else if (sign === '[' || sign === '{' || sign === ',') {
      if (sign !== ',' && ++depth > limits.depth) return tooDeep(limits.depth);
      if (++values > limits.values) return `It has more than ${limits.values.toLocaleString('en')} values`;
    }
  }
}
