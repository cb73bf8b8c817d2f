import { actionForChord, type Keybinds, type PadAction } from '@/lib/protocol/pad';
import { toChord } from '@/lib/text/chord';

/** A release can go unseen, as when the screen locks. After this long with no key, none counts as held. */
const FORGET_AFTER_MS = 30_000;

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
  private lastKeyAt = 0;

  constructor(private readonly platform: NodeJS.Platform) {}

  see(key: string, state: 'DOWN' | 'UP', at: number): KeyVerdict {
    if (at - this.lastKeyAt > FORGET_AFTER_MS) this.held.clear();
    this.lastKeyAt = at;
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

  private actionOf(key: string): PadAction | undefined {
    // Outside macOS the right Alt is often AltGr, which types letters, and which Windows reports with a Ctrl.
    if (!this.keybinds || (this.platform !== 'darwin' && this.held.has('rightalt'))) return undefined;
    const down = (modifier: string): boolean => this.held.has(`left${modifier}`) || this.held.has(`right${modifier}`);
    const modifiers = { ctrl: down('ctrl'), alt: down('alt'), shift: down('shift'), meta: down('meta') };
    return actionForChord(this.keybinds, toChord(modifiers, key));
  }
}
