import type { Pointing } from '@/lib/browser/pointing';
import type { Notice } from '@/lib/protocol/notice';
import type { PadAction } from '@/lib/protocol/pad';

export type Trigger = 'host-key' | 'page-key' | 'command' | 'command-line' | 'socket' | 'menu' | 'button' | 'bar';

/** The triggers that are a key. The others are clicks, or another program. */
export const KEY_TRIGGERS: Trigger[] = ['page-key', 'host-key', 'command', 'command-line'];

export interface Press extends Pointing {
  action: PadAction;
  trigger: Trigger;
}

/** A press, and what was true when it arrived. */
export interface Situation extends Press {
  /** Another application has the focus, so the user may not see the browser at all. */
  isAway: boolean;
}

export interface Outcome extends Notice {
  /** For a system notification, which no site can read: the quote's first words and its source. */
  privateDetail?: string;
  frameUrl?: string;
  /** The capture whose note opens, in place of a toast. */
  opensNoteOn?: string;
  durationMs?: number;
}
