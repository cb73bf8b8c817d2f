import { FolderTree, Trash2 } from 'lucide-preact';
import type { Feature, ViewProps } from '@/components/library/feature';
import { lazyView } from '@/components/ui/lazy-view';

export const FILING: Feature = {
  views: [
    {
      id: 'sessions',
      order: 80,
      label: 'Sessions and themes',
      about: 'Rename, reorder, merge or archive them',
      icon: FolderTree,
      Screen: lazyView<ViewProps>(async () => (await import('./SessionsView')).SessionsView),
    },
    {
      id: 'trash',
      group: 'foot',
      order: 100,
      label: 'Trash',
      icon: Trash2,
      Screen: lazyView<ViewProps>(async () => (await import('./trash/TrashView')).TrashView),
    },
  ],
  loadCommands: async () => (await import('./commands')).FILING_COMMANDS,
};
