import type { Capture } from '@/lib/model/capture';
import type { Place, Session } from '@/lib/model/filing';
import { locatorFrom } from '@/lib/model/locator-fields';
import { pageKey } from '@/lib/model/page-key';
import { type SourceMetadata, WORK_OF } from '@/lib/model/source';
import { correctionFromJson } from './correction-json';
import type { WrittenCapture } from './session-json-schema';

/** An empty label says that a page has no number only where the PDF reader took the quote. Elsewhere it is no value. */
export function labelIn({
  page_label: label,
  anchor,
}: Pick<Capture, 'anchor'> & { page_label?: string | null }): string | undefined {
  return label || (label === '' && anchor?.pages?.length ? '' : undefined);
}

export function toCapture(
  written: WrittenCapture & { id: string },
  { theme, subtopic }: Place,
  session: Session,
): Capture {
  const { id, text, source_id: sourceId, source_url: url = '' } = written;
  const page = /^\s*[1-9]\d{0,8}\s*$/.test(String(written.page)) ? Number(written.page) : undefined;
  // A page such as "xii" is what is printed on it, and no place in the file.
  const pageLabel = labelIn(written) ?? (!page && typeof written.page === 'string' ? written.page : undefined);
  return {
    id,
    sessionId: session.id,
    themeId: theme.id,
    subtopicId: subtopic.id,
    kind: written.kind ?? 'quote',
    text,
    weight: written.weight ?? 'neutral',
    flagged: written.flagged ?? false,
    modelWritten: written.model_written ?? false,
    createdAt: written.timestamp ?? session.createdAt,
    url,
    title: written.source_title ?? '',
    pageKey: pageKey(url),
    locator: locatorFrom(
      { page, lastPage: written.last_page, pageLabel, frameUrl: written.frame_url || undefined },
      { url, anchor: written.anchor },
    ),
    ...(sourceId && { sourceId }),
    ...(written.version && { version: written.version }),
    ...(written.anchor && { anchor: written.anchor }),
    ...(written.context && { context: written.context }),
    ...correctionFromJson(written, written.timestamp ?? session.createdAt),
  };
}

/** The work that a capture names, where its file has no record of that work. A note is nobody's source. */
export function metadataOf(
  { kind, url, title, locator }: Capture,
  known: Partial<SourceMetadata> = {},
): SourceMetadata | undefined {
  if (!url && !known.csl && !(title && kind === 'quote')) return undefined;
  return { kind: url ? WORK_OF[locator.kind].kind : 'file', url, title, ...known };
}
