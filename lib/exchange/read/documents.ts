// What a document gives the library: its text as passages, and the highlights that it carries as captures.

import type { DocumentFile, PageText } from '@/lib/documents/files/document-file';
import { locatorFields } from '@/lib/model/locator-fields';
import type { PassageText } from '@/lib/model/passage';
import { splitText } from '@/lib/text/split-text';
import { ImportBuilder } from './import-builder';
import type { FileFacts, Imported } from './imported';
import { readTime } from './written-time';

/** A paragraph or two: enough to answer a question, and little enough to check at a glance. */
const CHUNK_LENGTH = 1200;

/** No chunk crosses a page, so each can be cited by one. */
export function chunksOf(pages: PageText[]): PassageText[] {
  return pages
    .flatMap((page) => splitText(page.text, CHUNK_LENGTH).map((text) => ({ ...page, text })))
    .map((chunk, order) => ({ ...chunk, kind: 'chunk', order, modelWritten: false }));
}

/** Comments become private notes, and one that is on no highlight goes on the source. */
export function readOwnHighlights({ format, metadata, marks }: DocumentFile, file: FileFacts): Imported {
  const builder = new ImportBuilder(file);
  for (const { place, quote, time, comment, replies } of marks?.highlights ?? []) {
    if (!quote) {
      builder.skip(place, 'there is no text under it, as in a scan');
      continue;
    }
    const { text, anchor, context, locator, doubt } = quote;
    const { page, pageLabel } = locatorFields(locator);
    const fields = {
      text,
      context,
      doubt,
      page,
      page_label: pageLabel,
      source_title: metadata.title,
      timestamp: readTime(time),
      anchor: { ...anchor, fingerprint: metadata.fingerprint },
    };
    // Some readers fill a highlight's comment with the highlighted words.
    const note = comment.replace(/\s/g, '') === text.replace(/\s/g, '') ? '' : comment;
    const captureId = builder.addCapture(place, fields, { note, metadata });
    for (const reply of replies) {
      builder.addNote(
        place,
        captureId ? { captureId } : { sourceId: builder.sources.ensure(metadata).id },
        `Reply: ${reply}`,
      );
    }
  }
  for (const { place, text } of marks?.comments ?? [])
    builder.addNote(place, { sourceId: builder.sources.ensure(metadata).id }, `${place}: ${text}`);
  return builder.build(format);
}
