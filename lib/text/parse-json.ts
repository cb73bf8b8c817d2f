import { type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { excessOfJson, FILE_LIMITS } from './json-limits';
import { messageOf, Refusal } from './refusal';

const CUT_SHORT = 'It is not JSON, or is cut short';

/** What people type and JSON does not have. `rest` is the text from the fault on, and `before` the sign before it. */
function nameSlip(fault: string, rest: string, before: string | undefined): string | undefined {
  if (fault === 'InvalidCommentToken') return 'a comment';
  if (fault === 'InvalidEscapeCharacter' || fault === 'InvalidUnicode') return 'a single backslash. Write it twice';
  if (fault === 'CommaExpected' && rest) return 'no comma before it';
  if (before === ',' && /^[}\]]/.test(rest)) return 'a comma after the last item';
  if (/^['‘’“”]/.test(rest)) return 'a quotation mark other than "';
  const [word] = /^(NaN|Infinity|True|False|None)\b/.exec(rest) ?? [];
  return word && `${word}, which is no value in JSON`;
}

/** An engine's own message names a token and an offset, which tell a person with a text editor little. */
function explain(text: string): string {
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  function onError(code: ParseErrorCode, offset: number): never {
    const before = text.slice(0, offset).trimEnd();
    const rest = text.slice(offset, offset + 20);
    const slip = nameSlip(printParseErrorCode(code), rest, before.at(-1));
    const line = lineAt(slip?.startsWith('a comma') ? before.length : offset);
    if (slip) throw new Refusal(`It is not JSON: line ${line} has ${slip}`);
    throw new Refusal(
      `${CUT_SHORT}: line ${line} ${rest ? `cannot be read at ${rest.split('\n')[0]}` : 'ends too soon'}`,
    );
  }
  try {
    // The first fault is the one to mend, and throwing ends the reading there.
    visit(text, { onError }, { disallowComments: true });
    return CUT_SHORT;
  } catch (error) {
    return messageOf(error);
  }
}

/** Parses a file that a user brought. */
export function parseJson(text: string): unknown {
  const excess = excessOfJson(text, FILE_LIMITS);
  if (excess) throw new Refusal(excess);
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(explain(text));
  }
}

/** A file that was copied from a model's answer comes in a Markdown code block. */
export function withoutFence(text: string): string {
  const block = text.trim();
  return block.startsWith('```') && block.endsWith('```') ? block.slice(block.indexOf('\n') + 1, -3) : text;
}
