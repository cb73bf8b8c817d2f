// Reads a registry's answer. Crossref's own JSON is close to CSL, with lists and types of its own, and doi.org gives CSL for
// the other agencies, so one reader takes both.
import { z } from 'zod';
import type { RegistryRecord } from '@/lib/model/look-up';
import type { Csl, CslName, WorkNotice } from '@/lib/model/source';
import { arxivVariables } from '../arxiv';
import { writeDate } from '../dates';
import { findDoi } from '../doi';
import { parseName } from '../names';
import { plainText } from '../plain-text';
import { withoutBlanks } from '../record';

const TYPES = new Map(
  Object.entries({
    'journal-article': 'article-journal',
    'proceedings-article': 'paper-conference',
    'book-chapter': 'chapter',
    'book-section': 'chapter',
    'book-part': 'chapter',
    'reference-entry': 'entry-encyclopedia',
    'posted-content': 'article',
    monograph: 'book',
    'edited-book': 'book',
    'reference-book': 'book',
    proceedings: 'book',
    dissertation: 'thesis',
    'peer-review': 'review',
  }),
);
const CSL_TYPE =
  /^(article(-\w+)?|book|chapter|dataset|paper-conference|report|software|standard|thesis|speech|graphic)$/;

const NOTICE_KINDS: [RegExp, WorkNotice['kind']][] = [
  [/^(retraction|withdrawal|removal)$/, 'retraction'],
  [/concern|^partial.retraction$/, 'concern'],
  [/^(correction|erratum|corrigendum)$/, 'correction'],
];

/** Publishers put this before the title of a work that they have retracted. It is no part of the title. */
const RETRACTED = /^\[?(RETRACTED|WITHDRAWN)( ARTICLE| CHAPTER)?[:\]] ?|^Retracted: /;

/** One field that is not as expected must not cost the others. */
const loose = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const text = loose(z.union([z.string(), z.number()]).transform((value) => plainText(String(value))));
const texts = z
  .preprocess((value) => [value ?? []].flat(), z.array(z.string()))
  .transform((values) => values.map(plainText).filter(Boolean))
  .catch([]);
const names = z.array(z.object({ family: text, given: text, suffix: text, name: text, literal: text })).catch([]);
// A work with no known date has `[[null]]`.
const date = loose(
  z.object({ 'date-parts': z.array(z.array(z.coerce.number())) }).transform(({ 'date-parts': [parts = []] }) => {
    const known = parts.slice(0, [...parts, 0].indexOf(0));
    return known.length > 0 ? { 'date-parts': [known] } : undefined;
  }),
);

const workSchema = z.object({
  DOI: z.string(),
  type: z.string().catch(''),
  title: texts,
  subtitle: texts,
  'container-title': texts,
  author: names,
  editor: names,
  issued: date,
  'published-print': date,
  publisher: text,
  'publisher-location': text,
  institution: z.array(z.object({ name: text })).catch([]),
  volume: text,
  issue: text,
  page: text,
  'article-number': text,
  'edition-number': text,
  version: text,
  ISBN: texts,
  'updated-by': z.array(z.object({ type: z.string().catch(''), DOI: text, updated: date })).catch([]),
});
type RegisteredWork = z.infer<typeof workSchema>;

function toNames(written: RegisteredWork['author']): CslName[] {
  return written.flatMap(({ name, literal = name, ...person }): CslName[] => {
    if (person.family) return [Object.fromEntries(Object.entries(person).filter(([, part]) => part))];
    // DataCite leaves a person whole where the depositor did not say which part is which.
    if (!name && literal?.includes(', ')) return [parseName(literal)];
    return literal ? [{ literal }] : [];
  });
}

/** A publisher and Retraction Watch often list the same notice. A retraction that was itself withdrawn counts no more. */
function noticesOf({ title, 'updated-by': updates }: RegisteredWork): WorkNotice[] {
  const dated = updates.map(({ type, DOI, updated }) => ({
    type: type.toLowerCase(),
    DOI: findDoi(DOI ?? ''),
    date: writeDate(updated),
  }));
  const reinstated = dated.findLast(({ type }) => type === 'reinstatement');
  const notices = dated.flatMap(({ type, DOI, date }): WorkNotice | [] => {
    const kind = NOTICE_KINDS.find(([pattern]) => pattern.test(type))?.[1];
    if (!kind || (kind === 'retraction' && reinstated && date <= reinstated.date)) return [];
    return { kind, ...(DOI && { DOI }), ...(date && { date }) };
  });
  if (RETRACTED.test(title[0] ?? '') && !reinstated && !notices.some(({ kind }) => kind === 'retraction'))
    notices.push({ kind: 'retraction' });
  const distinct = new Map(notices.map((notice) => [`${notice.kind} ${notice.DOI}`, notice]));
  return [...distinct.values()].sort((a, b) => (a.date ?? '').localeCompare(b.date ?? ''));
}

function cslOfWork(work: RegisteredWork, DOI: string): Csl {
  const type = TYPES.get(work.type) ?? (CSL_TYPE.test(work.type) ? work.type : 'document');
  const [[title = ''], [subtitle], containers] = [work.title, work.subtitle, work['container-title']];
  const main = title.replace(RETRACTED, '');
  const hasSubtitle = subtitle && !main.toLowerCase().includes(subtitle.toLowerCase());
  // A chapter's list has the series and then the book, and a book's has only its series.
  const container = type === 'book' ? undefined : type === 'article-journal' ? containers[0] : containers.at(-1);
  const isInBook = ['book', 'chapter', 'paper-conference'].includes(type);
  const [{ name: institution } = { name: undefined }] = work.institution;
  return {
    type,
    ...withoutBlanks({
      title: hasSubtitle ? `${main}${/[?!:.]$/.test(main) ? '' : ':'} ${subtitle}` : main,
      author: toNames(work.author),
      editor: type === 'article-journal' ? undefined : toNames(work.editor),
      // An article that appeared online in December is cited by the year of its volume.
      issued: work['published-print'] ?? work.issued,
      'container-title': container,
      'collection-title': isInBook && containers[0] !== container ? containers[0] : undefined,
      publisher: (['thesis', 'article'].includes(type) && institution) || work.publisher,
      'publisher-place': isInBook ? work['publisher-location'] : undefined,
      volume: work.volume,
      issue: work.issue,
      page: work.page,
      number: work['article-number'],
      edition: Number(work['edition-number']) > 1 ? work['edition-number'] : undefined,
      version: ['dataset', 'software'].includes(type) ? work.version : undefined,
      ISBN: isInBook ? work.ISBN[0] : undefined,
      DOI,
      ...arxivVariables(DOI),
    }),
  };
}

/** Nothing for what is no work. */
export function readRegistryRecord(answer: unknown): RegistryRecord | undefined {
  const work = workSchema.safeParse(answer).data;
  const DOI = findDoi(work?.DOI ?? '');
  return work && DOI ? { csl: cslOfWork(work, DOI), notices: noticesOf(work) } : undefined;
}
