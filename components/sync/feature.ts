import { GitCompareArrows } from 'lucide-preact';
import type { Feature, ViewProps } from '@/components/library/feature';
import { lazyView } from '@/components/ui/lazy-view';
import { countConflicts } from '@/lib/sync/store/conflicts';
import { LibraryNotices } from './LibraryNotices';

export const SYNC: Feature = {
  views: [
    {
      id: 'conflicts',
      group: 'collect',
      order: 90,
      label: 'Conflicts',
      about: 'Two versions from sync or a restore',
      icon: GitCompareArrows,
      countWaiting: countConflicts,
      Screen: lazyView<ViewProps>(async () => (await import('./ConflictsView')).ConflictsView),
    },
  ],
  sections: [
    { id: 'sync', page: 'safety', order: 55, load: async () => (await import('./SyncSection')).SyncSection },
    { id: 'backup', page: 'safety', order: 50, load: async () => (await import('./BackupSection')).BackupSection },
    { id: 'check', page: 'safety', order: 70, load: async () => (await import('./RepairSection')).RepairSection },
  ],
  notices: [{ id: 'library', order: 20, Notice: LibraryNotices }],
  loadCommands: async () => (await import('./commands')).SYNC_COMMANDS,
};
