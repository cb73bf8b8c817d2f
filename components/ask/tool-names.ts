import { Zap } from 'lucide-preact';
import { ACTION_TITLES, type ChatAction } from '@/lib/ask/chat-actions';

const BY_HAND: ChatAction[] = [
  { name: 'analyse_page', input: {} },
  { name: 'summarise_selection', input: {} },
  { name: 'annotate_passage', input: { note: '' } },
  { name: 'export_graph', input: { format: 'svg' } },
];

export const CHAT_TOOLS = BY_HAND.map((action) => ({ label: ACTION_TITLES[action.name], icon: Zap, action }));
