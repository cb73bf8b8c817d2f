import { Waypoints, Workflow } from 'lucide-preact';
import type { Feature, ViewProps } from '@/components/library/feature';
import { lazyView } from '@/components/ui/lazy-view';

export const ARGUMENT: Feature = {
  tabs: [
    {
      id: 'graph',
      order: 20,
      label: 'Graph',
      Screen: lazyView(async () => (await import('./graph/GraphView')).GraphView),
    },
  ],
  views: [
    {
      id: 'graph',
      order: 20,
      label: 'Graph',
      icon: Waypoints,
      Screen: lazyView<ViewProps>(async () => (await import('./graph/GraphView')).GraphView),
    },
    {
      id: 'board',
      order: 40,
      label: 'Board',
      icon: Workflow,
      Screen: lazyView<ViewProps>(async () => (await import('./library-board/LibraryBoard')).LibraryBoard),
    },
  ],
  loadCommands: async () => (await import('./commands')).ARGUMENT_COMMANDS,
};
