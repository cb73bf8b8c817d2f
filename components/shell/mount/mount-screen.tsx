import type { JSX } from 'preact';
import { browser } from 'wxt/browser';
import { NeedsActiveFiling, WithActiveFiling } from '@/components/library/active-filing';
import { redoStep, undoStep } from '@/components/library/perform';
import { SettingsLink } from '@/components/library/SettingsLink';
import { saveBackup } from '@/components/sync/save-backup';
import { Button } from '@/components/ui/Button';
import { isDialogOpen } from '@/components/ui/Dialog';
import { mount } from '@/components/ui/mount';
import { tell, tellFailure } from '@/components/ui/Snackbar';
import { sendMessage } from '@/lib/browser/messages';
import { watchForAbandoned } from '@/lib/store/batches';
import { onCommit } from '@/lib/store/commit';
import { version } from '@/package.json';
import { openPalette, openShortcuts } from '../palette/open-palette';

function onKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.altKey || event.defaultPrevented || isDialogOpen()) return;
  const isTyping = target.closest('textarea, select, [contenteditable], input:not([type=checkbox])');
  const key = `${event.ctrlKey || event.metaKey ? 'ctrl+' : ''}${event.key.toLowerCase()}`;
  const anywhere = { 'ctrl+k': openPalette };
  const outsideFields = { '?': openShortcuts, 'ctrl+y': redoStep, 'ctrl+z': event.shiftKey ? redoStep : undoStep };
  const actions: Record<string, () => unknown> = isTyping ? anywhere : { ...anywhere, ...outsideFields };
  if (!Object.hasOwn(actions, key)) return;
  event.preventDefault();
  actions[key]?.();
}

function Remedies(): JSX.Element {
  return (
    <>
      <Button onClick={() => saveBackup(true)}>Save a backup</Button>
      <SettingsLink to="check">Check and repair in Settings</SettingsLink>
    </>
  );
}

const ADVICE = { reassurance: 'Your work is safe.', Remedies };

/** Only one screen is told, so a hidden tab leaves it to one that the user can see. */
function tellOfAbandonedWork(): void {
  const tellOf = (label: string): void =>
    tell({
      text: `“${label}” was cut off when its window closed, and has been taken back. Start it again.`,
      failed: true,
    });
  let stop: (() => void) | undefined;
  function listen(): void {
    stop?.();
    stop = watchForAbandoned(tellFailure, document.hidden ? undefined : tellOf);
  }
  document.addEventListener('visibilitychange', listen);
  listen();
}

/** After an update of an unpacked extension, pages load the new files while the browser runs the worker that it cached. */
function askToReload(worker: { version: string } | undefined): void {
  if (worker?.version === version) return;
  tell({
    text: 'ARGUS has been updated, and captures again once it is reloaded. Your work is safe.',
    failed: true,
    action: { label: 'Reload', run: () => browser.runtime.reload() },
  });
}

/** Mounts a page that works on the library. */
export function mountScreen(screen: JSX.Element, { needsFiling } = { needsFiling: true }): void {
  // A worker that is stopping can miss this, and then catches up by itself when it next starts.
  const wakeWorker = (): void => void sendMessage('libraryChanged').then(askToReload, () => undefined);
  onCommit(wakeWorker);
  wakeWorker();
  tellOfAbandonedWork();
  // Keeps the browser from clearing the library when the disk runs low.
  void navigator.storage.persist();
  addEventListener('keydown', onKey);
  mount(needsFiling ? <NeedsActiveFiling>{screen}</NeedsActiveFiling> : screen, ADVICE, WithActiveFiling);
}
