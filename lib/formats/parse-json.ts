import { messageOf, Refusal } from '@/lib/model/refusal';

/** Real files nest a few levels. Thousands would overflow the stack of whatever stores or writes the value. */
export const MAX_DEPTH = 64;

export const TOO_DEEP = `It is nested more than ${MAX_DEPTH} levels deep`;

/** Before parsing, which would first build all the levels. */
function isTooDeep(text: string): boolean {
  let [depth, isInString] = [0, false];
  for (let index = 0; index < text.length && depth <= MAX_DEPTH; index++) {
    const sign = text[index];
    if (sign === '\\') index++;
    else if (sign === '"') isInString = !isInString;
    else if (!isInString && (sign === '[' || sign === '{')) depth++;
    else if (!isInString && (sign === ']' || sign === '}')) depth--;
  }
  return depth > MAX_DEPTH;
}

/** Parses a file that a user brought. */
export function parseJson(text: string): unknown {
  if (isTooDeep(text)) throw new Refusal(TOO_DEEP);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal(`It is not JSON, or is cut short: ${messageOf(error)}`);
  }
}
