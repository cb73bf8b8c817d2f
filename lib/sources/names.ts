import type { CslName } from '@/lib/model/source';

export const ORGANISATION =
  /\b(news|staff|team|editors?|editorial|press|agency|association|society|institut\w*|universit\w+|college|school|hospital|laborator(y|ies)|research|department|ministry|office|bureau|council|committee|commission|consortium|collaboration|group|foundation|organi[sz]ation|cent(er|re)s?|contributors|project|network|administration|nations|inc|ltd|llc|gmbh|of|for|the)\b|\d/i;
export const PARTICLE = /^(van|von|de[lnr]?|della|d[aiou]|d[ao]s|l[ae]|te[nr]|zu[mr]?|bin|ibn|al|el)$/;
const SUFFIX = /,? (Jr\.?|Sr\.?|II|III|IV)$/;
export const INITIALS = /^(\p{Lu}\.?[ -]?){1,3}$/u;

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** "Family, Given", "Given Family" or "Family AB". An organisation, a single word or a `{braced}` name stays whole. */
export function parseName(written: string): CslName {
  const whole = tidy(written);
  if (/^\{.*\}$/.test(whole)) return { literal: whole.slice(1, -1) };
  const suffix = SUFFIX.exec(whole)?.[1];
  const name = whole.replace(SUFFIX, '').replace(/^(Dr|Prof)\.? |,? (Ph\.?D\.?|M\.D\.)$/g, '');
  const person = (family: string, given: string): CslName => ({ family, given, ...(suffix && { suffix }) });
  if (ORGANISATION.test(name) && !/^\S+, \S+( \p{Lu}\.)*$/u.test(name.replace(/, (Inc|Ltd|LLC)\b/, '')))
    return { literal: whole };

  const [family, given] = name.split(/ ?, ?(.*)/);
  if (family && given) return person(family, given);
  const words = name.split(' ');
  const last = words.at(-1) ?? '';
  if (words.length === 1 || words.length > 6) return { literal: whole };
  if (INITIALS.test(last) && /\p{Ll}/u.test(name)) return person(words.slice(0, -1).join(' '), last);
  const particle = words.findIndex((word, index) => index > 0 && PARTICLE.test(word));
  return person(words.slice(particle).join(' '), words.slice(0, particle).join(' '));
}

/** As `parseName` reads it back. */
export function writeName({ family, given, suffix, literal }: CslName): string {
  if (literal) return parseName(literal).literal ? literal : `{${literal}}`;
  return [family, given, suffix].filter(Boolean).join(', ');
}

export const familyName = ({ family, literal, given }: CslName): string => family ?? literal ?? given ?? '';
