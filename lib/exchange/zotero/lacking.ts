// Which of ARGUS's sources Zotero lacks, and how each is put to it.

import { bareLetters, type Csl, type CslName, type Source } from '@/lib/model/source';
import { isOthers, titleOf } from '@/lib/sources/citation';
import { yearOf } from '@/lib/sources/dates';
import { addressOf } from '@/lib/sources/identity';
import { familyWithParticles } from '@/lib/sources/names';
import { citeKeysOf } from '@/lib/sources/record';
import { firstAuthorKey } from '@/lib/sources/same-work';
import { SourceIndex } from '@/lib/sources/source-index';
import { hasRecord } from '@/lib/sources/standing';
import { ImportBuilder } from '../read/import-builder';
import { formattedTextOf } from '../write/references';
import type { ZoteroWork } from './items';
import { entryIdOf } from './libraries';
import { addWork } from './read-libraries';

/** Zotero refuses a whole list if it does not know the type of one item. */
const TYPES = new Set(
  `article article-journal article-magazine article-newspaper bill book broadcast chapter classic collection dataset
  document entry entry-dictionary entry-encyclopedia event figure graphic hearing interview legal_case legislation
  manuscript map motion_picture musical_score pamphlet paper-conference patent performance periodical
  personal_communication post post-weblog regulation report review review-book song speech standard thesis treaty
  webpage`.split(/\s+/),
);

/** In every version these have a field for a DOI. Zotero drops it from any other, unless it is in Extra. */
const HAS_DOI_FIELD = /^(article-journal|paper-conference)$/;

/** They find a record that was sent, also where it is too bare to be known as a work. */
function signaturesOf(source: Source): string[] {
  const { csl } = source;
  const title = bareLetters(titleOf(source)) || titleOf(source);
  const details = [yearOf(csl), firstAuthorKey(source), addressOf(csl.URL ?? ''), csl.DOI?.toLowerCase(), csl.page];
  return [`${title} ${details}`, ...citeKeysOf(source).map((key) => `${title} @${key}`)];
}

/** `libraries` has the works of each of Zotero's libraries, by its id. */
export function lackingAmong(sources: Source[], libraries: Map<string, ZoteroWork[]>): Source[] {
  const builder = new ImportBuilder({ name: 'Zotero', modifiedAt: new Date(0).toISOString() });
  const held = new Set<string>();
  const index = new SourceIndex();
  for (const [id, works] of libraries) {
    for (const work of works) {
      held.add(`entry:${entryIdOf(id, work.key)}`);
      const theirs = addWork(builder, id, work);
      if (!theirs) continue;
      index.add(theirs);
      for (const signature of signaturesOf(theirs)) held.add(signature);
    }
  }
  const isHeld = (source: Source): boolean =>
    [...source.keys, ...signaturesOf(source)].some((each) => held.has(each)) || !!index.find(source);
  return sources.filter((source) => hasRecord(source) && !isHeld(source));
}

/** Zotero reads only these two parts of a name, and finds particles and suffixes in them again. */
function twoPartName(name: CslName): CslName {
  if (!name?.family) return name;
  return { family: familyWithParticles(name), given: [name.given, name.suffix].filter(Boolean).join(', ') };
}

/** The record alone, without anything that may hold the user's own remarks. */
export function itemOf(source: Source): Csl {
  const { annote, note, keyword, custom, ...variables } = source.csl;
  const entries = Object.entries({ ...variables, title: titleOf(source) }).map(([name, value]) => [
    name,
    Array.isArray(value)
      ? value.filter((name) => !isOthers(name)).map(twoPartName)
      : (formattedTextOf(source.csl, name) ?? value),
  ]);
  const { type, DOI } = source.csl;
  // Older versions have no field for a cite key either.
  const extra = [`Citation Key: ${source.citeKey}`, DOI && !HAS_DOI_FIELD.test(type) && `DOI: ${DOI}`];
  return {
    ...Object.fromEntries(entries),
    id: source.citeKey,
    type: TYPES.has(type) ? type : 'document',
    'citation-key': source.citeKey,
    note: extra.filter(Boolean).join('\n'),
  };
}
