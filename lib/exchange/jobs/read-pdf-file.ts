import { keepsPdfs } from '@/lib/documents/pdf/browser/pdf-reader';
import { openPdf } from '@/lib/documents/pdf/page/open-pdf';
import { now } from '@/lib/model/time';
import { getKeptPdf, keepPdf } from '@/lib/store/kept-pdfs';
import { Refusal } from '@/lib/text/refusal';
import type { Imported } from '../read/imported';
import { readOwnHighlights } from './pdf-highlights';

/** `keep` stores a copy of the file, which has no address at which its quotes could be opened otherwise. */
export async function readPdfFile(
  file: File,
  report: (share: number) => void,
): Promise<{ imported: Imported; keep(): Promise<void> }> {
  const { text, fingerprint, close } = await openPdf(file);
  const facts = { name: file.name, modifiedAt: new Date(file.lastModified).toISOString(), fingerprint };
  const imported = await readOwnHighlights(text, facts, report).finally(close);
  const [source] = imported.contents.sources;
  if (!source) throw new Refusal(imported.skipped[0] ?? 'It has no highlights or comments');

  async function keep(): Promise<void> {
    if (!(await keepsPdfs.get()) || (await getKeptPdf(fingerprint))) return;
    const content = new Blob([await file.arrayBuffer()], { type: 'application/pdf' });
    await keepPdf({
      fingerprint,
      url: '',
      name: file.name,
      title: source?.csl.title ?? file.name,
      content,
      keptAt: now(),
    });
  }
  return { imported, keep };
}
