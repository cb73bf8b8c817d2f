import { ListChecks } from 'lucide-preact';
import type { FeatureCommands } from '@/components/library/feature';
import { openWorkspace } from '@/components/library/open-workspace';

export const SOURCES_COMMANDS: FeatureCommands = {
  useCommands: () => [
    {
      id: 'sources.needs-a-look',
      label: 'Sources that need a look',
      about: 'Unconfirmed, incomplete or doubled records',
      icon: ListChecks,
      run: () => openWorkspace('sources/needs-a-look'),
    },
  ],
};
