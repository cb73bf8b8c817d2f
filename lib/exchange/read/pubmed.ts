// PubMed's own format, which it saves as .nbib or .txt.

import type { CslName } from '@/lib/model/source';
import { parseDate } from '@/lib/sources/dates';
import { Refusal } from '@/lib/text/refusal';
import type { FileFacts, Imported } from './imported';
import { refuseIfTooMany } from './limits';
import { type ReadReference, readReferences } from './references';
import { readName, TaggedRecord, taggedLines, withoutFullStop } from './tagged-records';

const TAG = /^([a-z]{2,4}) {0,3}[-–](?: |$)/i;

function recordsIn(text: string): TaggedRecord[] {
  const records: TaggedRecord[] = [];
  for (const line of taggedLines(text)) {
    const [start = '', tag = ''] = TAG.exec(line) ?? [];
    if (tag.toUpperCase() === 'PMID') refuseIfTooMany(records.push(new TaggedRecord()));
    if (tag) records.at(-1)?.lines.push([tag.toUpperCase(), line.slice(start.length)]);
    else if (line) records.at(-1)?.runOn(line.trim());
  }
  // An article's record ends with its citation, under SO. A book's has none.
  const last = records.at(-1);
  if (!last?.first('SO BTI') && records.some((record) => record.first('SO')))
    throw new Refusal('It is cut short: its last record has no SO line');
  return records;
}

/** Each person has a line with initials, and since 2002 one in full before it. CN is a group. */
function namesOf({ lines }: TaggedRecord, short: 'AU' | 'ED'): CslName[] {
  return lines.flatMap<CslName>(([tag, written], index) => {
    const value = written.replace(/\s+/g, ' ').trim();
    if (tag === 'CN' && short === 'AU') return { literal: value };
    if (tag === `F${short}`) return readName(value);
    if (tag !== short || lines[index - 1]?.[0] === `F${short}`) return [];
    return readName(value.replace(/ (\p{Lu}{1,5})( Jr| Sr)?$/u, ', $1$2'));
  });
}

/** PubMed writes 1123-9 for 1123-1129. */
const wholePages = (pages = ''): string =>
  pages.replace(
    /^(\D{0,3})(\d{1,9})-(\d{1,9})\b/,
    (_, letters, first: string, last: string) =>
      `${letters}${first}-${letters}${first.slice(0, Math.max(0, first.length - last.length))}${last}`,
  );

function toReference(record: TaggedRecord): ReadReference {
  const first = (tags: string): string | undefined => record.first(tags);
  const idOf = (tags: string, kind: string): string | undefined =>
    record
      .all(tags)
      .find((id) => id.endsWith(` [${kind}]`))
      ?.slice(0, -` [${kind}]`.length);
  const [title, book] = [withoutFullStop(first('TI')), first('BTI')];
  const date = first('DP')?.slice(0, 100) ?? '';
  const item = {
    type: book ? (title ? 'chapter' : 'book') : 'article-journal',
    title: title || book,
    author: namesOf(record, 'AU'),
    editor: namesOf(record, 'ED'),
    // "2019 Dec-2020 Jan" and "2020 Mar 9-15" start where the hyphen comes.
    issued: parseDate(date.replace(/(?<=[a-z].*)-.*/i, '')),
    'container-title': book ? title && book : first('JT TA'),
    'container-title-short': first('TA'),
    'collection-title': first('CTI'),
    volume: first('VI'),
    issue: first('IP'),
    page: wholePages(first('PG')),
    number: !first('PG') && /^e?\d{1,10}$/.exec(idOf('LID', 'pii') ?? '')?.[0],
    edition: first('EN'),
    publisher: first('PB'),
    'publisher-place': book && first('PL'),
    DOI: idOf('LID AID', 'doi'),
    PMID: first('PMID'),
    PMCID: first('PMC'),
    ISSN: first('IS')?.split(' ')[0],
    ISBN: first('ISBN'),
    language: first('LA'),
    abstract: first('AB'),
    // A subject heading has a star where it is a major one, and its aspects after slashes.
    keyword: [...record.all('OT'), ...record.all('MH').map((heading) => heading.split('/', 1)[0] ?? '')].map((term) =>
      term.replace(/^\*/, ''),
    ),
  };
  return { item, entryId: item.PMID && `pubmed:${item.PMID}` };
}

export const readPubmed = (text: string, file: FileFacts): Imported =>
  readReferences('PubMed', recordsIn(text), toReference, file);
