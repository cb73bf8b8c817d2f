import { type Manuscript, manuscriptOf } from '@/lib/argument/board/exports/manuscript';
import { outlineOf } from '@/lib/argument/board/outline';
import { planOfSession } from '@/lib/argument/board/reconcile';
import { groupBy } from '@/lib/model/group-by';
import type { Image, ImageType } from '@/lib/model/image';
import type { PrivateNote } from '@/lib/model/note';
import type { SessionContents } from '@/lib/model/session-contents';
import { fromBase64 } from '@/lib/text/base64';

/** The pixels of a region. */
export interface ExportedImage {
  bytes: Uint8Array;
  type: ImageType;
  width: number;
  height: number;
}

export interface WriteOptions {
  exportedAt: string;
  /** Only a screen gives these, and only when the user ticked them. */
  privateNotes?: PrivateNote[];
  /** Of the outline: it ends before the captures that stand under no claim. */
  withoutUnfiled?: boolean;
  /** By capture. */
  images?: Map<string, ExportedImage>;
  /** By capture: where its image lies beside the exported file. */
  imagePaths?: Map<string, string>;
}

/** Gives the private notes on a capture or a source, as one text. */
export function noteLookup({ privateNotes = [] }: WriteOptions): (subjectId: string) => string {
  const bySubject = groupBy(privateNotes, ({ captureId, sourceId }) => captureId ?? sourceId);
  return (subjectId) => (bySubject.get(subjectId) ?? []).map(({ text }) => text).join('\n\n');
}

export function manuscriptFor(contents: SessionContents, options: WriteOptions): Manuscript {
  const { withoutUnfiled } = options;
  return manuscriptOf(outlineOf(planOfSession(contents)), { noteOn: noteLookup(options), withoutUnfiled });
}

/** Of a row that has its pixels in it. */
export function exportedImage({ dataUrl = '', width, height }: Image): ExportedImage | undefined {
  const [type, base64] = dataUrl.slice('data:'.length).split(';base64,');
  const bytes = base64 && fromBase64(base64);
  return bytes ? { bytes, type: type as ImageType, width, height } : undefined;
}
