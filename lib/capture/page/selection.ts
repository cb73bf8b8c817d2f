import { listenAlways } from '@/lib/documents/web/page/dom/listen-always';
import { type Selected, selectedRange } from '@/lib/documents/web/page/dom/selected-range';
import { shadowRootOf } from '@/lib/documents/web/page/dom/shadow-root';
import { isMasked } from '@/lib/documents/web/page/quote/ink';
import { MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import { type FrameState, PAIRING_WINDOW_MS, type PlainSelection } from '@/lib/protocol/pad';
import { isModifier, pressTimeOf } from './keys';

export interface SelectionTracker {
  /** Keeps the selection of this moment, or the one `meant`, since the worker asks for it later and the user reads on. */
  hold(pressedAt: number, meant?: Selected): PlainSelection | undefined;
  at(pressedAt: number): Selected | undefined;
  /** What a press would mean at this moment. */
  now(): Selected | undefined;
  state(pressedAt: number): FrameState;
}

const PRESSES_HELD = 32;

export function focusedElement(element = document.activeElement): Element | null {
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
  return (
    range && { ...page, range, plain: String(getSelection()), raw: range instanceof Range ? String(range) : undefined }
  );
}

/** How long after a chord's keys are let go the browser or the host may still report its press. */
const REPORT_MS = 400;
const MENU_MS = 60_000;
const SELECTING_KEY = /^(Arrow|Home|End|Page)|^KeyA | a$/i;

/**
 * A page hears Ctrl go down, or the menu open, a moment before the press, and can swap the selection then. So the
 * selection is read before the page's own listeners run, and stands until the user selects again.
 */
function guardSelection(): { at(pressedAt: number): Selected | undefined; endWithKeys(): void } {
  let before: { selected?: Selected; from: number; until: number; lingersMs: number } | undefined;
  const keep = (event: Event, forMs: number): void => {
    const from = pressTimeOf(event) - PAIRING_WINDOW_MS;
    before = { selected: readSelection(), from, until: from + forMs, lingersMs: REPORT_MS };
  };
  listenAlways('keydown', (event) => {
    if (!event.isTrusted) return;
    if (SELECTING_KEY.test(`${event.code} ${event.key}`)) before = undefined;
    else if (isModifier(event) && before?.until !== Infinity) keep(event, Infinity);
  });
  listenAlways('keyup', ({ isTrusted, ctrlKey, shiftKey, altKey, metaKey }) => {
    if (!isTrusted || before?.until !== Infinity || ctrlKey || shiftKey || altKey || metaKey) return;
    if (before.lingersMs) before.until = Date.now() + before.lingersMs;
    else before = undefined;
  });
  // After a long press, a finger goes on selecting by the handles, which the page does not hear.
  listenAlways('contextmenu', (event) => event.isTrusted && event.pointerType !== 'touch' && keep(event, MENU_MS));
  listenAlways('pointerdown', ({ isTrusted }) => isTrusted && (before = undefined));
  listenAlways('pointerup', ({ isTrusted, button }) => isTrusted && button === 0 && (before = undefined));
  // The keys may be let go in another window.
  listenAlways('blur', ({ isTrusted, target }) => isTrusted && target === window && (before = undefined));
  return {
    at: (pressedAt) =>
      before && pressedAt >= before.from && pressedAt <= before.until ? before.selected : readSelection(),
    endWithKeys: () => before && (before.lingersMs = 0),
  };
}

export function trackSelection(): SelectionTracker {
  const guard = guardSelection();
  const held: { pressedAt: number; selected: Selected | undefined; askedAt?: number; nextChordAt?: number }[] = [];
  let touchedAt = 0;
  for (const type of ['selectionchange', 'pointerdown'] as const) listenAlways(type, () => (touchedAt = Date.now()));

  // Nobody asks for what a change of theme held, nor for a press that the host reported first. A browser command that
  // follows at once must not get those words, so what is held answers only until the next chord begins.
  listenAlways('keydown', (event) => {
    if (!event.isTrusted || event.repeat || !isModifier(event)) return;
    for (const press of held) press.nextChordAt ??= pressTimeOf(event);
  });

  function at(pressedAt: number): Selected | undefined {
    const distance = (press: { pressedAt: number }): number => Math.abs(press.pressedAt - pressedAt);
    // What was held for one press is no answer to the next, which the host may report before this page sees it.
    const [nearest] = held
      .filter((press) => distance(press) === 0 || (press.askedAt ?? pressedAt) === pressedAt)
      .filter((press) => distance(press) === 0 || pressedAt < (press.nextChordAt ?? Infinity))
      .sort((a, b) => distance(a) - distance(b));
    if (nearest && distance(nearest) <= PAIRING_WINDOW_MS) {
      nearest.askedAt = pressedAt;
      return nearest.selected;
    }
    const wasOnEarlierPage = pressedAt < Date.now() - performance.now();
    return wasOnEarlierPage ? undefined : guard.at(pressedAt);
  }

  return {
    at,
    now: () => guard.at(Date.now()),
    hold(pressedAt, selected = guard.at(pressedAt)) {
      guard.endWithKeys();
      held.push({ pressedAt, selected });
      if (held.length > PRESSES_HELD) held.shift();
      if (!selected) return undefined;
      const text = ('range' in selected ? selected.plain : selected.fieldText).trim();
      return text && text.length <= MAX_QUOTE_LENGTH ? { text, url: selected.url, title: selected.title } : undefined;
    },
    state: (pressedAt) => ({
      hasSelection: at(pressedAt) !== undefined,
      focusIsInChild: focusedElement()?.matches('iframe, frame, embed, object') ?? false,
      touchedAt,
    }),
  };
}
