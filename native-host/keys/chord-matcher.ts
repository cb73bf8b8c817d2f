import { actionForChord, type Keybinds, type PadAction } from '@/lib/protocol/pad';
import { toChord } from '@/lib/text/chord';

/** A release can go unseen, as when the screen locks. After this long with no key, none counts as held. */
const FORGET_AFTER_MS = 30_000;

/** Windows repeats the last key that went down, after a second at most. */
const REPEATS_WITHIN_MS = 2000;

export interface KeyVerdict {
  press?: PadAction;
  /** Whether to keep the event from the focused application, on the systems that allow it. */
  swallow: boolean;
}

/** Turns keys going down and up into presses of the pad. */
export class ChordMatcher {
  keybinds: Keybinds | undefined;
  /** Each key that is down, and whether it was swallowed. */
  private readonly held = new Map<string, boolean>();
  private last = { at: 0, state: 'UP' };

  constructor(private readonly platform: NodeJS.Platform) {}

  see(key: string, state: 'DOWN' | 'UP', at: number): KeyVerdict {
    if (this.hasMissedRelease(at)) this.held.clear();
    this.last = { at, state };
    const swallowed = this.held.get(key);
    if (state === 'UP') this.held.delete(key);
    // A key that is down already is repeating.
    if (state === 'UP' || swallowed !== undefined) return { swallow: swallowed ?? false };

    const press = this.actionOf(key);
    // A browser opens its side panel only for a key that it has seen itself.
    const swallow = press !== undefined && press !== 'toggle_panel';
    this.held.set(key, swallow);
    return { press, swallow };
  }

  /** After Win+L or Ctrl+Alt+Delete, the keys are let go on a screen that no program may hear. */
  private hasMissedRelease(at: number): boolean {
    const mayHaveLocked =
      this.platform === 'win32' && this.last.state === 'DOWN' && (this.isDown('meta') || this.isDown('alt'));
    return at - this.last.at > (mayHaveLocked ? REPEATS_WITHIN_MS : FORGET_AFTER_MS);
  }

  private isDown(modifier: string): boolean {
    return this.held.has(`left${modifier}`) || this.held.has(`right${modifier}`);
  }

  private actionOf(key: string): PadAction | undefined {
    // Outside macOS the right Alt is often AltGr, which types letters, and which Windows reports with a Ctrl.
    if (!this.keybinds || (this.platform !== 'darwin' && this.held.has('rightalt'))) return undefined;
    const down = (modifier: string): boolean => this.isDown(modifier);
    const modifiers = { ctrl: down('ctrl'), alt: down('alt'), shift: down('shift'), meta: down('meta') };
    return actionForChord(this.keybinds, toChord(modifiers, key));
  }
}
