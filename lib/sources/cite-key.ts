import type { Csl } from '@/lib/model/source';
import { yearOf } from './dates';
import { familyName } from './names';

const SMALL_WORDS = new Set('a an the on of in to for and is are how why what le la les der die das el'.split(' '));
const UNDECOMPOSED: Record<string, string> = { ß: 'ss', ø: 'o', æ: 'ae', œ: 'oe', ł: 'l', đ: 'd', ı: 'i', þ: 'th' };

/** An old LaTeX takes only ASCII in a key, so accents are dropped. */
function asciiWords(text = ''): string[] {
  const plain = text
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '')
    .replace(/[ßøæœłđıþ]/g, (letter) => UNDECOMPOSED[letter] ?? '');
  return (plain.match(/[a-z\d]+/g) ?? []).filter((word) => !SMALL_WORDS.has(word));
}

/** For a script that has no Latin letters to fall back on. Where it has no spaces either, a few characters are the word. */
function ownWord(text = ''): string {
  const word = /\p{L}[\p{L}\p{M}]*/u.exec(text.normalize('NFC').toLowerCase())?.[0] ?? '';
  if (/\p{sc=Latin}/u.test(word)) return '';
  return [...word].slice(0, /\p{sc=Han}|\p{sc=Hiragana}|\p{sc=Katakana}|\p{sc=Thai}/u.test(word) ? 4 : 12).join('');
}

function siteName(url = ''): string | undefined {
  if (!URL.canParse(url)) return undefined;
  return new URL(url).hostname
    .split('.')
    .slice(0, -1)
    .findLast((label) => /^[a-z]/.test(label) && !/^(www|co|com|ac|org|gov|edu)$/.test(label));
}

/** Author (or site), year and the title's first word: `author2020naps`. */
export function citeKeyStem(csl: Csl): string {
  const [author] = csl.author ?? [];
  const name = asciiWords(author && familyName(author));
  const who =
    (author?.family ? name.join('') : name[0]) ||
    ownWord(author && familyName(author)) ||
    asciiWords(siteName(csl.URL)).join('');
  const word = asciiWords(csl.title).find((candidate) => candidate !== who && /^[a-z]/.test(candidate)) ?? '';
  const parts = who ? [who, yearOf(csl), word] : [word || ownWord(csl.title) || 'source', yearOf(csl)];
  return parts.map((part = '') => String(part).slice(0, 24)).join('');
}
