import type { Feature } from '@/components/library/feature';
import { SampleNotice } from '@/components/library/sample';

export const EXCHANGE: Feature = {
  sections: [
    { id: 'zotero', page: 'reading', order: 30, load: async () => (await import('./ZoteroSection')).ZoteroSection },
    {
      id: 'zotero-port',
      page: 'advanced',
      order: 95,
      load: async () => (await import('./ZoteroSection')).ZoteroPortSection,
    },
  ],
  notices: [{ id: 'sample', order: 10, Notice: SampleNotice }],
  loadCommands: async () => (await import('./commands')).EXCHANGE_COMMANDS,
};
