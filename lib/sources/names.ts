import type { CslName } from '@/lib/model/source';

const ORGANISATION =
  /\b(news|staff|team|editors?|editorial|press|agency|association|society|institut\w*|universit\w+|college|school|hospital|laborator(y|ies)|research|department|ministry|office|bureau|council|committee|commission|consortium|collaboration|group|foundation|organi[sz]ation|cent(er|re)s?|contributors|project|network|administration|nations|inc|ltd|llc|gmbh|of|for|the)\b|\d/i;
const PARTICLE = /^(van|von|de[lnr]?|della|d[aiou]|d[ao]s|l[ae]|te[nr]|zu[mr]?|bin|ibn|al|el)$/;
const SUFFIX = /,? (Jr\.?|Sr\.?|II|III|IV)$/;
const INITIALS = /^(\p{Lu}\.?[ -]?){1,3}$/u;
/** Only after a full name, since the "MD" of "Author, MD" is a pair of initials. */
const DEGREES =
  /(?<=\p{Lu}[^\s,;]{0,40} \p{Lu}[^\s,;]{1,40})(, (M\.?D\.?|Ph\.?D\.?|MPH|MSc|MBBS|DPhil|PharmD|RN))+(?=[,; ]|$)/gu;
const LIFETIME = /, \d{4}[-–](\d{4})?\.?/g;

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Takes out what journals and catalogues put after a name. */
export const withoutAdditions = (names: string): string => names.replace(DEGREES, '').replace(LIFETIME, '');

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

/** A comma parts two names in "Ann Author, Bo Writer", and the halves of one in "Author, Ann" and "Author, A., Writer, B.". */
function splitAtCommas(text: string): string[] {
  const parts = text.split(/, ?(?!\s|Jr\b|Sr\b|Inc\b|Ph\.?D)/).filter(Boolean);
  const isFullName = (part: string): boolean =>
    part.includes(' ') && !INITIALS.test(part) && !PARTICLE.test(part.replace(/ .*/, ''));
  if (parts.every(isFullName) || parts.length % 2 === 1) return parts;
  const halves = parts.flatMap((part, index) => (index % 2 ? [`${parts[index - 1]}, ${part}`] : []));
  return parts.some((part, index) => index % 2 === 0 && !isFullName(part)) || parts.length === 2 ? halves : parts;
}

/** The names in a byline, such as "By Ann Author, Bo Writer and Cy Scribe". Addresses and handles are no names. */
export function parseByline(byline: string): CslName[] {
  const text = withoutAdditions(tidy(byline.slice(0, 5000)))
    .replace(/^((written|posted) )?(by|par|por):? /i, '')
    .replace(/ ?\([^)]*\)|,? et al\.?$/g, '');
  return text
    .split(/ ?[;|、，] ?/)
    .flatMap((part) => {
      const names = part.split(/,? (?:and|&|et|und) /);
      const isOneBody = ORGANISATION.test(part) && (ORGANISATION.test(names[0] ?? '') || !names[0]?.includes(' '));
      return isOneBody ? [part] : names.flatMap(splitAtCommas);
    })
    .filter((name) => /\p{L}/u.test(name) && !/https?:|www\.|@|^(admin|unknown|anonymous|null|undefined)$/i.test(name))
    .map(parseName);
}

/** As `parseName` reads it back. */
export function writeName({ family, given, suffix, literal }: CslName): string {
  if (literal) return parseName(literal).literal ? literal : `{${literal}}`;
  return [family, given, suffix].filter(Boolean).join(', ');
}

export const familyName = ({ family, literal, given }: CslName): string => family ?? literal ?? given ?? '';
