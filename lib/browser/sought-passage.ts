import { storedValue } from './stored-value';

/** The capture that a tab should scroll to, kept until the frame that it was taken in has loaded. */
export const soughtPassage = storedValue<{ tabId: number; captureId: string } | null>('session', 'soughtPassage', null);
