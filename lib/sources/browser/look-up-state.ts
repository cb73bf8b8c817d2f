import { storedValue } from '@/lib/browser/stored-value';

/** Nothing is looked up unasked until the user has said `on`. */
export const looksUpItself = storedValue<'unasked' | 'on' | 'off'>('local', 'looksUpItself', 'unasked');

/** Why the queue is waiting, and empty while it is not. */
export const lookUpHoldUp = storedValue('session', 'lookUpHoldUp', '');

/** The sources that were found to be retracted while nobody was looking, until the user has been told. */
export const untoldRetractions = storedValue<string[]>('local', 'untoldRetractions', []);
