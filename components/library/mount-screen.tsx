import type { JSX } from 'preact';
import { sendMessage } from '@/lib/browser/messages';
import { onCommit } from '@/lib/store/commit';
import { mount } from '../ui/mount';
import { WithDesk } from './desk';
import { redoStep, undoStep } from './perform';

function onUndoKey(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).closest('textarea, [contenteditable], input:not([type=checkbox]), dialog');
  const key = event.key.toLowerCase();
  if (isTyping || !(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return;
  event.preventDefault();
  void (key === 'y' || event.shiftKey ? redoStep() : undoStep());
}

/** Mounts a page that works on the library. */
export function mountScreen(screen: JSX.Element): void {
  // A worker that is stopping can miss this, and then catches up by itself when it next starts.
  const wakeWorker = (): void => void sendMessage('libraryChanged').catch(() => undefined);
  onCommit(wakeWorker);
  wakeWorker();
  // Keeps the browser from clearing the library when the disk runs low.
  void navigator.storage.persist();
  addEventListener('keydown', onUndoKey);
  mount(screen, WithDesk);
}
