import type { SessionContents } from '@/lib/model/session-contents';
import type { Csl } from '@/lib/model/source';
import { joinTags } from '@/lib/model/tag';
import { bibtexFieldsOf, ENTRY_TYPE, tex } from './bibtex-fields';
import { noteLookup, type WriteOptions } from './options';
import { bibliographyEntriesOf } from './references';

function entry(key: string, csl: Csl, tags: string[], note: string, sameAs?: string): string {
  const { [ENTRY_TYPE]: type = 'misc', ...own } = bibtexFieldsOf(csl);
  const fields = Object.entries({ ...own, keywords: tex(joinTags(tags)), annote: tex(note), sameas: sameAs });
  const lines = fields.flatMap(([field, value]) => (value ? `  ${field} = {${value}}` : []));
  return `@${type}{${key},\n${lines.join(',\n')}\n}\n`;
}

export function writeBibtex(contents: SessionContents, options: WriteOptions): string {
  const noteOn = noteLookup(options);
  return bibliographyEntriesOf(contents)
    .map(({ key, csl, tags, source, sameAs }) => entry(key, csl, tags, sameAs ? '' : noteOn(source.id), sameAs))
    .join('\n');
}
