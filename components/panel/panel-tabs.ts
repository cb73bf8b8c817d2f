import { signal } from '@preact/signals';
import { Feed } from '../feed/Feed';

/** The feed is the first paint. Every other tab is a `lazyView`. */
export const PANEL_TABS = {
  Feed,
};

export const activeTab = signal<keyof typeof PANEL_TABS>('Feed');
