import { Math as Equation, ImportedXmlComponent, type IRunOptions, type ParagraphChild, Run, TextRun } from 'docx';
import { latexToMath } from 'docx/math';
import { formulaInRow } from '@/lib/text/formula-row';
import { RIGHT_TO_LEFT, readsRightToLeft, type Typeset, typeset, withScripts } from './typeset';

/** From a letter that reads from right to left to the last before a letter of another script, with the marks that end its sentence. */
const RIGHT_TO_LEFT_RUN = new RegExp(
  String.raw`([${RIGHT_TO_LEFT}](?:\P{L}{0,40}[${RIGHT_TO_LEFT}\u0640])*[\p{M}.!?،؛؟]*)`,
  'u',
);

/** Word refuses a whole file for one character that XML forbids. A control prints nothing, and at most parts two words. */
export const allowedInXml = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(/[^\P{Cc}\n]/gu, (control) => (control === '\t' ? ' ' : ''));

/** Word chooses by the language among the fonts for Han characters. */
function eastAsianLanguage(text: string): IRunOptions['language'] {
  if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text)) return { eastAsia: 'ja-JP' };
  if (/\p{sc=Hangul}/u.test(text)) return { eastAsia: 'ko-KR' };
  return /\p{sc=Han}/u.test(text) ? { eastAsia: 'zh-CN' } : undefined;
}

export function textRuns(text: string, look: IRunOptions = {}): TextRun[] {
  const [language, opensRightToLeft] = [eastAsianLanguage(text), readsRightToLeft(text)];
  // Word lays out a bracket by its run, so one at either end of such a text must turn with it.
  const isTurned = (part: string, place: number): boolean =>
    place % 2 === 1 || (opensRightToLeft && !/[\p{L}\p{N}]/u.test(part));
  return allowedInXml(text)
    .split('\n')
    .flatMap((line, index) => [
      ...(index > 0 ? [new TextRun({ break: 1 })] : []),
      ...line
        .split(RIGHT_TO_LEFT_RUN)
        .flatMap((part, place) =>
          part ? new TextRun({ ...look, language, text: part, rightToLeft: isTurned(part, place) || undefined }) : [],
        ),
    ]);
}

const LOOKS = { super: { superScript: true }, sub: { subScript: true }, italic: { italics: true } };

/** Without these, a formula reads as well in a line of text, which every program shows and searches. */
const NEEDS_EQUATION =
  /\\([dt]?frac|sqrt|sum|prod|o?int|lim|math(?!rm|it)|boldsymbol|hat|tilde|bar|d?dot(?!s)|vec|operatorname)/;

/** A row would make a minus of a word's hyphen, and has one place for a star. */
const LOST_IN_ROW = /\\text\w*\s*\{[^}]*-|_[{ ]*(\*|\\dagger)/;

function hasPairedBrackets(tex: string): boolean {
  const open: string[] = [];
  for (const [bracket] of tex.replace(/\\(left|right) *\\?.|\\./g, '').matchAll(/[()[\]{}]/g)) {
    if ('([{'.includes(bracket)) open.push(bracket);
    else if (open.pop() !== '([{'[')]}'.indexOf(bracket)]) return false;
  }
  return open.length === 0;
}

/**
 * LibreOffice reads a bar as "or", and drops the rest of an equation at the brackets of `[0,1)` or at a sign with nothing
 * to work on, as in `x^*` and `R_+`.
 */
function withLiteralSigns(tex: string): string {
  const signs = hasPairedBrackets(tex) ? '|*' : '|*()[]';
  const tokens = /\\(?:left|right) *\\?.|\\text(?:rm|it|bf)? *\{[^}]*\}|((?<=[_^])[-+]|[-+=](?= *(?:\}|$)))|\\?./g;
  return tex.replace(tokens, (token, lone) =>
    lone || (token.length === 1 && signs.includes(token)) ? `{\\text{${token.replace('-', '−')}}}` : token,
  );
}

function formulaRuns(tex: string): ParagraphChild[] {
  const pieces = withScripts(formulaInRow(tex) ?? '');
  if (NEEDS_EQUATION.test(tex) || LOST_IN_ROW.test(tex) || pieces.some(({ text }) => /[_^]/.test(text)))
    return [new Equation({ children: latexToMath(withLiteralSigns(tex)) })];
  const spaced = (row: string): string => row.replace(/ *([=<>≤≥≠≈∼≡∈→×]) */g, ' $1 ').replaceAll('-', '−');
  return typesetRuns(pieces.map((piece) => (piece.as ? piece : { text: spaced(piece.text) })));
}

export function typesetRuns(pieces: Typeset[]): ParagraphChild[] {
  return pieces.flatMap<ParagraphChild>(({ text, as }) =>
    as === 'formula' ? formulaRuns(text) : textRuns(text, as && LOOKS[as]),
  );
}

/** With its formulas set, or else as they are written. */
export function wordRuns(text: string, pageWords?: string): ParagraphChild[] {
  const tidy = text.trim().replace(/\n\s*\n/g, '\n\n');
  try {
    return typesetRuns(typeset(tidy, pageWords));
  } catch {
    return textRuns(tidy);
  }
}

function fieldMark(type: 'begin' | 'separate' | 'end'): Run {
  return new Run({ children: [new ImportedXmlComponent('w:fldChar', { 'w:fldCharType': type })] });
}

/** What a field shows stands between this and `fieldEnd`, and can be several paragraphs. */
export function fieldStart(code: string): Run[] {
  const instruction = new ImportedXmlComponent('w:instrText', { 'xml:space': 'preserve' });
  instruction.push(code);
  return [fieldMark('begin'), new Run({ children: [instruction] }), fieldMark('separate')];
}

export const fieldEnd = (): Run => fieldMark('end');
