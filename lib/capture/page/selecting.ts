import { listenAlways } from '@/lib/documents/web/page/dom/listen-always';

export type Pointer = Record<'x' | 'y', number>;

/** A finger moves a selection's handles unheard, so its selection counts as made once it has rested this long. */
const SETTLE_MS = 250;

/** The browser can report a selection's change a moment after the button is let go. */
const LATE_MS = 100;

const MOVING_KEY = /^(Arrow|Home|End|Page| )/;

interface Watcher {
  onBegin?(): void;
  /** `isLatest` turns false at the next key or click, by which the user has moved on. */
  onEnd(pointer: Pointer | undefined, isLatest: () => boolean): void;
  /** What a site's script selects is not the user's choice, but what ARGUS selects in a reader of its own is. */
  isOwnPage?: boolean;
}

/** Tells when the user has begun to select, and when they have finished. */
export function watchSelecting({ onBegin, onEnd, isOwnPage }: Watcher): void {
  let isDown = false;
  /** A type of pointer, or Shift. */
  let means = '';
  let hasChanged = false;
  let endedAt = 0;
  let inputs = 0;
  let pointer: Pointer | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  // The site's own listeners go first, since some of them adjust the selection.
  function endAfter(delayMs: number): void {
    const seen = inputs;
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (hasChanged && getSelection()?.type === 'Range') onEnd(pointer, () => inputs === seen);
      hasChanged = false;
    }, delayMs);
  }
  function press(by: string): void {
    clearTimeout(timer);
    means = by;
    isDown = true;
    hasChanged = false;
  }
  function release(at?: Pointer): void {
    if (!isDown) return;
    isDown = false;
    pointer = at;
    endedAt = Date.now();
    endAfter(0);
  }

  listenAlways('pointerdown', ({ isTrusted, button, pointerType }) => {
    if (!isTrusted || button !== 0) return;
    inputs += 1;
    press(pointerType);
  });
  listenAlways('pointerup', ({ isTrusted, x, y }) => isTrusted && release({ x, y }));
  listenAlways('pointercancel', ({ isTrusted }) => isTrusted && release());
  listenAlways('keydown', ({ isTrusted, shiftKey, key, repeat }) => {
    if (!isTrusted) return;
    inputs += 1;
    // A chord may be pressed before Shift or the button is let go, and the words that it saves need no bar.
    if (!MOVING_KEY.test(key)) isDown &&= repeat || key === 'Shift';
    else if (shiftKey && !isDown) press('Shift');
  });
  listenAlways('keyup', ({ isTrusted, key }) => isTrusted && key === means && release());
  listenAlways('selectionchange', () => {
    const isLate = Date.now() - endedAt < LATE_MS;
    if (!(isDown || isLate || means === 'touch' || isOwnPage)) return;
    hasChanged = true;
    if (getSelection()?.type === 'Range') onBegin?.();
    if (isDown) return;
    if (!isLate) pointer = undefined;
    endAfter(isLate ? 0 : SETTLE_MS);
  });
}
