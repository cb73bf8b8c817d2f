import type { Quote } from '@/lib/model/capture';
import type { PassageText } from '@/lib/model/passage';
import type { SourceMetadata } from '@/lib/model/source';

export type PageText = Pick<PassageText, 'text' | 'locator'>;

/** What another program left in a document. `place` names it for the user, such as "Page 3, highlight 2". */
export interface OwnHighlight {
  place: string;
  /** Absent where there is no text under it. */
  quote?: Pick<Quote, 'text' | 'anchor' | 'context' | 'locator' | 'doubt'>;
  /** As a person would write it. */
  time: string;
  comment: string;
  replies: string[];
}

export interface OwnMarks {
  highlights: OwnHighlight[];
  /** Those that are on no highlight. */
  comments: { place: string; text: string }[];
}

/** All that an import takes from a document in a file, whatever its kind. */
export interface DocumentFile {
  /** What the file is, in words for the user. */
  format: string;
  metadata: SourceMetadata & { fingerprint: string };
  pages: PageText[];
  /** Pages that are blank, scanned, or in a font that does not say which letters it prints. */
  unreadPages: number;
  /** Why there are no `pages`. */
  textProblem?: string;
  marks?: OwnMarks;
}

export interface DocumentReader {
  /** `onProgress` takes the share that is done, and may throw to cancel. */
  read(file: File, onProgress: (done: number) => void): Promise<DocumentFile>;
  /** A file has no address at which its quotes and passages could be opened, so they open in a copy. */
  keepCopy(file: File, metadata: DocumentFile['metadata']): Promise<void>;
}

/** The hash of the whole file. An ID that a file carries, as a PDF does, is shared by the copies of a template. */
export async function fingerprintOf(bytes: BufferSource): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
