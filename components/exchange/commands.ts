import { Download, FileJson, FileText, Folders, ListChecks, Plug, Send, Upload } from 'lucide-preact';
import type { FeatureCommands } from '@/components/library/feature';
import { openSample } from '@/components/library/sample';
import { exportJson, openExport } from './export/open-export';
import { openConnectZotero, openImport, openTriage } from './import/open-import';
import { openSendToZotero } from './zotero/open-send';

export const EXCHANGE_COMMANDS: FeatureCommands = {
  useCommands: (activeFiling) => [
    {
      id: 'exchange.export',
      label: 'Export…',
      about: 'Word, LaTeX, Markdown, references or JSON',
      icon: Download,
      run: () => openExport(),
    },
    {
      id: 'exchange.export-outline',
      label: 'Export the outline…',
      icon: FileText,
      run: () => openExport(undefined, 'docx'),
    },
    {
      id: 'exchange.import',
      label: 'Import…',
      about: 'Files or a folder: PDFs, notes, highlights, references',
      icon: Upload,
      run: openImport,
    },
    {
      id: 'exchange.connect-zotero',
      label: 'Connect Zotero…',
      about: 'Bring in its records, notes, PDFs and annotations',
      icon: Plug,
      run: openConnectZotero,
    },
    {
      id: 'exchange.send-to-zotero',
      label: 'Send to Zotero…',
      about: 'Give it the sources that it lacks',
      icon: Send,
      run: openSendToZotero,
    },
    {
      id: 'exchange.triage',
      label: 'Weigh highlights…',
      about: 'Give each a verdict, one after another',
      icon: ListChecks,
      run: openTriage,
    },
    { id: 'exchange.sample', label: 'See a sample session', icon: Folders, run: openSample },
    { id: 'exchange.export-json', label: 'Export JSON', icon: FileJson, run: () => exportJson(activeFiling.session) },
  ],
};
