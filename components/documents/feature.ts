import type { Feature } from '@/components/library/feature';

export const DOCUMENTS: Feature = {
  sections: [
    { id: 'copies', order: 79, load: async () => (await import('./copies/CopiesSection')).CopiesSection },
    { id: 'pdfs', order: 80, load: async () => (await import('./pdf/PdfSection')).PdfSection },
  ],
  loadCommands: async () => (await import('./commands')).DOCUMENTS_COMMANDS,
};
