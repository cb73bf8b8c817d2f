import type { Span } from '../fold';

export interface SearchWord extends Span {
  /** As it is compared: without case, accents or ligatures. */
  key: string;
}

/** Scripts that leave no space between words. Each of their characters counts as one, so any run can be found. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ーｰ]`;
const LETTER = String.raw`[\p{L}\p{N}]`;
const WORD = new RegExp(
  String.raw`[${LETTER}--${UNSPACED}][[${LETTER}--${UNSPACED}]\p{M}\u00ad\u200c\u200d]*|[${LETTER}&&${UNSPACED}][\p{M}ﾞﾟ]*`,
  'gv',
);

/** Accents, Hebrew and Arabic vowel points, and what is invisible. The marks of kana and Indic scripts spell the word. */
const IGNORED = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0640|\p{Default_Ignorable_Code_Point}/gu;

/** Letters that Unicode does not take apart, as they are typed on a keyboard without them. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ð: 'd', ı: 'i', ς: 'σ' };

const KATAKANA_TO_HIRAGANA = -0x60;

function keyOf(written: string): string {
  if (/^\w+$/.test(written)) return written.toLowerCase();
  return written
    .normalize('NFKD')
    .toLowerCase()
    .replace(IGNORED, '')
    .replace(/[ßæœøłđðıς]/g, (letter) => PLAIN[letter] ?? letter)
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + KATAKANA_TO_HIRAGANA));
}

/** Most English has nothing but ASCII, dashes and quotation marks, and its words are found several times as fast. */
const BEYOND_ASCII = /[^ -~\s\u2010-\u2027]/;

export function keysOf(text: string): string[] {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return text.match(WORD)?.map(keyOf) ?? [];
}

/** The same words as `keysOf`, each with its place in the text. */
export function searchWordsOf(text: string): SearchWord[] {
  return Array.from(text.matchAll(WORD), ({ 0: written, index }) => ({
    key: keyOf(written),
    start: index,
    end: index + written.length,
  }));
}

/** Spaces and punctuation. Signs count, or "C++" would find "C#". */
const TAG_BREAKS = /[[\s\p{P}−]--#]+/gv;

/** A whole tag as one word of an index. No word of a text begins with the sign, so only a search for a tag finds it. */
export function tagWordOf(tag: string): string {
  const key = keyOf(tag.trim());
  const words = key.replace(TAG_BREAKS, ' ').trim();
  // Punctuation counts at the start, as in "?" and "@todo", and so does a last dash, as in "CD4-".
  const start = (/^[[\p{P}−]--#]*/v.exec(key)?.[0] ?? '').replace(/[\p{Pd}−]/gu, '-');
  return `#${start}${words}${words && /[\p{Pd}−]$/u.test(key) ? ' ' : ''}`;
}

/** A tag that begins with a sign, as "⭐ urgent" does, is also found without it. */
export const tagWordsOf = (tag: string): string[] => [
  ...new Set([tag, tag.replace(/^[^\p{L}\p{N}]+(?=[\p{L}\p{N}])/u, '')].map(tagWordOf)),
];
