import { buttonSixAction, effectiveConfig } from '@/lib/browser/settings';
import { addressOfSite, isAmong, sitesOff } from '@/lib/browser/sites-off';
import { isBesideReading } from '@/lib/browser/tabs';
import { listenAlways } from '@/lib/documents/web/page/dom/listen-always';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { type AssignableAction, actionForChord } from '@/lib/protocol/pad';
import { chordOf, pressTimeOf } from '../page/keys';
import { isOrphaned } from './frame-globals';
import type { PressSender } from './send-press';

/** The settings page needs to see a chord that is taken, to refuse it. */
function isRecording({ target }: Event): boolean {
  return location.protocol.endsWith('-extension:') && (target as Element).hasAttribute('data-records-keys');
}

/** Firefox opens its sidebar only for its own command, which has this chord and does not run if a page takes it. */
function isSidebarCommand(chord: string, action: string): boolean {
  const isPanelKey = action === 'toggle_panel' && chord === DEFAULT_CONFIG.keybinds.toggle_panel;
  return isPanelKey && !isBesideReading(location.href);
}

/** Sends the pad's chords in this frame to the worker. */
export function listenForPadKeys(press: PressSender): void {
  let { keybinds } = DEFAULT_CONFIG;
  let buttonSix: AssignableAction | null = null;
  effectiveConfig.watch((config) => {
    keybinds = config.keybinds;
  });
  buttonSixAction.watch((action) => {
    buttonSix = action;
  });

  let isOff = false;
  sitesOff.watch((sites) => {
    isOff = isAmong(sites, addressOfSite());
  });

  // First in line on the window, so a site that stops key events cannot stop this one.
  listenAlways('keydown', (event) => {
    const chord = chordOf(event);
    const action = chord && actionForChord(keybinds, chord);
    if (!action || isOff || isOrphaned() || isRecording(event)) return;
    event.stopImmediatePropagation();
    if (import.meta.env.FIREFOX && isSidebarCommand(chord, action)) return;
    event.preventDefault();
    if (event.repeat) return;
    press(action, { pressedAt: pressTimeOf(event), meansAction: (action === 'reserved' && buttonSix) || action });
  });
}
