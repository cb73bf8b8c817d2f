import type { Feature } from '@/components/library/feature';
import { LibraryNotices } from './LibraryNotices';

export const SYNC: Feature = {
  sections: [
    { id: 'backup', order: 60, load: async () => (await import('./BackupSection')).BackupSection },
    { id: 'check', order: 70, load: async () => (await import('./RepairSection')).RepairSection },
  ],
  notices: [{ id: 'library', order: 20, Notice: LibraryNotices }],
  loadCommands: async () => (await import('./commands')).SYNC_COMMANDS,
};
