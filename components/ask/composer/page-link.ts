import { type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { tellFailure } from '@/components/ui/Snackbar';
import { onMessage, sendMessage } from '@/lib/browser/messages';
import { isOrphaned, leaveFrame } from '@/lib/capture/browser/frame-globals';
import type { ComposerShape, PageEvent } from '@/lib/protocol/composer';

/** Otherwise it is a window of its own, beside a page that cannot hold it. */
export const isFramed = window !== top;

export interface PageLink {
  shape: Signal<ComposerShape>;
  /** The shape that the page has given the frame. Until then, the frame must not take the focus. */
  shown: ReadonlySignal<ComposerShape | undefined>;
  highlight(): Promise<void>;
  region(): Promise<void>;
  cancelMode(): void;
  dismiss(): void;
}

/** Has the page give the frame the composer's shape and height. */
function keepFrameFitting(tabId: number, shape: Signal<ComposerShape>): PageLink['shown'] {
  const shown = signal<ComposerShape | undefined>(undefined);
  async function fit(): Promise<void> {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    const wanted = shape.peek();
    await sendMessage('shapeComposer', { shape: wanted, height }, { tabId, frameId: 0 });
    shown.value = wanted;
  }
  new ResizeObserver(fit).observe(document.body);
  // Once the new shape is rendered.
  shape.subscribe(() => void setTimeout(fit));
  return shown;
}

/** Ties the composer to the tab that it was opened for. */
export function joinPage(tabId: number): PageLink {
  const shape = signal<ComposerShape>('open');
  const reopen = (): void => {
    shape.value = 'open';
  };
  const fail = (error: unknown): void => {
    reopen();
    tellFailure(error);
  };
  const dismiss = (): void => {
    if (!isFramed) window.close();
    else if (isOrphaned()) leaveFrame();
    else shape.value = 'dismissed';
  };

  function cancelMode(): void {
    if (shape.value === 'region') sendMessage('cancelRegion', undefined, { tabId, frameId: 0 }).catch(reopen);
    else reopen();
  }

  async function attachSelection(): Promise<void> {
    const { hasSelection, problem } = await sendMessage('attachSelection', tabId);
    if (problem) fail(problem);
    else if (hasSelection && shape.value === 'highlight') reopen();
  }

  const reactions: Record<PageEvent, Partial<Record<ComposerShape, () => unknown>>> = {
    summoned: { dismissed: reopen, pill: reopen, highlight: reopen },
    clicked: { open: dismiss },
    escaped: { highlight: reopen },
    selected: { highlight: () => attachSelection().catch(fail) },
    'region-ended': { region: reopen },
  };
  onMessage('pageEvent', ({ data: event, sender }) => {
    if (sender.tab?.id === tabId) void reactions[event]?.[shape.value]?.();
  });

  addEventListener('keydown', ({ key, isComposing }) => {
    if (key !== 'Escape' || isComposing || document.querySelector('dialog[open]')) return;
    if (shape.value === 'highlight' || shape.value === 'region') cancelMode();
    else dismiss();
  });

  if (isFramed) {
    // A click in another frame, such as a PDF's, reaches neither the page nor the composer, but moves the focus.
    addEventListener('blur', async () => {
      if (shape.value !== 'open' || !(await sendMessage('isFocusOnPage', undefined, { tabId, frameId: 0 }))) return;
      if (shape.value === 'open' && !document.hasFocus()) dismiss();
    });
  }

  return {
    shape,
    shown: isFramed ? keepFrameFitting(tabId, shape) : shape,
    dismiss,
    cancelMode,
    async highlight() {
      if ((await sendMessage('attachSelection', tabId)).isNew) return;
      await sendMessage('awaitSelections', { tabId, isAwaited: true });
      shape.value = 'highlight';
      const stop = shape.subscribe((now) => {
        if (now === 'highlight') return;
        stop();
        void sendMessage('awaitSelections', { tabId, isAwaited: false });
      });
    },
    async region() {
      shape.value = 'region';
      await sendMessage('attachRegion', tabId).catch(fail);
    },
  };
}
