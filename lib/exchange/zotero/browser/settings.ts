import { storedValue } from '@/lib/browser/stored-value';
import { DEFAULT_PORT } from '../client';
import { OWN_LIBRARY } from '../libraries';

export const zoteroPort = storedValue('local', 'zoteroPort', DEFAULT_PORT);

/** What the user chose last time, as `chosenOf` takes it. */
export const zoteroTicks = storedValue('local', 'zoteroTicks', [OWN_LIBRARY]);
