import type { PageEvent } from '@/lib/protocol/composer';

/** A double click may be the start of a triple one. */
const SETTLE_MS = 350;

/** Reports each time that the user may have finished selecting in this frame, and Esc, until `signal` ends it. */
export function awaitSelection(tell: (event: PageEvent) => void, signal: AbortSignal): void {
  const options = { capture: true, signal };
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wait = (): void => clearTimeout(timer);
  const settle = ({ isTrusted }: Event): void => {
    wait();
    if (isTrusted) timer = setTimeout(() => tell('selected'), SETTLE_MS);
  };
  signal.addEventListener('abort', wait);
  addEventListener('pointerdown', wait, options);
  addEventListener('pointerup', settle, options);
  addEventListener('keyup', (event) => event.key === 'Shift' && settle(event), options);
  addEventListener(
    'keydown',
    ({ key, isTrusted }) => (isTrusted && key === 'Escape' ? tell('escaped') : wait()),
    options,
  );
}
