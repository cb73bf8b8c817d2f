import { sendMessage } from '@/lib/browser/messages';
import type { PageEvent } from '@/lib/protocol/composer';
import { isOrphaned } from './frame-globals';

export function tellComposer(event: PageEvent): void {
  // Nobody answers where the composer has gone meanwhile.
  if (!isOrphaned()) sendMessage('pageEvent', event).catch(() => undefined);
}
