// The browser runs an extension's shortcut before the page sees the key, and editors use the same keys: Ctrl+Shift+7,
// 8 and 9 make lists and quotations in Google Docs, Gmail and many others. So the editor that has the focus is sent the
// key first. One that has a use for it cancels the event, as it would a real one.

import { browser } from 'wxt/browser';
import { withinTime } from './frames';
import { browserShortcuts } from './shortcuts';

const PATIENCE_MS = 500;

/** The browser writes a shortcut in the user's language ("Strg+Umschalt+7") or, on a Mac, in signs ("⇧⌘7"). */
const CTRL_SHIFT_DIGIT = /^(?!.*alt)(?:[^+]+\+[^+]+\+|⇧⌘|⌘⇧)(\d)$/i;

/** Runs in the page, and so can use nothing of this module. */
function offerKey(digit: string, deadline: number): 'taken' | 'left' | 'in a frame' {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  if (!(focused instanceof HTMLElement) || !document.hasFocus() || Date.now() > deadline) return 'left';
  if (focused.matches('iframe, frame')) return 'in a frame';
  if (!focused.isContentEditable && !focused.matches('textarea')) return 'left';
  const isMac = navigator.platform.startsWith('Mac');
  const keyCode = digit.charCodeAt(0);
  const key = { key: digit, code: `Digit${digit}`, keyCode, which: keyCode };
  const modifiers = { shiftKey: true, ctrlKey: !isMac, metaKey: isMac };
  const event = new KeyboardEvent('keydown', { ...key, ...modifiers, bubbles: true, cancelable: true, composed: true });
  return focused.dispatchEvent(event) ? 'left' : 'taken';
}

/** Whether an editor in the tab had its own use for the key of this command. */
export async function editorTakesKey(command: string, tabId: number | undefined): Promise<boolean> {
  const digit = CTRL_SHIFT_DIGIT.exec((await browserShortcuts())[command] ?? '')?.[1];
  if (!digit || tabId === undefined) return false;
  const args: [string, number] = [digit, Date.now() + PATIENCE_MS];
  const offer = async (allFrames: boolean): Promise<unknown[]> => {
    const target = { tabId, allFrames };
    const answers = await browser.scripting.executeScript({ target, func: offerKey, args, injectImmediately: true });
    return answers.map(({ result }) => result);
  };
  // The top frame is asked alone, since a page's other frames can be many and slow.
  const offering = offer(false).then((answers) => (answers.includes('in a frame') ? offer(true) : answers));
  return withinTime(offering, PATIENCE_MS).then(
    (answers) => answers.includes('taken'),
    () => false,
  );
}
