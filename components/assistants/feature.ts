import type { Feature } from '@/components/library/feature';
import { ProposalsNotice } from './ProposalsNotice';

export const ASSISTANTS: Feature = {
  sections: [
    {
      id: 'assistants',
      page: 'ai',
      order: 52,
      load: async () => (await import('./AssistantsSection')).AssistantsSection,
    },
  ],
  notices: [{ id: 'proposals', order: 40, Notice: ProposalsNotice }],
};
