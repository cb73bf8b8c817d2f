import type { Capture } from '@/lib/model/capture';
import { describeProblem, FIRST_FAULT } from '@/lib/model/fields';
import { filedUnder, type Session } from '@/lib/model/filing';
import { MAX_ID_LENGTH, MAX_NAME_LENGTH, MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import type { NoteSubject } from '@/lib/model/note';
import type { SourceMetadata } from '@/lib/model/source';
import { tagsProblem, tidyTags, withImportedTags } from '@/lib/model/tag';
import {
  fromCaptureJson,
  metadataOf,
  type WrittenCapture,
  writtenCaptureSchema,
} from '@/lib/protocol/session/capture-json';
import { digest } from '@/lib/text/digest';
import { FilingBuilder } from './filing-builder';
import type { FileFacts, Imported } from './imported';
import { SourcesBuilder } from './sources-builder';
import { type ImportedNote, withTagLineOf } from './tag-line';

interface Extras {
  note?: string;
  tags?: string[];
  sourceTags?: string[];
  /** What the file knows of the work, beyond its address and title. */
  metadata?: Partial<SourceMetadata>;
  citeKey?: string;
  /** Of a source that this builder has already. */
  sourceId?: string;
}

/** Makes a session of what another tool wrote, row by row. Ids depend on the content alone. */
export class ImportBuilder {
  readonly sources: SourcesBuilder;
  readonly givenCiteKeys = new Set<string>();
  readonly attachments: NonNullable<Imported['attachments']> = [];
  private readonly session: Session;
  private readonly filing: FilingBuilder;
  private readonly captures = new Map<string, Capture>();
  private readonly notes = new Map<string, ImportedNote>();
  private readonly skipped: string[] = [];
  private readonly warnings: string[] = [];

  constructor({ name, modifiedAt }: FileFacts) {
    const stem = name
      .replace(/\.\w+$/, '')
      .trim()
      .slice(0, MAX_NAME_LENGTH);
    this.session = { id: 'session_imported', name: stem || 'Imported', createdAt: modifiedAt, updatedAt: modifiedAt };
    this.filing = new FilingBuilder(this.session.id);
    this.sources = new SourcesBuilder(modifiedAt);
  }

  skip(row: string, cause: string): void {
    this.skipped.push(`${row}: ${cause}`);
  }

  warn(row: string, cause: string): void {
    this.warnings.push(`${row}: ${cause}`);
  }

  /** Takes a capture in the words of the session JSON. Gives its id, unless it was skipped. */
  addCapture(row: string, fields: Partial<Record<keyof WrittenCapture, unknown>>, extras: Extras): string | undefined {
    const isUsableId = String(fields.id).length <= MAX_ID_LENGTH;
    const { data: written, error } = writtenCaptureSchema.safeParse(
      isUsableId ? fields : { ...fields, id: null },
      FIRST_FAULT,
    );
    if (error) return void this.skip(row, describeProblem(error));

    const { text, source_url, source_title, page, page_label, anchor, theme } = written;
    const contentId = `cap_${digest(text, source_url, source_title, page, page_label, anchor?.prefix, theme)}`;
    const isTaken = (id: string): boolean => (this.captures.get(id)?.text ?? text) !== text;
    const id = written.id && !isTaken(written.id) ? written.id : contentId;
    if (this.captures.has(id)) this.skip(row, 'it repeats an earlier one');
    else this.captures.set(id, this.toCapture({ ...written, id }, extras));

    this.addRemarks(row, { captureId: id }, extras);
    this.addTags(row, { captureId: id }, written.tags);
    const sourceId = this.captures.get(id)?.sourceId;
    if (sourceId) this.addTags(row, { sourceId }, extras.sourceTags);
    return id;
  }

  addRemarks(row: string, subject: NoteSubject, { note, tags }: Pick<Extras, 'note' | 'tags'>): void {
    this.addNote(row, subject, note?.trim() ?? '', tags);
    this.addTags(row, subject, tags);
  }

  addTags(row: string, subject: NoteSubject, tags: string[] = []): void {
    if (tags.length === 0) return;
    const problem = tagsProblem(tidyTags(tags));
    if (problem) this.warn(row, `some of its tags are left out. ${problem}`);
    if ('sourceId' in subject) return void this.sources.addTags(subject.sourceId, tags);
    const capture = this.captures.get(subject.captureId);
    if (capture) this.captures.set(capture.id, withImportedTags(capture, tags));
  }

  /** `tags` are those that came with the note, as the file lists them. */
  addNote(row: string, subject: NoteSubject, text: string, tags?: string[]): void {
    if (!text.trim()) return;
    const id = `note_${digest(subject, text)}`;
    if (text.length > MAX_QUOTE_LENGTH) this.skip(row, `its note is above ${MAX_QUOTE_LENGTH} characters`);
    else this.notes.set(id, { id, ...subject, text, ...withTagLineOf(text, tags), updatedAt: this.session.createdAt });
  }

  build(format: string, holds: Imported['holds'] = 'highlights'): Imported {
    const sources = this.sources.build();
    // Named after its first row, so that the file finds its session again under another name or with more rows.
    const sessionId = `session_imported_${digest(this.captures.values().next().value?.text ?? sources[0]?.id)}`;
    const inSession = <Row>(rows: Iterable<Row>): Row[] => Array.from(rows, (row) => ({ ...row, sessionId }));
    const { themes, subtopics } = this.filing.build();
    const contents = {
      session: { ...this.session, id: sessionId },
      themes: inSession(themes),
      subtopics: inSession(subtopics),
      captures: inSession(this.captures.values()),
      connections: [],
      claims: [],
      bearings: [],
      sources,
    };
    const { givenCiteKeys, attachments, skipped, warnings } = this;
    const privateNotes = [...this.notes.values()];
    return { format, holds, contents, privateNotes, givenCiteKeys, attachments, skipped, warnings };
  }

  private toCapture(written: WrittenCapture & { id: string }, extras: Extras): Capture {
    const place = this.filing.place(written.theme || 'Uncategorized', written.subtopic || 'General');
    // Rows without a time keep the order of the file.
    const timestamp =
      written.timestamp ?? new Date(Date.parse(this.session.createdAt) + this.captures.size).toISOString();
    const capture = fromCaptureJson({ ...written, timestamp, source_id: undefined }, filedUnder(place));
    const metadata = extras.sourceId ? undefined : metadataOf(capture, extras.metadata);
    return {
      ...capture,
      ...(extras.sourceId && { sourceId: extras.sourceId }),
      ...(metadata && { sourceId: this.sources.ensure(metadata, extras.citeKey).id }),
      ...(capture.kind === 'quote' && capture.url && !capture.anchor && { anchor: { exact: capture.text } }),
    };
  }
}
