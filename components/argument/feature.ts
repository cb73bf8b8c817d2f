import { ListTree, Table2, Waypoints, Workflow } from 'lucide-preact';
import type { ComponentType } from 'preact';
import type { Feature, ViewProps } from '@/components/library/feature';
import { lazyView } from '@/components/ui/lazy-view';

export const ARGUMENT: Feature = {
  tabs: [
    {
      id: 'outline',
      order: 15,
      label: 'Outline',
      Screen: lazyView(async () => (await import('./outline/OutlineView')).OutlineView as ComponentType),
    },
    {
      id: 'graph',
      order: 20,
      label: 'Graph',
      Screen: lazyView(async () => (await import('./graph/GraphView')).GraphView),
    },
  ],
  views: [
    {
      id: 'outline',
      group: 'argue',
      order: 50,
      label: 'Outline',
      icon: ListTree,
      isFetchedAhead: true,
      Screen: lazyView<ViewProps>(async () => (await import('./outline/OutlineView')).OutlineView),
    },
    {
      id: 'board',
      group: 'argue',
      order: 55,
      label: 'Board',
      icon: Workflow,
      Screen: lazyView<ViewProps>(async () => (await import('./library-board/LibraryBoard')).LibraryBoard),
    },
    {
      id: 'matrix',
      group: 'argue',
      order: 60,
      label: 'Matrix',
      about: 'Which sources are for and against each claim',
      icon: Table2,
      isFetchedAhead: true,
      Screen: lazyView<ViewProps>(async () => (await import('./matrix/MatrixView')).MatrixView),
    },
    {
      id: 'graph',
      group: 'argue',
      order: 65,
      label: 'Graph',
      icon: Waypoints,
      Screen: lazyView<ViewProps>(async () => (await import('./graph/GraphView')).GraphView),
    },
  ],
  loadCommands: async () => (await import('./commands')).ARGUMENT_COMMANDS,
};
