// Reduces a text to what is compared: white space goes, and each quotation mark, dash and ligature takes one plain
// form. Every character remembers where it came from, so a match in folded text can be found in the original. `a “ﬁne”
// day` folds to `a"fine"day`, in which both f and i point at the one character ﬁ.

/** What stood before a character of folded text. */
export const Gap = { none: 0, space: 1, line: 2 } as const;

/** Text without its white space and typography, with the way back to the original. */
export interface Folded {
  text: string;
  /** For each character of `text`: where it starts and ends in the original, and the `Gap` before it. */
  starts: Uint32Array;
  ends: Uint32Array;
  gaps: Uint8Array;
}

/** From `start` up to, but without, `end`. */
export interface Span {
  start: number;
  end: number;
}

const QUOTATION_MARK = /[\p{Quotation_Mark}`´ʼ′″《》〈〉]/u;
const DASH = /\p{Dash}/u;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}|\u0640/u;
/** Ligatures, presentation forms and full-width forms. NFKD on everything would also turn 10² into 102. */
const DRAWN_FORM = /[…Ĳĳ\ufb00-\ufdff\ufe70-\ufefc\uff01-\uffee]/;
const JOINED_LETTERS: Record<string, string> = { œ: 'oe', Œ: 'Oe', æ: 'ae', Æ: 'Ae' };
const SPACE = 32;
const LINE_FEED = 10;
const HYPHEN = 45;
const EM_DASH = 0x2014;

function plainForm(character: string): string {
  if (INVISIBLE.test(character)) return '';
  if (character === '\n') return character;
  if (/\s/.test(character)) return ' ';
  if (QUOTATION_MARK.test(character)) return '"';
  if (DASH.test(character)) return '-';
  return JOINED_LETTERS[character] ?? character.normalize(DRAWN_FORM.test(character) ? 'NFKD' : 'NFD');
}

const plainForms = new Array<string | undefined>(0x10000);

function plainFormOf(code: number): string {
  plainForms[code] ??= plainForm(String.fromCharCode(code));
  return plainForms[code];
}

/** Folds quotation marks, dashes, ellipses, ligatures, accents' encodings and white space. Letter case stays. */
export function fold(original: string): Folded {
  let capacity = original.length;
  for (const [run] of original.matchAll(/[\u0080-\uffff]+/g)) {
    for (let index = 0; index < run.length; index++) capacity += plainFormOf(run.charCodeAt(index)).length - 1;
  }
  const codes = new Uint16Array(capacity);
  const starts = new Uint32Array(capacity);
  const ends = new Uint32Array(capacity);
  const gaps = new Uint8Array(capacity + 1);
  let length = 0;
  for (let index = 0; index < original.length; index++) {
    const source = original.charCodeAt(index);
    const form = plainFormOf(source);
    for (let part = 0; part < form.length; part++) {
      const code = form.charCodeAt(part);
      if (code === LINE_FEED) gaps[length] = Gap.line;
      else if (code === SPACE) gaps[length] ||= Gap.space;
      else {
        const doubledDash = code === HYPHEN && codes[length - 1] === HYPHEN && ends[length - 1] === index;
        if (!doubledDash) {
          codes[length] = code;
          starts[length++] = index;
        }
        ends[length - 1] = index + 1;
        // A long dash parts two words, where a hyphen joins them.
        if (doubledDash || source === EM_DASH) gaps[length] = Gap.space;
      }
    }
  }
  return { text: stringOf(codes.subarray(0, length)), starts, ends, gaps };
}

/** In pieces, because a call takes only so many arguments. TextDecoder would replace half of a surrogate pair. */
function stringOf(codes: Uint16Array): string {
  const pieces: string[] = [];
  for (let start = 0; start < codes.length; start += 8192) {
    pieces.push(Reflect.apply(String.fromCharCode, null, codes.subarray(start, start + 8192)));
  }
  return pieces.join('');
}

/** Where a span of folded text, which must not be empty, lies in the original. */
export function unfold({ starts, ends }: Folded, { start, end }: Span): Span {
  return { start: starts[start] ?? 0, end: ends[end - 1] ?? 0 };
}
