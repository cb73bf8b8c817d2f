import { messageOf, Refusal } from '@/lib/model/refusal';

/** Real files nest a few levels. Thousands would overflow the stack of whatever stores or writes the value. */
const MAX_DEPTH = 64;

function isTooDeep(value: unknown, levelsLeft: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levelsLeft === 0 || Object.values(value).some((inner) => isTooDeep(inner, levelsLeft - 1));
}

/** Parses a file that a user brought. */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`It is not JSON, or is cut short: ${messageOf(error)}`);
  }
  if (isTooDeep(value, MAX_DEPTH)) throw new Refusal(`It is nested more than ${MAX_DEPTH} levels deep`);
  return value;
}
