// Turns the TeX of a field into text and names: `Str{\aa}lin, H.` is Strålin, H., and `20\,$^\circ$C` is 20 °C.

import { type Creator, type Entry, parse } from '@retorquere/bibtex-parser';
import type { CslName } from '@/lib/model/source';
import { parseByline } from '@/lib/sources/byline';
import { hasFamilyFirst, parseName, startOfFamily } from '@/lib/sources/names';
import { withoutFormatting } from '@/lib/sources/plain-text';
import { Refusal } from '@/lib/text/refusal';

export type Warn = (warning: string) => void;

/** The parser takes time that grows with the square of a value, so a longer one only loses its braces and backslashes. */
const MAX_PARSED_CHARACTERS = 20_000;

/** Most values hold nothing for the parser to do. */
const NEEDS_PARSER = /\\(?![&%#_])|[$~`]|''/;

/** Commands that only change the type or the layout. */
const SILENT =
  /^(protect|unskip|xspace|[bsr][fm]|upshape|\w\w(shape|series|family)|normalfont|(no|allow|line)break|boldmath|math[a-z]+|\w*(size|style)|tiny|small|large|[-/@!])$/i;

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Signs that people type as themselves, and TeX would take for a comment, a table's column or a formula. */
export function withSignsEscaped(tex: string): string {
  const bare = tex.replace(/\\./g, '');
  const hasPrices = bare.split('$').length % 2 === 0 || /^[^$]*\$\d[^$]*[\s(-]\$\d/.test(bare);
  return squeezed(tex).replace(/\\(?:url|href)\{[^{}]*\}|\\.|[%&#$]/g, (sign) =>
    sign.length > 1 || (sign === '$' && !hasPrices) ? sign : `\\${sign}`,
  );
}

const roughText = (tex: string): string =>
  squeezed(tex.replace(/\\[a-z]+(?=\{)|\\(.)|[{}]/gi, (_, escaped = '') => (escaped === '\\' ? ' ' : escaped)));

function parseField(name: 'author' | 'title', tex: string, warn: Warn): Entry['fields'] | undefined {
  // The parser would follow definitions however often they double.
  if (tex.length > MAX_PARSED_CHARACTERS || /\\(newcommand|ProvideText)/.test(tex)) return undefined;
  const unsupported = (_: unknown, written: string): string => {
    const command = /^\\([a-z]+|.)$/i.exec(written)?.[1];
    if (!command) return roughText(written);
    if (SILENT.test(command) || tex.includes(`${written}{`) !== tex.includes(`${written}{}`)) return '';
    warn(`ARGUS does not know the TeX command ${written.slice(0, 40)}, so its name stands for it`);
    return command;
  };
  // The parser reads these as an old font has them, upside down.
  const value = withSignsEscaped(tex).replace(/(?<!\\)[<>]/g, (sign) =>
    sign === '<' ? '\\textless{}' : '\\textgreater{}',
  );
  const options = { sentenceCase: false as const, applyCrossRef: false, unsupported };
  return parse(`@misc{key, ${name} = {${value} }}`, options).entries[0]?.fields;
}

/** The parser marks where a line may break, has a formula's Greek in a slanted alphabet, and an accented i without its dot. */
const inUsualLetters = (text: string): string =>
  squeezed(text.replace(/[\u00AD\u200B]/g, ''))
    .replace(/[\u{1D6E2}-\u{1D71B}]/gu, (letter) => letter.normalize('NFKC'))
    .replace(/ı(?=\p{M})/gu, 'i')
    .normalize('NFC');

/** With CSL's tags for italics and the like. */
export function formattedText(tex: string, warn: Warn): string {
  if (!tex) return '';
  if (!NEEDS_PARSER.test(tex)) return roughText(tex.replaceAll('---', '—').replaceAll('--', '–'));
  const text = parseField('title', tex, warn)?.title ?? roughText(tex);
  return inUsualLetters(text.replace(/<a href="[^"]*">([^<]*)<\/a>|<code>([^<]*)<\/code>/g, '$1$2'));
}

export const plainTextOf = (tex: string, warn: Warn): string => withoutFormatting(formattedText(tex, warn));

/** The months, and the journals that BibTeX's standard styles define. */
export function standardAbbreviation(name: string): string | undefined {
  if (!/^[a-z]{3,10}$/.test(name)) return undefined;
  const { entries, errors } = parse(`@misc{key, title = ${name}}`, { sentenceCase: false });
  return errors.length > 0 ? undefined : entries[0]?.fields.title?.replace(/^0/, '');
}

/** Parts a list at each "and" outside braces. */
export function splitList(tex: string): string[] {
  const text = squeezed(tex);
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: sign, index } of text.matchAll(/\\.|[{}]|(?<=^| )and(?= |$)/gi)) {
    depth += Number(sign === '{') - Number(sign === '}');
    if (depth > 0 || sign.length < 3) continue;
    parts.push(text.slice(start, index));
    start = index + sign.length;
  }
  return [...parts, text.slice(start)].map((part) => part.trim().replace(/^,|,$/g, '').trim()).filter(Boolean);
}

/** People list names with commas or semicolons, where BibTeX would take them for the parts of one. */
function isListOfNames(tex: string): boolean {
  const bare = tex.replace(/\\.|\{[^{}]*\}/g, 'x');
  const parts = bare.split(/ ?, ?/);
  const areFullNames = parts.length === 3 && parts.every((part) => part.includes(' '));
  return !bare.includes('=') && (bare.includes('; ') || parts.length > 3 || areFullNames);
}

function toNames(tex: string, warn: Warn): CslName | CslName[] {
  if (tex.length > MAX_PARSED_CHARACTERS) {
    const limit = MAX_PARSED_CHARACTERS.toLocaleString('en');
    throw new Refusal(`it has a name above ${limit} characters. Put "and" between authors`);
  }
  if (isListOfNames(tex)) {
    warn('BibTeX needs "and" between its names, so check how they were parted');
    return parseByline(plainTextOf(tex, warn));
  }
  const [, simpleFamily, simpleGiven] = /^([^,=]+), ([^,=]+)$/.exec(tex) ?? [];
  if (simpleFamily && !/[\\{}$~]/.test(tex)) return { family: simpleFamily.trim(), given: simpleGiven };
  if (hasFamilyFirst(tex)) return parseName(tex);

  const [creator] = parseField('author', tex, warn)?.author ?? [];
  if (!creator) return parseName(roughText(tex));
  const part = (name: keyof Creator): string => inUsualLetters(withoutFormatting(String(creator[name] ?? '')));
  if (creator.name) return { literal: part('name') };
  const words = part('firstName').split(' ');
  // BibTeX takes only a word in lower case for a particle.
  const start = tex.includes(',') ? words.length : startOfFamily([...words, '']);
  const family = squeezed([...words.slice(start), part('prefix'), part('lastName')].join(' '));
  const [given, suffix] = [words.slice(0, start).join(' '), part('suffix')];
  return given && family ? { family, given, ...(suffix && { suffix }) } : { literal: family || given };
}

export const namesInTex = (tex: string, warn: Warn): CslName[] =>
  splitList(tex)
    .flatMap<CslName>((name) => toNames(name, warn))
    .filter(({ family, literal }) => family || literal);
