import type { Feature } from '@/components/library/feature';

export const DOCUMENTS: Feature = {
  sections: [
    {
      id: 'copies',
      page: 'reading',
      order: 81,
      load: async () => (await import('./copies/CopiesSection')).CopiesSection,
    },
    { id: 'pdfs', page: 'reading', order: 80, load: async () => (await import('./pdf/PdfSection')).PdfSection },
  ],
  loadCommands: async () => (await import('./commands')).DOCUMENTS_COMMANDS,
};
