import { Rows3, TriangleAlert } from 'lucide-preact';
import type { ComponentType } from 'preact';
import { CitationFormSection } from '@/components/cards/citation-form';
import type { Feature, ViewProps } from '@/components/library/feature';
import { lazyView } from '@/components/ui/lazy-view';
import { countDoubted } from '@/lib/capture/store/doubts';
import { CorrectionNotices } from './corrections/CorrectionNotices';
import { WaitingCaptures } from './current/WaitingCaptures';
import { Feed, FeedPage } from './feed/Feed';

export const CAPTURE: Feature = {
  tabs: [{ id: 'feed', order: 10, label: 'Feed', Screen: Feed as ComponentType }],
  views: [
    { id: 'feed', group: 'collect', order: 10, label: 'Feed', icon: Rows3, Screen: FeedPage },
    {
      id: 'review',
      group: 'collect',
      order: 90,
      label: 'Quotes to check',
      about: 'Quotes whose words need a look',
      icon: TriangleAlert,
      Screen: lazyView<ViewProps>(async () => (await import('./feed/ReviewView')).ReviewView),
      countWaiting: () => countDoubted(),
    },
  ],
  sections: [
    {
      id: 'selection-bar',
      page: 'general',
      order: 5,
      load: async () => (await import('./highlights/BarSection')).BarSection,
    },
    { id: 'copied-quotes', page: 'general', order: 35, load: async () => CitationFormSection },
    {
      id: 'sites',
      page: 'general',
      order: 37,
      load: async () => (await import('./highlights/SitesSection')).SitesSection,
    },
  ],
  notices: [
    { id: 'corrections', order: 30, Notice: CorrectionNotices },
    { id: 'waiting', order: 50, Notice: WaitingCaptures, onlyInPanel: true },
  ],
  loadCommands: async () => (await import('./commands')).CAPTURE_COMMANDS,
};
