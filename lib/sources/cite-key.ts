import type { Csl } from '@/lib/model/source';
import { yearOf } from './dates';
import { familyName } from './names';

const SMALL_WORDS = new Set('a an the on of in to for and is are how why what le la les der die das el'.split(' '));
const UNDECOMPOSED: Record<string, string> = { ß: 'ss', ø: 'o', æ: 'ae', œ: 'oe', ł: 'l', đ: 'd', ı: 'i', þ: 'th' };

/** BibTeX takes only ASCII in a key. */
function asciiWords(text = ''): string[] {
  const plain = text
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '')
    .replace(/[ßøæœłđıþ]/g, (letter) => UNDECOMPOSED[letter] ?? '');
  return (plain.match(/[a-z\d]+/g) ?? []).filter((word) => !SMALL_WORDS.has(word));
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
  const who = (author?.family ? name.join('') : name[0]) || asciiWords(siteName(csl.URL)).join('');
  const word = asciiWords(csl.title).find((candidate) => candidate !== who && /^[a-z]/.test(candidate)) ?? '';
  const parts = who ? [who, yearOf(csl), word] : [word || 'source', yearOf(csl)];
  return parts.map((part = '') => String(part).slice(0, 24)).join('');
}
