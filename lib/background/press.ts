import type { Browser } from 'wxt/browser';
import { type Tab, toTab } from '@/lib/browser/tabs';
import type { Glimpse } from '@/lib/page/selection';
import type { Notice } from '@/lib/protocol/notice';
import type { PadAction } from '@/lib/protocol/pad';

export type Trigger = 'host-key' | 'page-key' | 'command' | 'command-line' | 'socket' | 'menu' | 'button';

export interface Press {
  action: PadAction;
  trigger: Trigger;
  /** In milliseconds since 1970. */
  pressedAt: number;
  /** Where it was pressed, if the trigger knows. Otherwise it means the tab being read. */
  tab?: Tab;
  frameId?: number;
  /** The document that saw the key, and what was selected in it. */
  documentId?: string;
  glimpse?: Glimpse;
  /** The selection as the right-click menu reports it, for a page that cannot be read. */
  menuText?: string;
  /** The address of the frame that was right-clicked. */
  menuUrl?: string;
}

/** All of a press that says which selection is meant. */
export type Pointing = Omit<Press, 'action' | 'trigger'>;

export function pointingOf(click: Browser.contextMenus.OnClickData, tab: Browser.tabs.Tab | undefined): Pointing {
  // In a password field, the menu would report a row of dots.
  const menuText = click.editable ? undefined : click.selectionText;
  return { pressedAt: Date.now(), tab: toTab(tab), frameId: click.frameId, menuText, menuUrl: click.frameUrl };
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
  durationMs?: number;
}
