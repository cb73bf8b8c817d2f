import { excerpt } from './excerpt';
import { Refusal } from './refusal';

const FRONT_MATTER = /^---\n((?:[\w-]+:.*\n)(?:.*\n){0,200}?)(?:---|\.\.\.)(?:\n|$)/;
const TITLE_FIELD = /^title: *(["']?)([^>|\n].*?)\1$/im;
const FIRST_HEADING = /^(?:# +(.+)|(.+)\n=+(?:\n|$))/;

const TITLE_LENGTH = 300;

const NOT_UTF8 = 'It is not text in UTF-8. Save it with the encoding UTF-8, then try again.';

/** Windows PowerShell's `>` and Notepad's "Unicode" write UTF-16, and begin with the mark that says so. */
function encodingOf(bytes: AllowSharedBufferSource): string {
  const [first, second] = ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

export function decodeText(bytes: AllowSharedBufferSource, refusal = NOT_UTF8): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(refusal);
  }
}

/** The same words give the same text, whichever editor saved them. */
function evenOut(text: string): string {
  const lines = text.normalize('NFC').split(/\r\n?|\n/);
  return lines
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** Markdown keeps its marks, since taking them out can change what is said: `2*3*4` would become `234`. */
export function readTextFile(
  bytes: BufferSource,
  { isMarkdown }: { isMarkdown: boolean },
): { text: string; title?: string } {
  const whole = evenOut(decodeText(bytes));
  if (whole.includes('\0'))
    throw new Refusal('It holds NUL characters, so it is damaged or not UTF-8. Save it again as UTF-8.');
  if (!isMarkdown) return { text: whole };
  const [frontMatter = '', fields = ''] = FRONT_MATTER.exec(whole) ?? [];
  const body = whole.slice(frontMatter.length).trim();
  const [, hashed, underlined] = FIRST_HEADING.exec(body) ?? [];
  const title = TITLE_FIELD.exec(fields)?.[2] ?? hashed?.replace(/ #+$/, '') ?? underlined;
  return { text: whole, title: title && excerpt(title, TITLE_LENGTH) };
}
