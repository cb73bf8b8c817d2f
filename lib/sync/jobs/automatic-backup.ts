import { keptPdfSizes } from '@/lib/store/kept-files';
import { MOST_BYTES_OF_PDFS } from '../automatic-backups';
import { writeBackup } from '../store/backup';

/** The address lasts as long as this page. */
export async function makeAutomaticBackup(): Promise<{ url: string; lacksPdfs: boolean }> {
  const lacksPdfs = [...(await keptPdfSizes()).values()].reduce((sum, size) => sum + size, 0) > MOST_BYTES_OF_PDFS;
  return { url: URL.createObjectURL(await writeBackup(() => undefined, { withPdfs: !lacksPdfs })), lacksPdfs };
}
