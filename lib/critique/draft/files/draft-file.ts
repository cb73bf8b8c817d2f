import { Refusal } from '@/lib/text/refusal';
import { decodeText } from '@/lib/text/text-file';
import type { Draft } from '../draft';
import { readLatex } from './latex';
import { readMarkdown } from './markdown';
import { readWord } from './word';
import { LOCKED } from './word-package';

/** Of any file. Most of a large Word document is its pictures. */
export const MAX_DRAFT_BYTES = 256 * 2 ** 20;
const MAX_TEXT_BYTES = 16 * 2 ** 20;

const NOT_TEXT = 'It is not UTF-8 text. Save it as Word (.docx), or as LaTeX, Markdown or plain text in UTF-8';

const aboveLimit = (bytes: number): Refusal =>
  new Refusal(`It is above the limit of ${bytes / 2 ** 20} MiB. Check it in parts`);

/** Each byte as one character, which is enough to find a format's signature. */
const asCharacters = (bytes: Uint8Array): string => new TextDecoder('latin1').decode(bytes);

export const isZip = (bytes: Uint8Array): boolean => /^PK[^ -~]{2}/.test(asCharacters(bytes.subarray(0, 4)));

/** Word keeps a locked document in the same container as an old one, under this name in UTF-16. */
function isLocked(bytes: Uint8Array): boolean {
  const ends = [bytes.subarray(0, 2 ** 20), bytes.subarray(-(2 ** 20))];
  return ends.some((end) => asCharacters(end).includes([...'EncryptedPackage'].join('\0')));
}

function whatElse(bytes: Uint8Array, name: string): string | undefined {
  const opening = asCharacters(bytes.subarray(0, 400));
  if (opening.startsWith('ÐÏ\x11à')) {
    return isLocked(bytes) ? LOCKED : 'It is in Word’s old .doc format. Save it as .docx, and check that';
  }
  if (opening.startsWith('%PDF-')) return 'It is a PDF. Check the Word, LaTeX or Markdown file that it was made from';
  if (opening.startsWith('{\\rtf')) return 'It is in Rich Text Format. Save it as Word (.docx), and check that';
  if (/<\?mso-application|<office:document/.test(opening)) return 'It is XML. Save it as Word (.docx), and check that';
  if (!/\.(doc[xm]?|odt|pages)$/i.test(name)) return undefined;
  return bytes.length === 0
    ? 'It is empty. If it is kept in a cloud folder, download it first'
    : 'It is damaged, or is not what its name says. Open it, save it as a new .docx, and check that';
}

/** A draft read with the wrong encoding would lose its marks, and pass for one without quotations. */
export function decodeDraft(bytes: Uint8Array, name = ''): string {
  const refusal = whatElse(bytes, name);
  if (refusal) throw new Refusal(refusal);
  if (bytes.length > MAX_TEXT_BYTES) throw aboveLimit(MAX_TEXT_BYTES);
  const text = decodeText(bytes, NOT_TEXT);
  if (text.includes('\0')) throw new Refusal(NOT_TEXT);
  return text;
}

/** Markdown has formulas in TeX too, so their commands say nothing. */
const LATEX_SIGNS =
  /\\(?:[a-zA-Z]{0,8}(?:[cC]ite|quote)[a-zA-Z]{0,8}|(?:sub){0,2}section|chapter|footnote|emph|textit|input|include|usepackage|documentclass)\*?[[{]|\\begin\{(?:document|abstract|itemize|enumerate|figure|table|[a-z]{0,14}quot)|\\(?:glqq|og)\b|``[^`\n]{0,400}\\[^`]{0,400}''/g;
const MARKDOWN_SIGNS = /^(?:#{1,6} |> )|\[[@^]|\]\(http|\*\*\p{L}|\d% \p{L}/gmu;

function isLatex(text: string, name: string): boolean {
  if (/\.(tex|ltx|latex)$/i.test(name)) return true;
  if (/\.([qr]?md|markdown)$/i.test(name) || !text.includes('\\')) return false;
  const outsideCode = text.split(/^```[\w{} ]{0,40}$/m).filter((_, index) => index % 2 === 0);
  const count = (signs: RegExp): number => outsideCode.reduce((sum, part) => sum + (part.match(signs)?.length ?? 0), 0);
  return count(/^\\begin\{document\}/gm) > 0 || count(LATEX_SIGNS) > count(MARKDOWN_SIGNS);
}

/** Of Markdown, plain text or LaTeX. Where no file's name tells which, the content does. */
export function draftOfText(text: string, name = ''): Draft {
  if (text.length > MAX_TEXT_BYTES) throw aboveLimit(MAX_TEXT_BYTES);
  const even = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  return isLatex(even, name) ? readLatex(even) : readMarkdown(even);
}

/** A refusal has no full stop, and does not name the file. */
export async function readDraftFile(bytes: Uint8Array, name: string): Promise<Draft> {
  if (!isZip(bytes)) return draftOfText(decodeDraft(bytes, name), name);
  if (bytes.length > MAX_DRAFT_BYTES) throw aboveLimit(MAX_DRAFT_BYTES);
  return readWord(bytes);
}
