import { MessageCircleQuestion } from 'lucide-preact';
import type { Feature, ViewProps } from '@/components/library/feature';
import { lazyView } from '@/components/ui/lazy-view';

export const ASK: Feature = {
  tabs: [{ id: 'ask', order: 30, label: 'Ask', Screen: lazyView(async () => (await import('./AskView')).AskView) }],
  views: [
    {
      id: 'ask',
      group: 'collect',
      order: 30,
      label: 'Ask',
      icon: MessageCircleQuestion,
      Screen: lazyView<ViewProps>(async () => (await import('./AskView')).AskWorkspaceView),
    },
  ],
  loadCommands: async () => (await import('./commands')).ASK_COMMANDS,
};
