import { Hexagon, Zap } from 'lucide-preact';
import type { FeatureCommands } from '@/components/library/feature';
import { ACTION_TITLES, type ChatAction } from '@/lib/ask/chat-actions';
import { sendMessage } from '@/lib/browser/messages';

const BY_HAND: ChatAction[] = [
  { name: 'analyse_page', input: {} },
  { name: 'summarise_selection', input: {} },
  { name: 'annotate_passage', input: { note: '' } },
  { name: 'export_graph', input: { format: 'svg' } },
];

export const CHAT_TOOLS = BY_HAND.map((action) => ({
  id: `ask.${action.name}`,
  label: ACTION_TITLES[action.name],
  icon: Zap,
  action,
}));

export const ASK_COMMANDS: FeatureCommands = {
  useCommands: () => [
    { id: 'ask.composer', label: 'Ask about the selection', icon: Hexagon, run: () => sendMessage('openComposer') },
  ],
  toolBoxes: [{ heading: 'Ask', route: 'ask', tabId: 'ask', tools: CHAT_TOOLS }],
};
