import { type PageCalls, sendMessage } from '@/lib/browser/messages';
import { buttonSixAction, effectiveConfig } from '@/lib/browser/settings';
import { isAmong, sitesOff } from '@/lib/browser/sites-off';
import { isBesideReading } from '@/lib/browser/tabs';
import { listenAlways } from '@/lib/documents/web/page/dom/listen-always';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { type AssignableAction, actionForChord, type PlainSelection } from '@/lib/protocol/pad';
import { chordOf, pressTimeOf } from '../page/keys';
import { isOrphaned } from './frame-globals';

/** The settings page needs to see a chord that is taken, to refuse it. */
function isRecording({ target }: Event): boolean {
  return location.protocol.endsWith('-extension:') && (target as Element).hasAttribute('data-records-keys');
}

/** Firefox opens its sidebar only for its own command, which has this chord and does not run if a page takes it. */
function isSidebarCommand(chord: string, action: string): boolean {
  const isPanelKey = action === 'toggle_panel' && chord === DEFAULT_CONFIG.keybinds.toggle_panel;
  return isPanelKey && !isBesideReading(location.href);
}

const RESEND_WITHIN_MS = 10_000;

/** The browser can stop the worker halfway through a press. Only a capture is safe to send twice: it is saved once. */
async function report(press: Parameters<PageCalls['pressKey']>[0]): Promise<void> {
  try {
    await sendMessage('pressKey', press);
  } catch {
    const isCapture = press.plainSelection && press.action.startsWith('capture_');
    if (isCapture && Date.now() - press.pressedAt < RESEND_WITHIN_MS) await sendMessage('pressKey', press);
  }
}

/** Sends the pad's chords in this frame to the worker. `onPress` runs first, while the page is as the user saw it. */
export function listenForPadKeys(onPress?: (pressedAt: number) => PlainSelection | undefined): void {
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
    isOff = isAmong(sites, [...(location.ancestorOrigins ?? [])].at(-1) ?? location.href);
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
    const pressedAt = pressTimeOf(event);
    const plainSelection = onPress?.(pressedAt);
    const opensPanel = (action === 'reserved' ? buttonSix : action) === 'toggle_panel';
    void report({ action, pressedAt, opensPanel, plainSelection });
  });
}
