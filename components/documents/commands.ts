import { FileText } from 'lucide-preact';
import type { FeatureCommands } from '@/components/library/feature';
import { openEmptyReader } from './pdf/open-reader';

export const DOCUMENTS_COMMANDS: FeatureCommands = {
  useCommands: () => [
    {
      id: 'documents.open-pdf',
      label: 'Open a PDF…',
      icon: FileText,
      run: openEmptyReader,
    },
  ],
};
