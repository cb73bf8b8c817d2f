// What RIS and PubMed's format share: lines of a tag and a value, and names as databases abbreviate them.

import type { CslName } from '@/lib/model/source';
import { ORGANISATION, parseName } from '@/lib/sources/names';

export class TaggedRecord {
  /** In the file's order. A value that ran on has a line feed where it did. */
  readonly lines: [tag: string, value: string][] = [];

  runOn(text: string): void {
    const last = this.lines.at(-1);
    if (last) last[1] += `\n${text}`;
  }

  /** The values of any of these tags, with their line feeds. */
  written(tags: string): string[] {
    const wanted = tags.split(' ');
    return this.lines.flatMap(([tag, value]) => (wanted.includes(tag) && value.trim()) || []);
  }

  all(tags: string): string[] {
    return this.written(tags).map((value) => value.replaceAll('\n', ' '));
  }

  /** The first value of the first of these tags that has any. */
  first(tags: string): string | undefined {
    return tags.split(' ').flatMap((tag) => this.all(tag))[0];
  }
}

export const taggedLines = (text: string): string[] =>
  text.split('\n').map((line) => line.replace(/[\p{Cc}\u00A0\uFEFF]/gu, ' ').trimEnd());

/** A style takes "TJ" and "T.J." for one given name, and would print only its first letter. */
function spacedInitials(given: string, family: string): string {
  const longest = given.includes('.') ? 5 : /\p{Ll}/u.test(family) ? 3 : 2;
  if (!/^(\p{Lu}\.?[ -]?){1,5}$/u.test(given) || given.replace(/\P{L}/gu, '').length > longest) return given;
  return given
    .replace(/(\p{Lu})\.? ?/gu, '$1. ')
    .replaceAll(' -', '-')
    .trim();
}

/** "Family, Given, Jr.", "Family, GH" or "Family G.H.". A comma at the end marks an organisation, as in EndNote. */
export function readName(written: string): CslName {
  const text = written.replace(/\s+/g, ' ').trim().slice(0, 1000);
  if (/^et al\.?$/i.test(text)) return { literal: 'others' };
  if (text.endsWith(',')) return { literal: text.slice(0, -1).replaceAll(',,', ',') };
  const [, before, initials] = /^([^,]+?) ((?:\p{Lu}\.[ -]?){1,5})$/u.exec(text) ?? [];
  const name = before && !ORGANISATION.test(before) ? parseName(`${before}, ${initials}`) : parseName(text);
  return name.given ? { ...name, given: spacedInitials(name.given, name.family ?? '') } : name;
}

/** Catalogues end every title with a full stop, which is no part of it. */
export const withoutFullStop = (title = ''): string => title.replace(/(?<=[\p{L}\p{N})\]]{2})\.$/u, '');
