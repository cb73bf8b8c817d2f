import { storedValue } from '@/lib/browser/stored-value';

/** The capture for which the user is selecting a passage anew, with its first words. */
export const retaking = storedValue<{ captureId: string; words: string } | null>('session', 'retaking', null);
