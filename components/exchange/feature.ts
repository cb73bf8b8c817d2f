import type { Feature } from '@/components/library/feature';
import { SampleNotice } from '@/components/library/sample';

export const EXCHANGE: Feature = {
  sections: [{ id: 'zotero', order: 39, load: async () => (await import('./ZoteroSection')).ZoteroSection }],
  notices: [{ id: 'sample', order: 10, Notice: SampleNotice }],
  loadCommands: async () => (await import('./commands')).EXCHANGE_COMMANDS,
};
