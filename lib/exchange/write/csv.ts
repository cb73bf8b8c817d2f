import { locatorFields } from '@/lib/model/locator-fields';
import type { SessionContents } from '@/lib/model/session-contents';
import { joinTags } from '@/lib/model/tag';
import { oldestFirst, toJsonTime } from '@/lib/model/time';
import { citedWorksOf } from '@/lib/sources/cited-works';
import { yearOf } from '@/lib/sources/dates';
import { writeName } from '@/lib/sources/names';
import { guardFormula } from '@/lib/text/formula-guard';
import { noteLookup, type WriteOptions } from './options';

const HEADER =
  'id,text,weight,theme,subtopic,source_title,source_url,author,year,doi,cite_key,page,last_page,page_label,timestamp,kind,flagged,model_written';

/** Without it, Excel reads UTF-8 in the system's code page. */
export const BYTE_ORDER_MARK = '\uFEFF';

/** Always quoted, since a spreadsheet that splits at semicolons would otherwise find a formula inside a cell. */
const cell = (value: unknown): string => `"${guardFormula(String(value ?? '')).replaceAll('"', '""')}"`;

export const csvRow = (values: unknown[]): string => values.map(cell).join(',');

export function writeCsv(contents: SessionContents, options: WriteOptions): string {
  const names = new Map([...contents.themes, ...contents.subtopics].map(({ id, name }) => [id, name]));
  const references = new Map(citedWorksOf(contents).map((reference) => [reference.source.id, reference]));
  const noteOn = noteLookup(options);
  const hasTags = [...contents.captures, ...contents.sources].some(({ tags }) => tags);
  const rows = oldestFirst(contents.captures).map((capture) => {
    const { key, csl, source } = references.get(capture.sourceId ?? '') ?? {};
    const { page, lastPage, pageLabel } = locatorFields(capture.locator);
    const values = [
      [capture.id, capture.text, capture.weight, names.get(capture.themeId), names.get(capture.subtopicId)],
      [capture.title, capture.url, csl?.author?.map(writeName).join('; '), csl && yearOf(csl), csl?.DOI, key],
      [page, lastPage, pageLabel, toJsonTime(capture.createdAt)],
      [capture.kind, capture.flagged, capture.modelWritten],
      options.privateNotes ? [noteOn(capture.id)] : [],
      hasTags ? [joinTags(capture.tags), joinTags(source?.tags)] : [],
    ];
    return csvRow(values.flat());
  });
  const header = [HEADER, options.privateNotes && 'private_note', hasTags && 'tags,source_tags'].filter(Boolean);
  return [BYTE_ORDER_MARK + header.join(','), ...rows, ''].join('\r\n');
}
