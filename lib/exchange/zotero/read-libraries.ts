// Makes an import of what Zotero holds: a source of each work, a capture of each highlight, and private notes of the rest.
// The tags of what does not become a capture go to its source.

import type { DocumentFile } from '@/lib/documents/files/document-file';
import type { PageRectangle } from '@/lib/model/anchor';
import { groupBy } from '@/lib/model/group-by';
import { MAX_NAME_LENGTH, MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import type { NoteSubject } from '@/lib/model/note';
import type { Source } from '@/lib/model/source';
import { accountBy } from '@/lib/sources/record';
import { ImportBuilder } from '../read/import-builder';
import type { Imported } from '../read/imported';
import { lastingNoteId } from '../read/lasting-notes';
import { addReference, nameOfEntry } from '../read/references';
import { type ImportedNote, withTagLineOf } from '../read/tag-line';
import { readTime } from '../read/written-time';
import { annotationText, noteText } from '../read/zotero-markup';
import { annotationPlace, annotationRectangles, isQuoting, type PdfReading, quoteOf } from './annotations';
import { CITE_KEY_LINE, citeKeyOf, type Item, type LibraryItems, UNCONFIRMED_TAG, type ZoteroWork } from './items';
import { type Collection, entryIdOf } from './libraries';

export interface ZoteroPdf {
  /** Names it within one import: its key and its name, as it lies in Zotero's storage folder. */
  path: string;
  /** Where Zotero says that it is. A linked file lies anywhere. */
  writtenPath: string;
  name: string;
  size?: number;
  /** Absent for a PDF that belongs to no item. */
  entryId?: string;
  highlights: { key: string; captureId: string; rectangles: PageRectangle[] }[];
}

export type Readings = ReadonlyMap<string, PdfReading & Pick<DocumentFile, 'metadata'>>;

/** The variables that people write into Extra, where an item's type has no field for them. Citation styles read them there. */
const EXTRA_LINE =
  /^(DOI|PMID|PMCID|ISBN|ISSN|issued|original[ -]date|publisher(?:[ -]place)?|container[ -]title|event[ -]title|page|volume|issue|number|genre|medium|status)[ \t]*:(.+)$/gim;

const UNQUOTED_KINDS: Record<string, string> = { image: 'a picture of an area', ink: 'a drawing' };

const rowId = (libraryId: string, { key }: Item): string => `zotero_${libraryId}_${key}`;

function tagsOf({ tags }: Item): string[] {
  return tags.flatMap(({ tag }) => (tag === UNCONFIRMED_TAG ? [] : tag)).sort();
}

/** The work's record, and what is left of its Extra. */
function recordOf(work: ZoteroWork): { item: object; extra: string } {
  const { id, note, keyword, ...item } = work.csl;
  const extra = work.extra.replace(CITE_KEY_LINE, '').replace(EXTRA_LINE, (line, name: string, value: string) => {
    const variable = /^(DOI|PM|IS[BS])/i.test(name) ? name.toUpperCase() : name.toLowerCase().replace(' ', '-');
    const isDate = /^(issued|original-date)$/.test(variable);
    if (item[variable] && !isDate) return line;
    const parts = /^(-?\d{1,4})(?:-(\d\d?))?(?:-(\d\d?))?$/.exec(value.trim());
    if (isDate && !parts) return line;
    item[variable] = isDate ? { 'date-parts': [parts?.slice(1).filter(Boolean).map(Number)] } : value.trim();
    return '';
  });
  return { item: { ...item, 'citation-key': citeKeyOf(work) }, extra: extra.replace(/\n{2,}/g, '\n').trim() };
}

export function addWork(builder: ImportBuilder, libraryId: string, work: ZoteroWork): Source | undefined {
  const { item } = recordOf(work);
  const row = work.csl.title || citeKeyOf(work) ? nameOfEntry(item, 0) : `Item ${work.key}`;
  return addReference(builder, row, { item, entryId: entryIdOf(libraryId, work.key) });
}

/** The attachments or notes that were chosen: those of a chosen work, and those that stand alone in a chosen collection. */
function chosenAmong(children: Item[], { works, library: { chosenKeys } }: LibraryItems): Item[] {
  const workKeys = new Set(works.map(({ key }) => key));
  return children.filter(({ parentItem, collections }) =>
    parentItem ? workKeys.has(parentItem) : !chosenKeys || collections.some((key) => chosenKeys.includes(key)),
  );
}

const isPdf = ({ contentType, linkMode }: Item): boolean =>
  contentType === 'application/pdf' && linkMode !== 'linked_url';
const nameOf = ({ filename, path }: Item): string => filename || (path.split(/[\\/:]/).at(-1) ?? '');
const pathOfPdf = (attachment: Item): string => `${attachment.key}/${nameOf(attachment)}`;

export function pdfsOf(items: LibraryItems): ZoteroPdf[] {
  const { id } = items.library;
  const highlights = groupBy(items.annotations.filter(isQuoting), ({ parentItem }) => parentItem);
  return chosenAmong(items.attachments.filter(isPdf), items).map((attachment) => ({
    path: pathOfPdf(attachment),
    writtenPath: attachment.path.replace(/^attachments:/, '') || pathOfPdf(attachment),
    name: nameOf(attachment),
    size: attachment.file?.length,
    entryId: attachment.parentItem ? entryIdOf(id, attachment.parentItem) : undefined,
    highlights: (highlights.get(attachment.key) ?? []).map((each) => ({
      key: each.key,
      captureId: `cap_${rowId(id, each)}`,
      rectangles: annotationRectangles(each),
    })),
  }));
}

/** As the system writes it, such as `C:\Users\me\Zotero\storage`. */
export function storageFolderOf(libraries: LibraryItems[]): string | undefined {
  const stored = libraries.flatMap(({ attachments }) => attachments).find(({ file, path }) => file?.href && !path);
  const address = URL.parse(String(stored?.file?.href));
  if (address?.protocol !== 'file:') return undefined;
  const folder = new URLSearchParams(`=${address.pathname.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '';
  const path = folder.split('/').slice(0, -2).join('/');
  return /^\/[a-z]:/i.test(path) ? path.slice(1).replaceAll('/', '\\') : path;
}

class LibraryReader {
  private readonly id: string;
  /** The chosen ones, by key. */
  private readonly collections: Map<string, Collection>;

  constructor(
    private readonly builder: ImportBuilder,
    private readonly notes: ImportedNote[],
    private readonly items: LibraryItems,
    private readonly readings: Readings,
  ) {
    const { id, collections, chosenKeys } = items.library;
    this.id = id;
    this.collections = new Map(
      collections.filter(({ key }) => chosenKeys?.includes(key) ?? true).map((each) => [each.key, each]),
    );
  }

  read(): void {
    const { builder, items } = this;
    for (const [row, cause] of items.skipped) builder.skip(row, cause);
    const parents = new Map<string, { work: ZoteroWork; source: Source }>();
    for (const work of items.works) {
      const source = addWork(builder, this.id, work);
      if (!source) continue;
      if (work.tags.some(({ tag }) => tag === UNCONFIRMED_TAG)) Object.assign(source, accountBy('import', source.csl));
      parents.set(work.key, { work, source });
      this.addRemarks(work, { sourceId: source.id }, recordOf(work).extra);
    }

    for (const note of chosenAmong(items.notes, items)) {
      const text = noteText(note.note);
      const sourceId = parents.get(note.parentItem)?.source.id;
      if (sourceId) this.addRemarks(note, { sourceId }, text);
      else if (text)
        builder.skip(
          `Note “${text.split('\n', 1)[0]?.slice(0, 60)}”`,
          'it belongs to no item. Drag it onto one in Zotero',
        );
    }

    const annotations = groupBy(items.annotations, ({ parentItem }) => parentItem);
    for (const attachment of chosenAmong(items.attachments, items)) {
      const reading = this.readings.get(pathOfPdf(attachment));
      const parent = parents.get(attachment.parentItem);
      const source = parent?.source ?? (reading && builder.sources.ensure(reading.metadata));
      const own = annotations.get(attachment.key) ?? [];
      if (!source) {
        const remedy = `${isPdf(attachment) ? 'Choose the storage folder, or use' : 'Use'} Create Parent Item in Zotero`;
        if (own.length > 0)
          builder.skip(`The annotations of “${attachment.title}”`, `it belongs to no item. ${remedy}`);
        continue;
      }
      if (reading) builder.attachments.push({ sourceId: source.id, path: pathOfPdf(attachment) });
      this.addRemarks(attachment, { sourceId: source.id }, noteText(attachment.note));
      const filing = this.filingOf(parent?.work ?? attachment);
      for (const annotation of own) this.addAnnotation(annotation, { attachment, source, filing, reading });
    }
  }

  /** A collection is a theme, and all below it are that theme's subtopics. */
  private filingOf({ collections }: Item): { theme?: string; subtopic?: string } {
    const [names = []] = collections.flatMap((key) => this.collections.get(key) ?? []).map((each) => each.names);
    const [theme, subtopic] = [names[0], names.slice(1).join(' › ')].map((name) => name?.slice(0, MAX_NAME_LENGTH));
    return { theme, subtopic };
  }

  private addAnnotation(
    annotation: Item,
    { attachment, source, filing, reading }: { attachment: Item; source: Source; filing: object; reading?: PdfReading },
  ): void {
    const place = annotationPlace(annotation);
    const title = source.csl.title ?? attachment.title;
    const row = [`“${title.slice(0, 60)}”`, place.toLowerCase()].filter(Boolean).join(', ');
    const remarks = annotationText(annotation.annotationComment);
    const { quote, retyped } = isQuoting(annotation) ? quoteOf(annotation, reading) : {};
    const fields = {
      ...quote,
      ...filing,
      id: `cap_${rowId(this.id, annotation)}`,
      source_title: title,
      // A snapshot's words can be found again on the page that it was taken of.
      source_url: attachment.contentType === 'text/html' ? attachment.url : '',
      timestamp: readTime(annotation.dateAdded),
    };
    const captureId = quote?.text ? this.builder.addCapture(row, fields, { sourceId: source.id }) : undefined;
    if (captureId) {
      this.addRemarks(annotation, { captureId }, remarks);
      if (retyped) this.addNote(annotation, { captureId }, `In Zotero it reads: ${retyped}`, '_wording');
      return;
    }
    this.addRemarks(annotation, { sourceId: source.id }, remarks && place ? `${place}: ${remarks}` : remarks);
    if (quote?.text || /^(note|text)$/.test(annotation.annotationType)) return;
    const kind = quote ? 'a highlight with no text' : (UNQUOTED_KINDS[annotation.annotationType] ?? 'an annotation');
    this.builder.skip(row, `${kind} stays in Zotero${remarks && ', and its comment becomes a note on the source'}`);
  }

  private addRemarks(item: Item, subject: NoteSubject, text: string): void {
    this.builder.addTags(`Item ${item.key}`, subject, tagsOf(item));
    this.addNote(item, subject, text);
  }

  private addNote(item: Item, subject: NoteSubject, text: string, part = ''): void {
    if (text.length > MAX_QUOTE_LENGTH)
      this.builder.skip(`Note ${item.key}`, `it is above ${MAX_QUOTE_LENGTH} characters`);
    else if (text) {
      const updatedAt = readTime(item.dateAdded) ?? new Date().toISOString();
      const id = lastingNoteId(rowId(this.id, item) + part, text);
      this.notes.push({ id, ...subject, text, ...withTagLineOf(text, tagsOf(item)), updatedAt });
    }
  }
}

/** `readings` has the PDFs that are at hand, by their paths. */
export function readLibraries(libraries: LibraryItems[], readings: Readings, fetchedAt: string): Imported {
  const builder = new ImportBuilder({ name: 'Zotero', modifiedAt: fetchedAt });
  const notes: ImportedNote[] = [];
  for (const items of libraries) new LibraryReader(builder, notes, items, readings).read();
  const imported = builder.build('', 'references');
  // Whichever collections are chosen, a repeat continues the session of the first import.
  const contents = { ...imported.contents, session: { ...imported.contents.session, id: 'session_zotero' } };
  return { ...imported, contents, privateNotes: notes, hasLastingIds: true };
}
