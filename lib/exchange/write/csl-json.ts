import type { SessionContents } from '@/lib/model/session-contents';
import { joinTags } from '@/lib/model/tag';
import { noteLookup, type WriteOptions } from './options';
import { bibliographyEntriesOf, formattedTextOf } from './references';

/** The variables of CSL 1.0.2. Its schema forbids any other key outside `custom`. */
export const CSL_VARIABLES = new Set(
  `type categories language journalAbbreviation shortTitle author chair collection-editor compiler composer
  container-author contributor curator director editor editorial-director executive-producer guest host interviewer
  illustrator narrator organizer original-author performer producer recipient reviewed-author script-writer
  series-creator translator accessed available-date event-date issued original-date submitted abstract annote archive
  archive_collection archive_location archive-place authority call-number chapter-number citation-number citation-label
  collection-number collection-title container-title container-title-short dimensions division DOI edition event
  event-title event-place first-reference-note-number genre ISBN ISSN issue jurisdiction keyword locator medium note
  number number-of-pages number-of-volumes original-publisher original-publisher-place original-title page page-first
  part part-title PMCID PMID printing publisher publisher-place references reviewed-genre reviewed-title scale section
  source status supplement title title-short URL version volume volume-title volume-title-short year-suffix`.split(
    /\s+/,
  ),
);

export function writeCslJson(contents: SessionContents, options: WriteOptions): string {
  const noteOn = noteLookup(options);
  const items = bibliographyEntriesOf(contents).map(({ key, source, tags, sameAs, csl: item }) => {
    const { id, 'citation-key': oldKey, custom, ...csl } = item;
    const { bibtex, formatted, ...own } = Object(custom);
    const entries = Object.entries(csl).map(([name, value]) => [name, formattedTextOf(item, name) ?? value] as const);
    const others = {
      ...own,
      ...Object.fromEntries(entries.filter(([name]) => !CSL_VARIABLES.has(name))),
      ...(sameAs && { 'same-as': sameAs }),
    };
    return {
      id: key,
      'citation-key': key,
      ...Object.fromEntries(entries.filter(([name]) => CSL_VARIABLES.has(name))),
      ...(tags.length > 0 && { keyword: joinTags(tags) }),
      ...(!sameAs && noteOn(source.id) && { annote: noteOn(source.id) }),
      ...(Object.keys(others).length > 0 && { custom: others }),
    };
  });
  return `${JSON.stringify(items, null, 2)}\n`;
}
