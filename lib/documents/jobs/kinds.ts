// The part of a kind that works on its file. The code for that is large, and is loaded when it is first needed.

import type { DocumentReader } from '@/lib/documents/files/document-file';
import type { PassagePicture } from '@/lib/documents/pdf/page/passage-pictures';
import { requireKeptPdf } from '@/lib/documents/pdf/store/kept-pdfs';
import type { Anchor } from '@/lib/model/anchor';
import type { Capture } from '@/lib/model/capture';
import type { Copy } from '@/lib/model/copy';
import type { Locator } from '@/lib/model/locator';
import type { SourceMetadata } from '@/lib/model/source';
import { readAnew } from '@/lib/sources/store/edit-sources';
import { commit } from '@/lib/store/commit';
import { copyOfSource } from '@/lib/store/queries/sources';

interface FileKind {
  /** How such a file begins, and how its name ends. */
  start: RegExp;
  ending: RegExp;
  /** For an import. */
  loadReader(): Promise<DocumentReader>;
  /** A passage as it is printed in the kept copy. */
  pictures(anchor: Anchor): Promise<PassagePicture[]>;
  /** What a kept copy says of its work. */
  describe(copy: Copy): Promise<SourceMetadata>;
}

const KINDS: Record<Locator['kind'], FileKind | null> = {
  web: null,
  chat: null,
  pdf: {
    start: /^\s*%PDF-/,
    ending: /\.pdf$/i,
    loadReader: async () => (await import('@/lib/documents/pdf/browser/pdf-file')).pdfFileReader,
    async pictures(anchor) {
      const kept = await requireKeptPdf(anchor.fingerprint ?? '', 'No copy of this PDF is kept.');
      return (await import('@/lib/documents/pdf/page/passage-pictures')).picturePassage(kept.content, anchor);
    },
    async describe({ hash: fingerprint, url, name }) {
      const kept = await requireKeptPdf(fingerprint, 'No copy of this PDF is kept.');
      const [{ openPdf }, { describePdf }] = await Promise.all([
        import('@/lib/documents/pdf/page/open-pdf'),
        import('@/lib/documents/pdf/describe-pdf'),
      ]);
      const { text, close } = await openPdf(kept.content);
      return describePdf(text, { url, name, fingerprint }).finally(close);
    },
  },
  none: null,
};

/** The content decides. The name counts only after that, so that the reader can say what is wrong with the file. */
export async function readerOfFile(file: File): Promise<DocumentReader | undefined> {
  const head = await file.slice(0, 1024).text();
  const kinds = Object.values(KINDS).filter((kind) => kind !== null);
  const found = kinds.find(({ start }) => start.test(head)) ?? kinds.find(({ ending }) => ending.test(file.name));
  return found?.loadReader();
}

export const hasPictures = ({ locator, anchor }: Capture): boolean => !!KINDS[locator.kind] && !!anchor?.fingerprint;

export async function picturesOf({ locator, anchor }: Capture): Promise<PassagePicture[]> {
  return (anchor && KINDS[locator.kind]?.pictures(anchor)) ?? [];
}

const KIND_OF_COPY: Record<Copy['type'], Locator['kind']> = { 'application/pdf': 'pdf', 'text/html': 'web' };

/** Two pages, since the first may be a cover sheet. */
export async function openingPagesOf({ type, hash }: Copy): Promise<PassagePicture[]> {
  return KINDS[KIND_OF_COPY[type]]?.pictures({ exact: '', fingerprint: hash, pages: [1, 2] }) ?? [];
}

/** Reads the kept copy of each source whose record an earlier version guessed. One that cannot be read is left as it is. */
export async function readGuessedAnew(sourceIds: string[], signal: AbortSignal): Promise<void> {
  for (const id of sourceIds) {
    const copy = await copyOfSource(id);
    if (signal.aborted) return;
    const metadata = copy && (await KINDS[KIND_OF_COPY[copy.type]]?.describe(copy).catch(() => undefined));
    if (metadata) await commit(readAnew(id, metadata));
  }
}
