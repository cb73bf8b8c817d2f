import { PAIRING_WINDOW_MS } from '@/lib/protocol/pad';
import { isMasked } from './quote/unseen';
import { selectedRange } from './selected-range';
import { shadowRootOf } from './shadow-root';

/** A selection as it stood at one moment: a range of the document, or text inside a field. */
export type Selected = { url: string; title: string } & ({ range: Range | StaticRange } | { fieldText: string });

/** What the worker needs to tell which frame holds the selection that the user means. */
export interface FrameState {
  hasSelection: boolean;
  focusIsInChild: boolean;
  /** When the selection last changed here, or the user last clicked here. */
  touchedAt: number;
}

export interface SelectionTracker {
  /** Keeps the selection of this moment, since the worker asks for it later and the user reads on. */
  hold(pressedAt: number): void;
  at(pressedAt: number): Selected | undefined;
  state(pressedAt: number): FrameState;
}

const PRESSES_HELD = 32;

function focusedElement(element = document.activeElement): Element | null {
  const inner = element && shadowRootOf(element)?.activeElement;
  return inner ? focusedElement(inner) : element;
}

/** "Show password" turns the field into one of text, and some sites mask a text field instead. */
function holdsSecret(field: HTMLInputElement | HTMLTextAreaElement): boolean {
  return (
    /password|one-time-code|cc-(number|csc)/i.test(`${field.type} ${field.autocomplete}`) ||
    (field instanceof HTMLInputElement && /passw(or)?d|passphrase|\bpwd?\b/i.test(`${field.name} ${field.id}`)) ||
    isMasked(getComputedStyle(field))
  );
}

function readSelection(): Selected | undefined {
  const page = { url: location.href, title: document.title };
  const field = focusedElement();
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    if (holdsSecret(field)) return undefined;
    const { value, selectionStart, selectionEnd } = field;
    // A field for an email address or a number does not say where its selection is.
    const isOpaque = field.type === 'email' || field.type === 'number';
    const fieldText = isOpaque ? String(getSelection()) : value.slice(selectionStart ?? 0, selectionEnd ?? 0);
    if (fieldText) return { ...page, fieldText };
  }
  const range = selectedRange();
  return range && { ...page, range };
}

export function trackSelection(): SelectionTracker {
  const held: { pressedAt: number; selected: Selected | undefined }[] = [];
  let touchedAt = 0;
  for (const type of ['selectionchange', 'pointerdown']) {
    addEventListener(type, () => (touchedAt = Date.now()), { capture: true, passive: true });
  }

  function at(pressedAt: number): Selected | undefined {
    const distance = (press: { pressedAt: number }): number => Math.abs(press.pressedAt - pressedAt);
    const [nearest] = held.toSorted((a, b) => distance(a) - distance(b));
    return nearest && distance(nearest) <= PAIRING_WINDOW_MS ? nearest.selected : readSelection();
  }

  return {
    at,
    hold(pressedAt) {
      held.push({ pressedAt, selected: readSelection() });
      if (held.length > PRESSES_HELD) held.shift();
    },
    state: (pressedAt) => ({
      hasSelection: at(pressedAt) !== undefined,
      focusIsInChild: focusedElement()?.matches('iframe, frame, embed, object') ?? false,
      touchedAt,
    }),
  };
}
