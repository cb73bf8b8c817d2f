// A page that nobody sees, since Chromium's worker can make no address for a Blob.
import { onMessage } from '@/lib/browser/messages';
import { isOwnUrl } from '@/lib/browser/tabs';
import { namedFiles } from '@/lib/store/kept-files';
import { MOST_BYTES_OF_PDFS } from '@/lib/sync/automatic-backups';
import { writeBackup } from '@/lib/sync/store/backup';

onMessage('makeBackup', async ({ sender }) => {
  // The worker's messages carry no address in some browsers, where a site's always carry its tab.
  if (sender.tab && !isOwnUrl(sender.url)) throw new Error('A site may not ask for a backup');
  const lacksPdfs =
    (await namedFiles()).filter(({ isImage }) => !isImage).reduce((bytes, { size }) => bytes + size, 0) >
    MOST_BYTES_OF_PDFS;
  return { url: URL.createObjectURL(await writeBackup(() => undefined, { withPdfs: !lacksPdfs })), lacksPdfs };
});
