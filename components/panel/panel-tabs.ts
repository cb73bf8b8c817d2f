import { signal } from '@preact/signals';
import { Feed } from '../feed/Feed';
import { lazyView } from '../ui/lazy-view';

/** The feed is the first paint. Every other tab is a `lazyView`. */
export const PANEL_TABS = {
  Feed,
  Graph: lazyView(async () => (await import('../graph/GraphView')).GraphView),
  Ask: lazyView(async () => (await import('../ask/AskView')).AskView),
  Files: lazyView(async () => (await import('../files/FilesView')).FilesView),
  Check: lazyView(async () => (await import('../check/CheckView')).CheckView),
};

export const activeTab = signal<keyof typeof PANEL_TABS>('Feed');
