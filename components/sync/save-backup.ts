import { download } from '@/components/ui/download';
import { withProgress } from '@/components/ui/progress';
import { writeBackup } from '@/lib/sync/store/backup';

/** Every message about a fault offers this, so it loads with the page and needs no view. */
export async function saveBackup(withPdfs: boolean): Promise<void> {
  const backup = await withProgress('Making the backup', (onProgress) => writeBackup(onProgress, { withPdfs }));
  if (backup) download(`library ${new Date().toLocaleDateString('sv')}`, 'argus.jsonl', backup);
}
