import { Library } from 'lucide-preact';
import type { Feature, ViewProps } from '@/components/library/feature';
import { lazyView } from '@/components/ui/lazy-view';
import { ProxyNotice, ProxySection } from './proxies';

export const SOURCES: Feature = {
  views: [
    {
      id: 'sources',
      group: 'collect',
      order: 20,
      label: 'Sources',
      about: 'Records, kept copies, files and saved conversations',
      icon: Library,
      Screen: lazyView<ViewProps>(async () => (await import('./Sources')).Sources),
    },
  ],
  sections: [
    { id: 'sources', page: 'reading', order: 38, load: async () => (await import('./look-up/notices')).LookUpSection },
    { id: 'proxies', page: 'reading', order: 40, load: async () => ProxySection },
  ],
  notices: [
    { id: 'proxy', order: 40, Notice: ProxyNotice },
    { id: 'look-up', order: 45, Notice: lazyView(async () => (await import('./look-up/notices')).LookUpNotice) },
  ],
  loadCommands: async () => (await import('./commands')).SOURCES_COMMANDS,
};
