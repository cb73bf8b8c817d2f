import { Download, FileJson, FileText, Folders, ListChecks, Upload } from 'lucide-preact';
import type { FeatureCommands } from '@/components/library/feature';
import { openSample } from '@/components/library/sample';
import { exportJson, openExport } from './export/open-export';
import { openImport, openTriage } from './import/open-import';

export const EXCHANGE_COMMANDS: FeatureCommands = {
  useCommands: (activeFiling) => [
    { id: 'exchange.export', label: 'Export…', icon: Download, run: () => openExport() },
    {
      id: 'exchange.export-outline',
      label: 'Export the outline…',
      icon: FileText,
      run: () => openExport(undefined, 'outline'),
    },
    {
      id: 'exchange.import',
      label: 'Import…',
      about: 'Files or a folder: PDFs, notes, highlights, references',
      icon: Upload,
      run: openImport,
    },
    { id: 'exchange.triage', label: 'Rate unrated captures…', icon: ListChecks, run: openTriage },
    { id: 'exchange.sample', label: 'See a sample session', icon: Folders, run: openSample },
    { id: 'exchange.export-json', label: 'Export JSON', icon: FileJson, run: () => exportJson(activeFiling.session) },
  ],
};
