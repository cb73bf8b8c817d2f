import { FileText } from 'lucide-preact';
import { browser } from 'wxt/browser';
import type { FeatureCommands } from '@/components/library/feature';
import { readerUrl } from '@/lib/documents/pdf/browser/pdf-reader';

export const DOCUMENTS_COMMANDS: FeatureCommands = {
  useCommands: () => [
    {
      id: 'documents.open-pdf',
      label: 'Open a PDF…',
      icon: FileText,
      run: () => browser.tabs.create({ url: readerUrl() }),
    },
  ],
};
