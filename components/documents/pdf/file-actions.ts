import { signal } from '@preact/signals';
import { download } from '@/components/ui/download';
import { printPdf } from '@/lib/documents/pdf/page/print';
import type { OpenDocument } from './reader-state';

export const printing = signal<{ share: number; cancel(): void } | undefined>(undefined);

export async function printReading({ drawn }: OpenDocument): Promise<void> {
  if (printing.value) return;
  const stop = new AbortController();
  const report = (share: number): void => {
    printing.value = { share, cancel: () => stop.abort() };
  };
  report(0);
  try {
    await printPdf(drawn, report, stop.signal);
  } finally {
    printing.value = undefined;
  }
}

/** The very file that was opened, unless the user has filled in its form. */
export async function downloadReading({ text: { document: pdf }, file }: OpenDocument): Promise<void> {
  const content =
    pdf.annotationStorage.size > 0
      ? new Blob([(await pdf.saveDocument()) as BlobPart], { type: 'application/pdf' })
      : file.content;
  download(file.name.replace(/\.pdf$/i, ''), 'pdf', content);
}
