const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}](?<!\p{N})/gu;

/** Scripts that put no space between words, with their punctuation. Korean has spaces. */
export const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\u3000-\u303f\u30fb\u30fc\uff00-\uff9f]/u;

const IDEOGRAPH = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3001-\u303f\u30fb\u30fc\uff00-\uff9f]`;
const SPACED_PAIR = new RegExp(`(?<=${IDEOGRAPH}) (?=${IDEOGRAPH})`, 'gu');
const CLOSE_PAIR = new RegExp(`${IDEOGRAPH}(?=${IDEOGRAPH})`, 'gu');

/** pdf.js takes the gaps of widely set Chinese or Japanese for spaces. A space here and there was meant. */
export function withoutLetterSpacing(text: string): string {
  const spaced = text.match(SPACED_PAIR)?.length;
  return spaced && spaced * 2 >= (text.match(CLOSE_PAIR)?.length ?? 0) ? text.replace(SPACED_PAIR, '') : text;
}

/** By the greater number of letters. Digits and punctuation alone have no direction. */
export function directionOf(text: string): 'ltr' | 'rtl' | undefined {
  const letters = text.replace(/\P{L}/gu, '');
  if (!letters) return undefined;
  return letters.replace(RIGHT_TO_LEFT, '').length * 2 <= letters.length ? 'rtl' : 'ltr';
}

export const endsSentence = (text: string): boolean =>
  /[.!?:。！？؟।]["'”’»)\]」』）]*[\d,*∗†‡]{0,5}$/u.test(text) && !/\d\.\d+$/.test(text);

export const startsLowerCase = (text: string): boolean => /^\p{Ll}/u.test(text);

const SHAPES = /[\u2e80-\u2fdf\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc]+/g;

/**
 * Letters in place of ligatures and other shapes of them: Arabic presentation forms, vertical punctuation, and the
 * radicals that fonts give for Han characters. NFKC on everything would also flatten ², ½ and full-width forms.
 * A glyph that the font does not name becomes �, so that the loss can be seen.
 */
export function plainLetters(text: string): string {
  return text
    .replace(SHAPES, (shapes) => shapes.normalize('NFKC'))
    .replace(/(?<!\p{sc=Latin})\0(?!\p{sc=Latin})|[\u00ad\u200b\ufeff]/gu, '')
    .replace(/\uf0b7|\uf0a7/g, '•')
    .replace(/(?!\s)[\p{Cc}\p{Co}]/gu, '\ufffd')
    .replace(/[^\S\u3000]+/g, ' ')
    .replaceAll('· · ·', '···')
    .normalize('NFC');
}

/** Whether much of a text comes from a font that does not say which characters its glyphs are. */
export function isGarbled(text: string): boolean {
  return (text.match(/[\p{Co}\ufffd]/gu)?.length ?? 0) * 4 > text.length;
}

/** Whether a PDF's quote has a glyph that its font did not name. */
export const hasUnreadable = (text: string): boolean => /[\ufffd\p{Co}]/u.test(text);
