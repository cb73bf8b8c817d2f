import { signal } from '@preact/signals';
import { Feed } from '@/components/capture/feed/Feed';
import { lazyView } from '@/components/ui/lazy-view';

/** The feed is the first paint. Every other tab is a `lazyView`. */
export const PANEL_TABS = {
  Feed,
  Graph: lazyView(async () => (await import('@/components/argument/graph/GraphView')).GraphView),
  Ask: lazyView(async () => (await import('@/components/ask/AskView')).AskView),
  Files: lazyView(async () => (await import('@/components/sources/files/FilesView')).FilesView),
  Check: lazyView(async () => (await import('@/components/critique/CritiqueView')).CritiqueView),
};

export const activeTab = signal<keyof typeof PANEL_TABS>('Feed');
