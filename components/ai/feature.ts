import type { Feature } from '@/components/library/feature';

export const AI: Feature = {
  sections: [
    { id: 'models', page: 'ai', order: 50, load: async () => (await import('./ModelsSection')).ModelsSection },
  ],
};
