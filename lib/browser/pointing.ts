import type { Browser } from 'wxt/browser';
import type { Quote } from '@/lib/model/capture';
import type { PlainSelection } from '@/lib/protocol/pad';
import { type Tab, toTab } from './tabs';

/** All of a press that says which selection is meant. */
export interface Pointing {
  /** In milliseconds since 1970. */
  pressedAt: number;
  /** Where it was pressed, if the trigger knows. Otherwise it means the tab being read. */
  tab?: Tab;
  frameId?: number;
  /** The document that saw the key, and what was selected in it. */
  documentId?: string;
  plainSelection?: PlainSelection;
  /** From a page that could read it at once. That saves three trips between processes. */
  quote?: Quote;
  /** The selection as the right-click menu reports it, for a page that cannot be read. */
  menuText?: string;
  /** The address of the frame that was right-clicked. */
  menuUrl?: string;
}

export function pointingOf(click: Browser.contextMenus.OnClickData, tab: Browser.tabs.Tab | undefined): Pointing {
  // In a password field, the menu would report a row of dots.
  const menuText = click.editable ? undefined : click.selectionText;
  return { pressedAt: Date.now(), tab: toTab(tab), frameId: click.frameId, menuText, menuUrl: click.frameUrl };
}
