import { FileUp, MessagesSquare, ScanSearch } from 'lucide-preact';
import { activeTabId, type FeatureCommands, type PaletteCommand } from '@/components/library/feature';
import type { Tool } from '@/components/ui/actions';
import { isPanelUrl, readingTab, type Tab } from '@/lib/browser/tabs';
import { Refusal } from '@/lib/text/refusal';

export const OPEN_DRAFT: Tool = { id: 'draft.open', label: 'Open a file…', icon: FileUp, picksFile: true };

async function pageBeingRead(): Promise<Tab> {
  const tab = await readingTab();
  if (!tab) throw new Refusal('Open a page first.');
  return tab;
}

/** Only the panel has a page beside it. */
const PAGE_COMMANDS: PaletteCommand[] = [
  {
    id: 'critique.page',
    label: 'Check this page',
    icon: ScanSearch,
    async run() {
      activeTabId.value = 'critique';
      await (await import('@/lib/critique/jobs/critique-runs')).critiquePage(await pageBeingRead());
    },
  },
  {
    id: 'critique.save-conversation',
    label: 'Save conversation',
    icon: MessagesSquare,
    run: async () => (await import('./saving')).saveChatIn(await pageBeingRead()),
  },
];

export const CRITIQUE_COMMANDS: FeatureCommands = {
  useCommands: () => (isPanelUrl(location.href) ? PAGE_COMMANDS : []),
  toolBoxes: [{ heading: 'Check a draft', route: 'draft', tools: [OPEN_DRAFT] }],
};
