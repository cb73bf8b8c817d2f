import { messageOf, Refusal } from './refusal';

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

/** A string, so that its words are passed over, or something that people type and JSON does not have. */
const STRING_OR_SLIP =
  /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|,(?=\s*[}\]])|\/[/*]|['‘’“”]|\b(?:NaN|Infinity|True|False|None)\b/g;

function nameSlip(token: string): string | undefined {
  if (token.startsWith('"')) {
    const isMisescaped = token.replace(/\\(["\\/bfnrt]|u[\dA-Fa-f]{4})/g, '').includes('\\');
    return isMisescaped ? 'a single backslash. Write it twice' : undefined;
  }
  if (token === ',') return 'a comma after the last item';
  if (token.startsWith('/')) return 'a comment';
  return token.length === 1 ? 'a quotation mark other than "' : `${token}, which is no value in JSON`;
}

/** An engine's own message names a token and an offset, which tell a person with a text editor little. */
function explain(text: string, message: string): string {
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  for (const { 0: token, index } of text.matchAll(STRING_OR_SLIP)) {
    const slip = nameSlip(token);
    if (slip) return `It is not JSON: line ${lineAt(index)} has ${slip}`;
  }
  const located = message.replace(/position (\d+).*/, (_, offset) => `line ${lineAt(Number(offset))}`);
  return `It is not JSON, or is cut short: ${located}`;
}

/** Parses a file that a user brought. */
export function parseJson(text: string): unknown {
  if (isTooDeep(text)) throw new Refusal(TOO_DEEP);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal(explain(text, messageOf(error)));
  }
}

/** A file that was copied from a model's answer comes in a Markdown code block. */
export function withoutFence(text: string): string {
  const block = text.trim();
  return block.startsWith('```') && block.endsWith('```') ? block.slice(block.indexOf('\n') + 1, -3) : text;
}
