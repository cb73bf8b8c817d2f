import type { CslName } from '@/lib/model/source';

export const ORGANISATION =
  /\b(news|staff|team|editors?|editorial|press|agency|association|society|institut\w*|universit\w+|college|school|hospital|laborator(y|ies)|research|department|ministry|office|bureau|council|committee|commission|consortium|collaboration|group|foundation|organi[sz]ation|cent(er|re)s?|contributors|project|network|administration|nations|inc|ltd|llc|gmbh|of|for|the)\b|\d/i;
export const PARTICLE = /^(van|von|de[lnr]?|della|d[aiou]|d[ao]s|l[ae]|te[nr]|zu[mr]?|bin|ibn|al|el)$/;
const SUFFIX = /,? (Jr\.?|Sr\.?|II|III|IV)$/;
export const INITIALS = /^(\p{Lu}\.?[ -]?){1,3}$/u;

/** Those that are also written with a capital, and are then seldom a middle name. */
const CAPITAL_PARTICLE = /^(Van|Von|Vander|De[lnr]?|Della|D[aiu]|Dos|L[ae]|Te[nr]|El|St\.?|Mac|Mc)$/;
const EAST_ASIAN = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー ]+$/u;
const GIVEN_NAMES = /^\p{Lu}\S*( \p{Lu}\S*){0,3}$/u;

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Chinese, Japanese and Korean put the family name first. A foreigner's name in katakana keeps its own order. */
export const hasFamilyFirst = (name: string): boolean =>
  EAST_ASIAN.test(name) && !/^[\p{sc=Katakana}ー ]+$/u.test(name);

/** Which word of "Given Family" starts the family name: a particle, as in "Ann B. Le Scribe", or else the last. */
export const startOfFamily = (words: string[]): number =>
  words.findIndex(
    (word, index) => index === words.length - 1 || (index > 0 && (PARTICLE.test(word) || CAPITAL_PARTICLE.test(word))),
  );

/** "Press" is a family name too, and the shape of "Press, Ann Marie", "Ann B. Press" or "Press A.B." gives a person away. */
function isOrganisation(name: string): boolean {
  if (!ORGANISATION.test(name)) return false;
  const [, given] = /^[^\s,]+, ?(.+)$/.exec(name) ?? [];
  if (given === undefined)
    return !/^\p{Lu}\p{Ll}+ ((\p{Lu}\. ?){1,3}(?<= )\p{Lu}\p{Ll}+|(\p{Lu}\.[ -]?){1,3})$/u.test(name);
  if (/^(Inc|Ltd|LLC|GmbH|The)\.?$/i.test(given)) return true;
  return !/^\S+( \p{Lu}\.)*$/u.test(given) && (ORGANISATION.test(given) || !GIVEN_NAMES.test(given));
}

/** "Family, Given", "Given Family" or "Family AB". An organisation, a single word or a `{braced}` name stays whole. */
export function parseName(written: string): CslName {
  const whole = tidy(written);
  if (/^\{.*\}$/.test(whole)) return { literal: whole.slice(1, -1) };
  const suffix = SUFFIX.exec(whole)?.[1];
  const name = whole.replace(SUFFIX, '').replace(/^(Dr|Prof)\.? |,? (Ph\.?D\.?|M\.D\.)$/g, '');
  const person = (family: string, given: string): CslName => ({ family, given, ...(suffix && { suffix }) });
  if (isOrganisation(name)) return { literal: whole };

  const [family, given] = name.split(/ ?, ?(.*)/);
  if (family && given) return person(family, given);
  const words = name.split(' ');
  const [first = '', last = ''] = [words[0], words.at(-1)];
  if (words.length === 1 || words.length > 6) return { literal: whole };
  if (hasFamilyFirst(name)) return words.length === 2 ? person(first, last) : { literal: whole };
  if (INITIALS.test(last) && /\p{Ll}/u.test(name)) return person(words.slice(0, -1).join(' '), last);
  const start = startOfFamily(words);
  return person(words.slice(start).join(' '), words.slice(0, start).join(' '));
}

export function familyWithParticles(name: CslName): string {
  return [name['dropping-particle'], name['non-dropping-particle'], name.family].filter(Boolean).join(' ');
}

/** As `parseName` reads it back. */
export function writeName(name: CslName): string {
  const { given, suffix, literal } = name;
  if (literal) return parseName(literal).literal ? literal : `{${literal}}`;
  return [familyWithParticles(name), given, suffix].filter(Boolean).join(', ');
}

export const familyName = ({ family, literal, given }: CslName): string => family ?? literal ?? given ?? '';
