import { FileCheck } from 'lucide-preact';
import type { Feature, ViewProps } from '@/components/library/feature';
import { lazyView } from '@/components/ui/lazy-view';

export const CRITIQUE: Feature = {
  tabs: [
    {
      id: 'critique',
      order: 50,
      label: 'Check',
      Screen: lazyView(async () => (await import('./CritiqueView')).CritiqueView),
    },
  ],
  views: [
    {
      id: 'draft',
      group: 'write',
      order: 70,
      label: 'Check a draft',
      about: 'Its quotations and citations, against your sources',
      icon: FileCheck,
      Screen: lazyView<ViewProps>(async () => (await import('./DraftView')).DraftView),
    },
  ],
  loadCommands: async () => (await import('./commands')).CRITIQUE_COMMANDS,
};
