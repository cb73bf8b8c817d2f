import type { CslName } from '@/lib/model/source';
import { INITIALS, ORGANISATION, PARTICLE, parseName } from './names';

/** Only after a full name, since the "MD" of "Author, MD" is a pair of initials. */
const DEGREES =
  /(?<=\p{Lu}[^\s,;]{0,40} \p{Lu}[^\s,;]{1,40})(, (M\.?D\.?|Ph\.?D\.?|MPH|MSc|MBBS|DPhil|PharmD|RN))+(?=[,; ]|$)/gu;
const LIFETIME = /, \d{4}[-–](\d{4})?\.?/g;

/** Takes out what journals and catalogues put after a name. */
export const withoutAdditions = (names: string): string => names.replace(DEGREES, '').replace(LIFETIME, '');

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
  const text = withoutAdditions(byline.slice(0, 5000).replace(/\s+/g, ' ').trim())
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

const ROLE =
  /(?:,| [|–—-]) [^,|]{0,40}\b(?:editor|reporter|correspondent|columnist|contributor|staff writer|senior writer|director|manager|professor|\w{0,20}(?:redakteur|korrespondent)(?:in)?|journalist(?:in|e)?|dpa|afp|reuters|cnn|bbc)\b.*/i;

/** Takes off the post or the employer that a news site puts after a name. */
export const withoutRoles = (byline: string): string => byline.replace(ROLE, '');

/** An account, an address or a desk, which publishing systems give where they know of no author. */
export const isNobody = (name: string): boolean =>
  /^(admin\w*|webmaster|super user|user|root|system|guest|gast|staff|team|editor|author|autor(in)?|redaktion|(la )?r[ée]daction|redacci[oó]n|redakcja)$|\[at\]|\.(com|org|net|info|[a-z]{2})$/i.test(
    name.replace(/^([A-Z]\.)+/, ''),
  );

/** The names in a byline from a web page's tags, such as "Von Ann Author, Correspondent". */
export const parseWebByline = (byline: string): CslName[] =>
  parseByline(withoutRoles(byline.replace(/^(von (?=\S+ [^\s,])|(autor(in)?|author|text): )/i, '')));
