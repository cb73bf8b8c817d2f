import { sendMessage } from '@/lib/browser/messages';
import type { Selected } from '@/lib/documents/web/page/dom/selected-range';
import type { PadAction } from '@/lib/protocol/pad';
import type { SelectionTracker } from '../page/selection';
import { guardNoteKeys } from './note-keys';

interface Pressing {
  pressedAt: number;
  /** What button 6 is set to do. */
  meansAction?: PadAction;
  /** Of a click in the bar: the selection that the bar was shown for. */
  clickedFor?: Selected;
}

export type PressSender = (action: PadAction, pressing: Pressing) => void;

const RESEND_WITHIN_MS = 10_000;

/** The selection is held first, while the page is as the user saw it. The panel has none, and holds no note's box. */
export function createPressSender(selection?: SelectionTracker): PressSender {
  const expectNote = selection && guardNoteKeys();
  return (action, { pressedAt, meansAction = action, clickedFor }) => {
    const plainSelection = selection?.hold(pressedAt, clickedFor);
    if (meansAction === 'add_note') expectNote?.();
    const isCapture = !!plainSelection && action.startsWith('capture_');
    const press = {
      quote: isCapture ? globalThis.argusQuoteAt?.(pressedAt) : undefined,
      action,
      pressedAt,
      plainSelection,
      opensPanel: meansAction === 'toggle_panel',
      inBar: !!clickedFor,
    };
    // The browser can stop the worker halfway through a press. Only a capture is safe to send twice: it is saved once.
    void sendMessage('pressKey', press).catch(() => {
      if (isCapture && Date.now() - pressedAt < RESEND_WITHIN_MS) return sendMessage('pressKey', press);
    });
  };
}
