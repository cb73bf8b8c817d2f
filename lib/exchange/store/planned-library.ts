import type { Session } from '@/lib/model/filing';
import type { PrivateNote } from '@/lib/model/note';
import type { SessionContents } from '@/lib/model/session-contents';
import type { Source } from '@/lib/model/source';
import type { Rows, TableName } from '@/lib/model/tables';
import { everyRow, fromEveryRow } from '@/lib/store/queries/every-row';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { digest } from '@/lib/text/digest';
import { withoutTagLine } from '../read/tag-line';
import { FreeIds } from './free-ids';
import { type SourceMatch, withMatch } from './plan-sources';

export type PlannedRows = { [T in TableName]?: Rows[T][] };

/** A note that was imported before keeps this id however the user rewrites it, and so is never added twice. */
export const importedNoteId = ({ captureId, sourceId, text }: PrivateNote): string =>
  `note_${digest(captureId, sourceId, text)}`;

/**
 * The library as it will be once the files planned so far are written. The next file is compared with this, so two
 * files that hold the same work add it once, and the library is read once however many files there are.
 */
export class PlannedLibrary {
  /** The sources that a file has given a cite key. The first has its way, or each import would swap the keys again. */
  readonly keyedSourceIds = new Set<string>();
  private readonly contents = new Map<string, SessionContents>();
  private noteIds?: Set<string>;

  private constructor(
    readonly freeIds: FreeIds,
    readonly sessions: Session[],
    readonly sources: Map<string, Source>,
  ) {}

  static async open(): Promise<PlannedLibrary> {
    const sources = new Map((await everyRow('sources')).map((source) => [source.id, source]));
    return new PlannedLibrary(await FreeIds.open(), await everyRow('sessions'), sources);
  }

  async session(id: string): Promise<SessionContents> {
    const contents = this.contents.get(id) ?? (await readSessionContents(id));
    this.contents.set(id, contents);
    return contents;
  }

  /** Whoever plans a note asks for these first. */
  async notes(): Promise<ReadonlySet<string>> {
    this.noteIds ??= new Set(
      await fromEveryRow('privateNotes', (note) => [
        note.id,
        importedNoteId(note),
        importedNoteId({ ...note, text: withoutTagLine(note.text) }),
      ]),
    );
    return this.noteIds;
  }

  /** Takes in what a file adds to the session `target`. */
  add(target: SessionContents, rows: PlannedRows, matches: SourceMatch[]): void {
    for (const [table, added] of Object.entries(rows)) this.freeIds.reserve(table as TableName, added);
    this.sessions.push(...(rows.sessions ?? []));
    for (const { id } of rows.privateNotes ?? []) this.noteIds?.add(id);
    for (const source of rows.sources ?? []) this.sources.set(source.id, source);
    for (const match of matches) this.sources.set(match.id, withMatch(this.sources.get(match.id) as Source, match));
    this.contents.set(target.session.id, {
      ...target,
      themes: target.themes.concat(rows.themes ?? []),
      subtopics: target.subtopics.concat(rows.subtopics ?? []),
      captures: target.captures.concat(rows.captures ?? []),
      connections: target.connections.concat(rows.connections ?? []),
      claims: target.claims.concat(rows.claims ?? []),
      bearings: target.bearings.concat(rows.bearings ?? []),
      board: {
        nodes: (target.board?.nodes ?? []).concat(rows.boardNodes ?? []),
        connectors: (target.board?.connectors ?? []).concat(rows.boardConnectors ?? []),
      },
    });
  }
}
