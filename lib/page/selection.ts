import { PAIRING_WINDOW_MS } from '@/lib/protocol/pad';

/** A selection as it stood at one moment: a range of the document, or text inside a field. */
export type Selected = { url: string; title: string } & ({ range: Range } | { fieldText: string });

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

function focusedElement(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

function readSelection(): Selected | undefined {
  const page = { url: location.href, title: document.title };
  const field = focusedElement();
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    if (field.type === 'password') return undefined;
    const fieldText = field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
    if (fieldText) return { ...page, fieldText };
  }
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  return range && !range.collapsed ? { ...page, range: range.cloneRange() } : undefined;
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
