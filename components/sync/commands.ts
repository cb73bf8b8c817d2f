import { Download, RefreshCw, Upload } from 'lucide-preact';
import type { FeatureCommands } from '@/components/library/feature';
import { pickBackup } from './BackupSection';
import { openSyncSettings } from './SyncLine';
import { saveBackup } from './save-backup';

export const SYNC_COMMANDS: FeatureCommands = {
  useCommands: () => [
    { id: 'sync.settings', label: 'Sync with another computer…', icon: RefreshCw, run: openSyncSettings },
    { id: 'sync.backup', label: 'Save a backup', icon: Download, run: () => saveBackup(true) },
    {
      id: 'sync.backup-without-pdfs',
      label: 'Save a backup without the kept PDFs',
      icon: Download,
      run: () => saveBackup(false),
    },
    { id: 'sync.restore', label: 'Restore from a backup…', icon: Upload, run: pickBackup },
  ],
};
