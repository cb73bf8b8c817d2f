import { Library, type LucideIcon, Rows3 } from 'lucide-preact';
import type { ComponentType } from 'preact';
import { Feed } from '../feed/Feed';
import { lazyView } from '../ui/lazy-view';

export interface View {
  name: string;
  label: string;
  icon: LucideIcon;
  /** `path` is what follows the view's name in the address. All but the feed are a `lazyView`. */
  Screen: ComponentType<{ path: string }>;
}

export const VIEWS: [View, ...View[]] = [
  { name: 'feed', label: 'Feed', icon: Rows3, Screen: Feed },
  {
    name: 'sources',
    label: 'Sources',
    icon: Library,
    Screen: lazyView(async () => (await import('../sources/Sources')).Sources),
  },
];
