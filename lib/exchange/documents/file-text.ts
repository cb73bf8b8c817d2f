import type { PassageText } from '@/lib/model/passage';
import type { SourceMetadata } from '@/lib/model/source';
import { splitText } from '@/lib/text/split-text';

/** A paragraph or two: enough to answer a question, and little enough to check at a glance. */
const CHUNK_LENGTH = 1200;

export interface FileText {
  metadata: SourceMetadata & { fingerprint: string };
  chunks: PassageText[];
  /** Pages of a PDF that are blank, scanned, or in a font that does not say which letters it prints. */
  unreadPages: number;
}

export type PageText = Pick<PassageText, 'text' | 'locator'>;

/** No chunk crosses a page, so each can be cited by one. */
export function chunksOf(pages: PageText[]): PassageText[] {
  return pages
    .flatMap((page) => splitText(page.text, CHUNK_LENGTH).map((text) => ({ ...page, text })))
    .map((chunk, order) => ({ ...chunk, kind: 'chunk', order, modelWritten: false }));
}
