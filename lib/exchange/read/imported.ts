import type { SessionContents } from '@/lib/model/session-contents';
import type { ImportedNote } from './tag-line';

/** The `format` of session JSON that the board wrote. */
export const BOARD_FORMAT = 'argus-board';

export interface FileFacts {
  name: string;
  /** Stands in where the file says nothing of time. */
  modifiedAt: string;
}

/** What any reader makes of a file: a session that stands alone, whatever the library holds. */
export interface Imported {
  /** What the file turned out to be, in words for the user. */
  format: string;
  holds: 'session' | 'highlights' | 'references';
  contents: SessionContents;
  privateNotes: ImportedNote[];
  /** The cite keys that a bibliography gave, as against those that were made up for its sources. */
  givenCiteKeys?: Set<string>;
  /** The files that a bibliography names for its sources, each by its path as it is written there. */
  attachments?: { sourceId: string; path: string }[];
  /** Its captures and notes have the same ids at each import, whatever has been changed in them. */
  hasLastingIds?: boolean;
  /** What else the user could do with the file. */
  hint?: string;
  /** Each names its row and its cause. */
  skipped: string[];
  /** Each names a row that was imported, and what in it needs a look. */
  warnings?: string[];
}
